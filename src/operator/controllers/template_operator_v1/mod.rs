//! Stakater's earlier Template Operator, as of 0.1.8, whose API is `v1alpha1`.
//!
//! It is closed source. `docs/migrating.md` says which of this is documented and which inferred.

mod advice;
pub mod api;
mod chart;
mod declarations;
mod ownership;
mod packed;
mod parameters;
pub mod placeholder;
mod render;
mod schema;
mod status;
mod substitution;
mod targets;
mod update;

use super::SPRIG;
use crate::cluster::schema::CodedKind;
use crate::cluster::{GroupKind, Method, Object, ObjectId, mto};
use crate::operator::controller::FormerGroup;
use crate::operator::engine::{Environment, Reader, View};
use crate::operator::{Controller, Definition, DefinitionSpec, Disposal, Failure, Fault, Instance, InstanceSpec};
use crate::operator::{Owner, Profile, Reconciliation, Release, RemovalReason, ReportedStatus, Status};
use crate::source::Diagnostic;
use crate::value::Value;

const GROUP: &str = "templates.stakater.com";
const TEMPLATE: &str = "Template";
const INSTANCE: &str = "TemplateInstance";
const CLUSTER_INSTANCE: &str = "ClusterTemplateInstance";

/// The operator was part of Multi Tenant Operator up to its 1.3, and still serves that group.
const FORMER: FormerGroup = FormerGroup {
    group: mto::GROUP,
    kinds: &[(TEMPLATE, TEMPLATE), (INSTANCE, INSTANCE), ("TemplateGroupInstance", CLUSTER_INSTANCE)],
};

static PROFILE: Profile = Profile {
    name: "Template Operator v1alpha1",
    group: GROUP,
    former: Some(FORMER),
    version: "v1alpha1",
    instance_kinds: &[INSTANCE, CLUSTER_INSTANCE],
    split_kinds: &[CLUSTER_INSTANCE],
    definition_kinds: &[TEMPLATE],
    template_name: "gotemplate",
    functions: &SPRIG,
    method: Method::Put,
    writes_one_by_one: true,
    syncs_by_instance: true,
    label: None,
    owns_by_reference: true,
    keep_annotation: None,
    max_objects: None,
    account: None,
};

pub(super) struct TemplateOperatorV1;

impl Controller for TemplateOperatorV1 {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn schemas(&self, _: &Release) -> Vec<CodedKind> {
        let coded = |group: &str, kind, current| CodedKind {
            api_version: format!("{group}/{}", PROFILE.version),
            kind,
            schema: match current {
                TEMPLATE => schema::template,
                INSTANCE => schema::instance,
                _ => schema::cluster_instance,
            },
            replaces_crd: false,
        };
        let in_both_groups =
            |&(former, current)| [coded(FORMER.group, former, current), coded(GROUP, current, current)];
        FORMER.kinds.iter().flat_map(in_both_groups).collect()
    }

    fn definition_of(&self, instance: &Object) -> ObjectId {
        let kind = GroupKind { group: instance.id().kind.group.clone(), kind: TEMPLATE.into() };
        kind.named("", api::InstanceFields::of(instance.spec()).template)
    }

    fn definition_spec(&self, template: &Object) -> DefinitionSpec {
        declarations::of_template(template)
    }

    fn instance_spec(&self, instance: &Object) -> InstanceSpec {
        declarations::of_instance(instance)
    }

    fn reported_status(&self, instance: &Object) -> ReportedStatus {
        status::reported(instance)
    }

    /// A Template has no status in which the operator could call it invalid.
    fn validate(&self, _: &Definition, _: &Environment) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn render(
        &self,
        template: &Definition,
        reconciliation: &mut Reconciliation,
        cluster: &mut Reader,
    ) -> Result<(), Failure> {
        if !reconciliation.instance.namespace().is_empty() {
            parameters::resolve(&template.object, reconciliation)?;
            return render::render(template, reconciliation, cluster);
        }
        targets::select(reconciliation, cluster)?;
        // Each part checks the parameters. With none, a fault would stay unseen until a Namespace matches.
        if reconciliation.parts.is_empty() { parameters::resolve(&template.object, reconciliation) } else { Ok(()) }
    }

    fn stamp(&self, instance: &Object, object: &Value, existing: Option<&Object>) -> Value {
        let sent = existing.map_or_else(|| object.clone(), |existing| update::merged(existing, object));
        ownership::stamp(instance, &sent)
    }

    fn owner_of(&self, object: &Object) -> Option<Owner> {
        ownership::owner_of(object)
    }

    fn disposal(&self, object: &Object, reason: RemovalReason, _: &Release) -> Disposal {
        ownership::disposal(object, reason)
    }

    fn message(&self, failure: &Failure) -> String {
        advice::message(failure)
    }

    fn advise(&self, fault: Fault, diagnostic: Diagnostic) -> Diagnostic {
        advice::advise(fault, diagnostic)
    }

    fn status(&self, instance: &Instance, cluster: &View) -> Status {
        Status { value: status::of(instance, cluster).into(), unresolved_outputs: Vec::new() }
    }
}
