//! Stakater's template-operator-v2.

mod account;
mod advice;
mod behaviours;
mod declarations;
mod namespaces;
mod outputs;
mod ownership;
mod parameters;
mod release;
mod render;
mod schema;
mod sources;
mod status;
mod validation;

pub use account::default_account;
pub use behaviours::{ReleaseEffect, release_effects};
pub use release::Release;

use super::{SPRIG, text};
use crate::cluster::schema::CodedKind;
use crate::cluster::{GroupKind, Method, Object, ObjectId};
use crate::operator::engine::{Environment, Reader, View};
use crate::operator::{Controller, Definition, DefinitionSpec, Disposal, Failure, Fault, Instance, InstanceSpec};
use crate::operator::{Owner, Profile, Reconciliation, RemovalReason, ReportedStatus, Status};
use crate::source::Diagnostic;
use crate::value::Value;

static PROFILE: Profile = Profile {
    name: "template-operator-v2",
    group: ownership::GROUP,
    former: None,
    version: "v2alpha1",
    instance_kinds: &["TemplateInstance"],
    split_kinds: &[],
    definition_kinds: &["Template"],
    template_name: "template",
    functions: &SPRIG,
    method: Method::Apply { manager: ownership::FIELD_MANAGER },
    writes_one_by_one: false,
    syncs_by_instance: false,
    label: Some(ownership::INSTANCE_LABEL),
    owns_by_reference: false,
    keep_annotation: Some("templates.v2.stakater.com/deletion-policy: Orphan"),
    max_objects: Some(500),
    account: Some(account::PROFILE),
};

pub(super) struct TemplateOperator;

impl Controller for TemplateOperator {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    /// They follow the release, whichever CRDs the snapshot has.
    fn schemas(&self, release: &Release) -> Vec<CodedKind> {
        let api_version = format!("{}/{}", ownership::GROUP, PROFILE.version);
        let coded = |kind, schema| CodedKind { api_version: api_version.clone(), kind, schema, replaces_crd: true };
        let instance: fn() -> _ =
            if release.has_service_account_ref { || schema::instance(true) } else { || schema::instance(false) };
        vec![coded("TemplateInstance", instance), coded("Template", schema::template)]
    }

    fn definition_of(&self, instance: &Object) -> ObjectId {
        let reference = &instance.spec()["templateRef"];
        GroupKind::new(ownership::GROUP, "Template").named(text(&reference["namespace"]), text(&reference["name"]))
    }

    fn definition_spec(&self, template: &Object) -> DefinitionSpec {
        declarations::of_template(template)
    }

    fn instance_spec(&self, instance: &Object) -> InstanceSpec {
        declarations::of_instance(instance)
    }

    fn reported_status(&self, instance: &Object) -> ReportedStatus {
        declarations::of_status(&instance.value()["status"])
    }

    fn validate(&self, template: &Definition, environment: &Environment) -> Vec<Diagnostic> {
        validation::validate(template, environment)
    }

    fn render(
        &self,
        template: &Definition,
        reconciliation: &mut Reconciliation,
        cluster: &mut Reader,
    ) -> Result<(), Failure> {
        namespaces::check(&template.object, reconciliation, cluster)?;
        parameters::resolve(&template.object, reconciliation, cluster)?;
        render::render(template, reconciliation)?;
        let release = reconciliation.environment.options.release;
        reconciliation.objects.iter().try_for_each(|object| ownership::check_policy(object, release))
    }

    fn stamp(&self, instance: &Object, object: &Value, _: Option<&Object>) -> Value {
        ownership::stamp(instance, object)
    }

    fn owner_of(&self, object: &Object) -> Option<Owner> {
        ownership::owner_of(object)
    }

    fn disposal(&self, object: &Object, _: RemovalReason, release: &Release) -> Disposal {
        ownership::disposal(object, release)
    }

    fn message(&self, failure: &Failure) -> String {
        advice::message(failure)
    }

    fn advise(&self, fault: Fault, diagnostic: Diagnostic) -> Diagnostic {
        advice::advise(fault, diagnostic)
    }

    fn status(&self, instance: &Instance, cluster: &View) -> Status {
        status::of(instance, cluster)
    }
}
