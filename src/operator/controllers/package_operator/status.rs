//! The `status` of an ObjectTemplate, and the operator's words for a failure.

use crate::cluster::Object;
use crate::cluster::admission::ProblemKind;
use crate::map;
use crate::operator::controllers::text;
use crate::operator::engine::View;
use crate::operator::{Failure, Instance, ParameterFault, ReportedStatus, Status};
use crate::value::{List, Map, Value};

const INVALID: &str = "package-operator.run/Invalid";

pub(super) fn message(failure: &Failure) -> String {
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
        Failure::Refused { problem, .. } if problem.kind == ProblemKind::Immutable => {
            format!("updating templated object: {failure}")
        }
        Failure::Refused { .. } => format!("handling creation: creating object: {failure}"),
        other => other.to_string(),
    }
}

pub(super) fn reported(status: &Value) -> ReportedStatus {
    let is_invalid = |condition: &Value| text(&condition["type"]) == INVALID && text(&condition["status"]) == "True";
    let tracked = status.get("controllerOf").map(|object| {
        let api_version = format!("{}/{}", text(&object["group"]), text(&object["version"]));
        (api_version.trim_start_matches('/').into(), text(&object["kind"]).into())
    });
    let has_failed = status["conditions"].items().iter().any(is_invalid);
    ReportedStatus { has_failed, tracked_kinds: tracked.into_iter().collect(), ..ReportedStatus::default() }
}

/// `phase` is fanout's own, and so is `message`, for an error that the operator only logs.
pub(super) fn of(instance: &Instance, cluster: &View) -> Status {
    let mut status = map! { "phase" => instance.phase().name(), "conditions" => List::default() };
    if let Some(failure) = instance.failure() {
        status = match reason(failure) {
            Some(reason) => {
                let invalid = map! {
                    "type" => INVALID,
                    "status" => "True",
                    "reason" => reason,
                    "message" => message(failure),
                };
                status.with("conditions", List::from_iter([invalid]))
            }
            None => status.with("message", message(failure)),
        };
    } else if let Some(object) = instance.owned.objects.first() {
        let live = cluster.stored(&instance.owned, object);
        status = status.with("conditions", current_conditions(&live, &instance.reconciliation.instance));
        status = status.with("controllerOf", reference(object));
    }
    Status { value: status.into(), unresolved_outputs: Vec::new() }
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
    let copy = |condition: &Value| {
        let fields: Map =
            ["type", "status", "reason", "message"].map(|key| (key, text(&condition[key]))).into_iter().collect();
        fields.with("observedGeneration", generation(template))
    };
    status["conditions"].items().iter().filter(is_current).map(copy).collect()
}
