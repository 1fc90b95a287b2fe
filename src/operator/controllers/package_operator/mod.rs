//! Package Operator's ObjectTemplate and ClusterObjectTemplate, as of v1.19.0.

mod document;
mod functions;
mod platform;
mod preflight;
mod schema;
mod sources;
mod status;

use std::sync::Arc;

use super::{controller_reference, text};
use crate::cluster::schema::CodedKind;
use crate::cluster::{GroupKind, Method, Object, ObjectId};
use crate::gotemplate::MissingKey;
use crate::operator::ParameterFault;
use crate::operator::engine::{Environment, Reader, View};
use crate::operator::{Controller, Definition, DefinitionSpec, Disposal, Failure, Fault, Instance, InstanceSpec};
use crate::operator::{Owner, Profile, Reconciliation, Release, Remark, RemovalReason, ReportedStatus, Status};
use crate::source::Diagnostic;
use crate::value::{List, Value};
use crate::{map, path};

const GROUP: &str = "package-operator.run";
const CACHE_LABEL: &str = "package-operator.run/cache";
const KINDS: &[&str] = &["ObjectTemplate", "ClusterObjectTemplate"];

static PROFILE: Profile = Profile {
    name: "Package Operator",
    group: GROUP,
    former: None,
    version: "v1alpha1",
    instance_kinds: KINDS,
    split_kinds: &[],
    definition_kinds: KINDS,
    template_name: "",
    functions: &functions::FUNCTIONS,
    method: Method::Put,
    writes_one_by_one: false,
    syncs_by_instance: false,
    label: Some(CACHE_LABEL),
    owns_by_reference: true,
    keep_annotation: None,
    max_objects: None,
    account: None,
};

pub(super) struct PackageOperator;

impl Controller for PackageOperator {
    fn profile(&self) -> &'static Profile {
        &PROFILE
    }

    fn schemas(&self, _: &Release) -> Vec<CodedKind> {
        let coded = |&kind| CodedKind {
            api_version: format!("{GROUP}/{}", PROFILE.version),
            kind,
            schema: schema::object_template,
            replaces_crd: false,
        };
        KINDS.iter().map(coded).collect()
    }

    fn definition_of(&self, instance: &Object) -> ObjectId {
        instance.id().clone()
    }

    fn definition_spec(&self, _: &Object) -> DefinitionSpec {
        DefinitionSpec { template_at: path!["spec", "template"], ..DefinitionSpec::default() }
    }

    fn instance_spec(&self, instance: &Object) -> InstanceSpec {
        InstanceSpec { parameters: sources::declared(instance), ..InstanceSpec::default() }
    }

    fn reported_status(&self, instance: &Object) -> ReportedStatus {
        status::reported(&instance.value()["status"])
    }

    fn validate(&self, _: &Definition, _: &Environment) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn render(
        &self,
        definition: &Definition,
        reconciliation: &mut Reconciliation,
        cluster: &mut Reader,
    ) -> Result<(), Failure> {
        let (environment, instance) = (Arc::clone(&reconciliation.environment), Arc::clone(&reconciliation.instance));
        let config = sources::config(reconciliation, cluster)?;
        let dot = map! { "config" => config, "environment" => platform::describe(reconciliation, cluster) };
        let Some(program) = &definition.program else { return Ok(()) };
        let settings = environment.settings(instance.id(), MissingKey::Error);
        let rendering = reconciliation.rendering.insert(program.run(instance.id(), dot.into(), settings)?);

        let (object, ignored) = document::first(rendering)?;
        reconciliation.remarks.extend(ignored.map(Remark::IgnoredDocument));
        preflight::check_output(&Arc::new(object.clone()), reconciliation, cluster)?;
        let object = environment.placed(object, instance.namespace());
        reconciliation.objects = [Arc::new(document::without_mistyped_labels(object, reconciliation))].into();
        Ok(())
    }

    fn stamp(&self, instance: &Object, object: &Value, existing: Option<&Object>) -> Value {
        let labelled = object.with_at(&path!["metadata", "labels", CACHE_LABEL], "True");
        let stamped =
            labelled.with_at(&path!["metadata", "ownerReferences"], List::from_iter([controller_reference(instance)]));
        match existing {
            Some(existing) => with_metadata_of(existing, stamped),
            None => stamped,
        }
    }

    fn owner_of(&self, object: &Object) -> Option<Owner> {
        object.metadata()["ownerReferences"].items().iter().find_map(|owner| {
            let kind = GroupKind::of(text(&owner["apiVersion"]), text(&owner["kind"]));
            let namespace = if kind.kind == "ObjectTemplate" { object.namespace() } else { "" };
            PROFILE
                .reconciles(&kind)
                .then(|| Owner { instance: kind.named(namespace, text(&owner["name"])), is_proven: true })
        })
    }

    /// The operator deletes nothing, but Kubernetes collects what has lost its owner.
    fn disposal(&self, _: &Object, reason: RemovalReason, _: &Release) -> Disposal {
        match reason {
            RemovalReason::Pruned => Disposal::Orphan,
            RemovalReason::InstanceDeleted => Disposal::Delete,
        }
    }

    fn message(&self, failure: &Failure) -> String {
        status::message(failure)
    }

    fn advise(&self, fault: Fault, diagnostic: Diagnostic) -> Diagnostic {
        let reconciliation = &fault.instance.reconciliation;
        let named = match fault.failure {
            Failure::Preflight { object, .. } => Some(object.value()),
            Failure::Parameter { at, fault: ParameterFault::Malformed(_), .. } => {
                at.split_last().and_then(|(_, source)| reconciliation.instance.value().at(source))
            }
            _ => None,
        };
        let unserved = named.filter(|named| !named["kind"].is_nil()).and_then(|named| {
            let api_version = text(&named["apiVersion"]);
            reconciliation.environment.server.unserved(api_version, &GroupKind::of(api_version, text(&named["kind"])))
        });
        match (unserved, fault.failure) {
            (Some(problem), _) => diagnostic.help(problem.help),
            (None, Failure::Preflight { .. }) => {
                diagnostic.help("an ObjectTemplate stays in its own namespace; a ClusterObjectTemplate names each one")
            }
            (None, _) => diagnostic,
        }
    }

    fn status(&self, instance: &Instance, cluster: &View) -> Status {
        status::of(instance, cluster)
    }
}

/// The operator replaces the whole object, but for this part of its metadata.
fn with_metadata_of(existing: &Object, mut object: Value) -> Value {
    for (field, old) in existing.metadata().entries() {
        let at = path!["metadata", field];
        let kept = match (field.as_str(), old) {
            (Some("labels" | "annotations"), Value::Map(old)) => {
                old.with_all(object.at(&at).map_or(&[][..], Value::entries).iter().cloned()).into()
            }
            (Some("ownerReferences" | "finalizers"), _) => old.clone(),
            _ => continue,
        };
        object = object.with_at(&at, kept);
    }
    object
}
