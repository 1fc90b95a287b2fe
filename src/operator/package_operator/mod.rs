//! Package Operator's ObjectTemplate and ClusterObjectTemplate, as of v1.19.0.

mod functions;
mod platform;
mod preflight;
mod sources;

use std::sync::Arc;

use super::environment::Environment;
use super::read::{Reader, text};
use super::view::View;
use super::{
    Controller, Definition, Disposal, DocumentFault, Failure, Instance, ParameterFault, Reconciliation, Release,
};
use super::{Remark, Rendering, Status};
use crate::cluster::admission::{self, Write};
use crate::cluster::{GroupKind, Object, ObjectId, Place};
use crate::gotemplate::{Functions, MissingKey};
use crate::source::{Diagnostic, Span};
use crate::value::{FieldPath, List, Map, Value};
use crate::{map, path, yaml};

const GROUP: &str = "package-operator.run";
const CACHE_LABEL: &str = "package-operator.run/cache";
const INVALID: &str = "package-operator.run/Invalid";

pub(super) struct PackageOperator;

impl Controller for PackageOperator {
    fn name(&self) -> &'static str {
        "Package Operator"
    }

    fn reconciles(&self, kind: &GroupKind) -> bool {
        kind.is(GROUP, "ObjectTemplate") || kind.is(GROUP, "ClusterObjectTemplate")
    }

    fn is_defined_by(&self, kind: &GroupKind) -> bool {
        self.reconciles(kind)
    }

    fn definition_of(&self, instance: &Object) -> ObjectId {
        instance.id().clone()
    }

    fn instance_kind<'a>(&self, definition: &'a Object) -> &'a str {
        definition.kind()
    }

    fn template_field(&self, _: &Object) -> FieldPath {
        path!["spec", "template"]
    }

    fn chart_of<'a>(&self, _: &'a Object) -> Option<&'a str> {
        None
    }

    fn template_name(&self) -> &'static str {
        ""
    }

    fn functions(&self) -> &'static Arc<Functions> {
        &functions::FUNCTIONS
    }

    fn validate(&self, _: &Definition, _: &Environment) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn reconcile(&self, reconciliation: &mut Reconciliation, cluster: &mut Reader) -> Result<(), Failure> {
        let (environment, instance) = (Arc::clone(&reconciliation.environment), Arc::clone(&reconciliation.instance));
        let definition = environment.definitions.get(&instance, &Self);
        reconciliation.definition = Some(Arc::clone(&definition));
        let config = sources::config(reconciliation, cluster)?;
        let dot = map! { "config" => config, "environment" => platform::describe(reconciliation, cluster) };
        let Some(program) = &definition.program else { return Ok(()) };
        let settings = environment.settings(instance.id(), MissingKey::Error);
        let rendering = reconciliation.rendering.insert(program.run(instance.id(), dot.into(), settings)?);

        let (object, ignored) = first_document(rendering)?;
        reconciliation.remarks.extend(ignored.map(Remark::IgnoredDocument));
        preflight::check_output(&Arc::new(object.clone()), reconciliation)?;
        let object = environment.placed(object, instance.namespace());
        let object = Arc::new(without_mistyped_labels(object, reconciliation));
        reconciliation
            .note_verdict(&object, admission::admit(&object, Write::Create, &reconciliation.environment.schemas));
        reconciliation.objects = [object].into();
        Ok(())
    }

    fn stamp(&self, instance: &Object, object: &Value) -> Value {
        let owner = map! {
            "apiVersion" => instance.api_version(),
            "kind" => instance.kind(),
            "name" => instance.name(),
            "uid" => instance.metadata()["uid"].clone(),
            "controller" => true,
            "blockOwnerDeletion" => true,
        };
        let labelled = object.with_at(&path!["metadata", "labels", CACHE_LABEL], "True");
        labelled.with_at(&path!["metadata", "ownerReferences"], List::from_iter([owner]))
    }

    /// A full update, but for the metadata that the operator carries over.
    fn overwrite(&self, live: &Object, stamped: &Value) -> Value {
        let carried = live.metadata().entries().iter().filter_map(|(field, old)| {
            let value = match (field.as_str()?, old) {
                ("labels" | "annotations", Value::Map(old)) => {
                    old.with_all(stamped["metadata"].get(field).map_or(&[][..], Value::entries).iter().cloned()).into()
                }
                ("ownerReferences" | "finalizers", _) => old.clone(),
                _ => return None,
            };
            Some((field, value))
        });
        carried.fold(stamped.clone(), |object, (field, value)| object.with_at(&path!["metadata", field], value))
    }

    fn leaves_behind(&self, _: &Object, field: &FieldPath) -> bool {
        ["labels", "annotations", "finalizers"].iter().any(|carried| field.starts_with(&path!["metadata", *carried]))
    }

    /// It updates, and does not apply.
    fn managed_fields<'a>(&self, _: &'a Object) -> Option<&'a Value> {
        None
    }

    fn exempt_from_drift<'a>(&self, _: &'a Object) -> &'a [Value] {
        &[]
    }

    fn owner_of(&self, object: &Object) -> Option<ObjectId> {
        object.metadata()["ownerReferences"].items().iter().find_map(|owner| {
            let kind = GroupKind::of(text(&owner["apiVersion"]), text(&owner["kind"]));
            let namespace = if kind.kind == "ObjectTemplate" { object.namespace() } else { "" };
            self.reconciles(&kind).then(|| kind.named(namespace, text(&owner["name"])))
        })
    }

    fn label(&self) -> &'static str {
        CACHE_LABEL
    }

    fn tracked_kinds(&self, instance: &Object) -> Vec<(String, String)> {
        let Some(object) = instance.value()["status"].get("controllerOf") else { return Vec::new() };
        let api_version = format!("{}/{}", text(&object["group"]), text(&object["version"]));
        vec![(api_version.trim_start_matches('/').into(), text(&object["kind"]).into())]
    }

    fn disposal(&self, _: &Object, _: &Release) -> Disposal {
        Disposal::Orphan
    }

    /// Kubernetes collects what has lost its owner.
    fn teardown(&self, _: &Object, _: &Release) -> Disposal {
        Disposal::Delete
    }

    fn freezes(&self, _: Option<&Object>, _: &Release) -> bool {
        false
    }

    fn is_frozen(&self, _: &Object) -> bool {
        false
    }

    fn has_failed(&self, instance: &Object) -> bool {
        let is_invalid =
            |condition: &Value| text(&condition["type"]) == INVALID && text(&condition["status"]) == "True";
        instance.value()["status"]["conditions"].items().iter().any(is_invalid)
    }

    fn message(&self, failure: &Failure) -> String {
        match failure {
            Failure::Parameter { name, fault, .. } => format!("for source {name}: {fault}"),
            Failure::Preflight { object, .. } => {
                format!("for source {} {}/{}: {failure}", object.kind(), object.namespace(), object.name())
            }
            Failure::Syntax(error) => error.to_string(),
            Failure::Execution(error) => error.to_string().replacen(r#"executing "" "#, "", 1),
            Failure::Yaml(error) => {
                format!("unmarshalling yaml of rendered template: error converting YAML to JSON: {error}")
            }
            Failure::Refused { .. } => format!("handling creation: creating object: {failure}"),
            other => other.to_string(),
        }
    }

    /// `phase` is fanout's own, and so is `message`, for an error that the operator only logs.
    fn status(&self, instance: &Instance, cluster: &View) -> Status {
        let mut status = map! { "phase" => instance.phase().name(), "conditions" => List::default() };
        if let Some(failure) = instance.failure() {
            status = match reason(failure) {
                Some(reason) => {
                    let invalid = map! {
                        "type" => INVALID,
                        "status" => "True",
                        "reason" => reason,
                        "message" => self.message(failure),
                    };
                    status.with("conditions", List::from_iter([invalid]))
                }
                None => status.with("message", self.message(failure)),
            };
        } else if let Some(object) = instance.owned.objects.first() {
            let live = cluster.stored(&instance.owned, object);
            status = status.with("conditions", current_conditions(&live, &instance.reconciliation.instance));
            status = status.with("controllerOf", reference(object));
        }
        Status { value: status.into(), unresolved_outputs: Vec::new() }
    }
}

const fn reason(failure: &Failure) -> Option<&'static str> {
    match failure {
        Failure::Parameter { fault: ParameterFault::Read(_) | ParameterFault::Malformed(_), .. }
        | Failure::Preflight { .. } => Some("SourceError"),
        Failure::Syntax(_) | Failure::Execution(_) => Some("TemplateError"),
        _ => None,
    }
}

fn reference(object: &Object) -> Map {
    let version = object.api_version().rsplit('/').next().unwrap_or_default();
    let id = object.id();
    map! { "group" => &id.kind.group, "version" => version, "kind" => &id.kind.kind, "name" => &id.name, "namespace" => &id.namespace }
}

/// The conditions of the object that the operator copies to its template.
fn current_conditions(live: &Object, template: &Object) -> List {
    let generation = |object: &Object| object.metadata()["generation"].as_i64().unwrap_or(1);
    let status = &live.value()["status"];
    let is_observed = status["observedGeneration"].as_i64().is_none_or(|observed| observed == generation(template));
    let is_current =
        |condition: &&Value| is_observed && condition["observedGeneration"].as_i64() == Some(generation(live));
    status["conditions"].items().iter().filter(is_current).cloned().collect()
}

/// The one object of the output, and the start of a second document if there is one.
fn first_document(rendering: &Rendering) -> Result<(Object, Option<Span>), Failure> {
    let output = rendering.text()?;
    let (first, rest) = split_off_first(&output);
    let value = rendering.reader(yaml::read_verbatim)(&first)?;
    let object = Object::new(value, Some(Place::new(first)));
    let fault = match object.value() {
        Value::Nil => {
            let violation = "/, Kind= not registered on the api server.";
            return Err(Failure::Preflight { object: Arc::new(object), path: path![], violation });
        }
        Value::Map(_) if object.api_version().is_empty() => DocumentFault::Missing("apiVersion"),
        Value::Map(_) if object.kind().is_empty() => DocumentFault::Missing("kind"),
        Value::Map(_) if object.name().is_empty() => DocumentFault::Missing("metadata.name"),
        Value::Map(_) => return Ok((object, rest)),
        other => DocumentFault::NotAMapping(other.described()),
    };
    Err(Failure::Document { span: object.span_of(&[]), fault })
}

/// Cuts where YAML's first document ends. Also gives the first line with content after that.
fn split_off_first(output: &Span) -> (Span, Option<Span>) {
    let is_marker = |line: &Span| {
        line.text().strip_prefix("---").is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
    };
    let is_blank = |line: &Span| matches!(line.text().trim_start().chars().next(), None | Some('#' | '%'));
    let mut lines = (1..).map_while(|number| output.source().line(number)).filter(|line| !is_blank(line)).skip(1);
    match lines.find(is_marker) {
        Some(marker) => (output.part(0..marker.range().start), lines.find(|line| !is_marker(line))),
        None => (output.clone(), None),
    }
}

/// The operator reads the labels as a map of strings, and takes a failure for no labels.
fn without_mistyped_labels(object: Object, reconciliation: &mut Reconciliation) -> Object {
    let is_mistyped = |value: &Value| !matches!(value, Value::Str(_) | Value::Nil);
    let Some((key, _)) = object.labels().entries().iter().find(|(_, value)| is_mistyped(value)) else { return object };
    let (label, unlabelled) =
        (path!["metadata", "labels", key], object.value().without_at(&path!["metadata", "labels"]));
    let unlabelled = object.with_value(unlabelled);
    reconciliation.remarks.push(Remark::LabelsDropped { object: Arc::new(object), label });
    reconciliation.environment.placed(unlabelled, "")
}
