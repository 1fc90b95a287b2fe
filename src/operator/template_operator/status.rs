//! The `status` of a TemplateInstance.

use std::collections::BTreeSet;

use super::{outputs, sources, sync_mode};
use crate::cluster::{Object, Selector};
use crate::map;
use crate::operator::view::View;
use crate::operator::{Failure, Instance, Parameter, ParameterFault, ReadFault, Reconciliation, Status};
use crate::value::{List, Map, Str, Value};

/// How many names `matchedNamespaces` keeps.
const MAX_MATCHED: usize = 100;

/// A longer exposed value would not fit in etcd, and an instance that lists itself would double it every round.
const LONGEST_EXPOSED: usize = 1 << 20;

/// One step of a reconcile, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Template,
    Namespace,
    Parameters,
    Render,
    Apply,
    Finish,
}

/// A stage, its condition, the reason and message of its success, and what `Ready` says of its failure.
const STAGES: [(Stage, &str, &str, &str, &str); 6] = [
    (Stage::Template, "TemplateResolved", "Success", "Template resolved", "Template not found"),
    (Stage::Namespace, "TargetNamespaceAllowed", "Success", "Namespace is permitted", "Namespace is not permitted"),
    (
        Stage::Parameters,
        "ParametersValid",
        "AllParametersResolved",
        "All parameters resolved",
        "Parameter resolution failed",
    ),
    (Stage::Render, "Rendered", "Success", "Template rendered", "Template rendering failed"),
    (Stage::Apply, "Applied", "Success", "All resources applied", "Applying resources failed"),
    (Stage::Finish, "Ready", "Reconciled", "All resources are reconciled", ""),
];

/// `StatusTooLarge` and `NeverSettles` are fanout's own: the operator would write no status.
const fn stage_and_reason(failure: &Failure) -> (Stage, &'static str) {
    match failure {
        Failure::TemplateNotFound(_) => (Stage::Template, "TemplateNotFound"),
        Failure::NamespaceNotPermitted { .. } => (Stage::Namespace, "NamespaceNotPermitted"),
        Failure::ServiceAccountNotFound(_) => (Stage::Parameters, "ServiceAccountNotFound"),
        Failure::Parameter { fault, .. } => (
            Stage::Parameters,
            match fault {
                ParameterFault::Undeclared | ParameterFault::Required | ParameterFault::WrongType { .. } => {
                    "InvalidParameter"
                }
                ParameterFault::Locked => "OverrideNotAllowed",
                ParameterFault::Read(ReadFault::SelectorMatchedZero(_)) => "NamespaceSelectorMatchedZero",
                ParameterFault::Empty | ParameterFault::Read(_) | ParameterFault::Malformed(_) => {
                    "ParameterResolutionFailed"
                }
            },
        ),
        Failure::Syntax(_)
        | Failure::Execution(_)
        | Failure::Yaml(_)
        | Failure::Document { .. }
        | Failure::ChartUnavailable(_)
        | Failure::Chart(_) => (Stage::Render, "TemplateExecutionFailed"),
        Failure::DeletionPolicy { .. } => (Stage::Apply, "InvalidDeletionPolicy"),
        Failure::Preflight { .. } | Failure::Refused { .. } => (Stage::Apply, "ApplyFailed"),
        Failure::TooManyObjects { .. } => (Stage::Finish, "StatusTooLarge"),
        Failure::Unsettled(_) => (Stage::Finish, "NeverSettles"),
    }
}

pub(super) fn of(instance: &Instance, cluster: &View) -> Status {
    let reconciliation = &instance.reconciliation;
    let options = &reconciliation.environment.options;
    let now = Value::from(options.now.strftime("%Y-%m-%dT%H:%M:%SZ").to_string());
    let template = reconciliation.definition.as_ref().map(|definition| definition.object.as_ref());
    let mut conditions = conditions(instance, template);
    let mut fields = vec![
        ("phase", instance.phase().name().into()),
        ("observedGeneration", generation(&reconciliation.instance)),
        ("resolvedTemplateRef", template.map(reference).unwrap_or_default()),
        ("resolvedParameters", template.map(|template| parameters(template, reconciliation)).unwrap_or_default()),
        ("renderedResources", instance.owned.objects.iter().map(|object| resource(object)).collect::<List>().into()),
        ("trackedGVKs", tracked_kinds(instance)),
        ("matchedNamespaces", matched_namespaces(reconciliation)),
    ];
    if instance.owned.is_frozen {
        fields.push((
            "firstAppliedAt",
            reconciliation.instance.value()["status"].get("firstAppliedAt").unwrap_or(&now).clone(),
        ));
    }

    let mut unresolved_outputs = Vec::new();
    if let Some(template) =
        template.filter(|template| instance.failure().is_none() && !template.spec()["outputs"].items().is_empty())
    {
        let (resolved, problems) = outputs::resolve(template, instance, cluster);
        conditions.push(match problems.first() {
            None => condition("OutputsResolved", true, "OutputsResolved", "All outputs resolved"),
            Some(problem) => condition("OutputsResolved", false, "OutputResolutionFailed", &problem.message),
        });
        fields.extend([("outputs", resolved.into()), ("outputsObservedAt", now.clone())]);
        unresolved_outputs = problems;
    }
    let is_watching = instance.failure().is_none()
        && !instance.owned.is_frozen
        && reconciliation.reads.iter().any(|read| read.at.is_some());
    if options.release.reports_watches && is_watching {
        conditions.push(condition("ParameterWatchesActive", true, "WatchesActive", "Parameter sources are watched"));
    }
    let dated = conditions.iter().map(|condition| condition.with("lastTransitionTime", now.clone()));
    fields.push(("conditions", dated.collect::<List>().into()));
    Status { value: without_empty(fields).into(), unresolved_outputs }
}

fn conditions(instance: &Instance, template: Option<&Object>) -> Vec<Map> {
    let failed = instance.failure().map(|failure| (stage_and_reason(failure), failure));
    let mut conditions = Vec::new();
    for (stage, name, reason, message, summary) in STAGES {
        if let Some(((_, reason), failure)) = failed.filter(|((at, _), _)| *at == stage) {
            conditions.push(condition(name, false, reason, &failure.to_string()));
            conditions.extend((stage != Stage::Finish).then(|| condition("Ready", false, reason, summary)));
            break;
        }
        if stage == Stage::Apply && instance.owned.is_frozen {
            conditions.push(condition(
                "Synced",
                false,
                "Frozen",
                "sync.mode is off, so the instance does not render again",
            ));
        } else if stage == Stage::Apply && template.is_some_and(|template| sync_mode(template) != "off") {
            conditions.push(condition("Synced", true, "SyncActive", "Drift is watched"));
        }
        conditions.push(condition(name, true, reason, message));
    }
    conditions
}

fn condition(name: &str, holds: bool, reason: &str, message: &str) -> Map {
    map! { "type" => name, "status" => if holds { "True" } else { "False" }, "reason" => reason, "message" => message }
}

/// As Go's `omitempty`.
fn without_empty<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Map {
    let is_empty = |value: &Value| match value {
        Value::Str(text) => text.is_empty(),
        Value::List(list) => list.is_empty(),
        Value::Map(map) => map.is_empty(),
        other => other.is_nil(),
    };
    fields.into_iter().filter(|(_, value)| !is_empty(value)).collect()
}

fn generation(object: &Object) -> Value {
    object.metadata()["generation"].as_i64().unwrap_or(1).into()
}

fn reference(template: &Object) -> Value {
    map! { "name" => template.name(), "namespace" => template.namespace(), "generation" => generation(template) }.into()
}

fn resource(object: &Object) -> Map {
    let id = object.id();
    let api_version = object.api_version().into();
    without_empty([
        ("apiVersion", api_version),
        ("kind", object.kind().into()),
        ("name", (&id.name).into()),
        ("namespace", (&id.namespace).into()),
    ])
}

fn tracked_kinds(instance: &Instance) -> Value {
    let name = |object: &Object| {
        let core = if object.id().kind.group.is_empty() { "/" } else { "" };
        format!("{core}{}/{}", object.api_version(), object.kind())
    };
    instance
        .owned
        .objects
        .iter()
        .map(|object| name(object))
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect::<List>()
        .into()
}

fn source_of<'a>(parameter: &Parameter, reconciliation: &'a Reconciliation) -> &'a Value {
    parameter
        .at
        .as_ref()
        .and_then(|at| reconciliation.instance.value().at(at))
        .map_or(&Value::Nil, |entry| &entry["valueFrom"])
}

fn parameters(template: &Object, reconciliation: &Reconciliation) -> Value {
    let entry = |(declaration, parameter): (&Value, &Parameter)| {
        let mut fields =
            vec![("name", Value::from(&parameter.name)), ("valueFrom", source_of(parameter, reconciliation).clone())];
        if declaration["exposeInStatus"].as_bool() == Some(true) {
            fields.extend(
                Some(outputs::as_text(&parameter.value))
                    .filter(|text| text.len() <= LONGEST_EXPOSED)
                    .map(|text| ("value", text.into())),
            );
        }
        if let Some(fault) =
            parameter.fallback.as_ref().filter(|_| reconciliation.environment.options.release.reports_fallbacks)
        {
            let is_absent = matches!(fault, ReadFault::NotFound { .. } | ReadFault::NoKey { .. });
            let reason = if is_absent { "SourceNotFound" } else { "ResolutionFailed" };
            fields.extend([("usedDefault", true.into()), ("fallbackReason", reason.into())]);
        }
        without_empty(fields)
    };
    template.spec()["parameters"].items().iter().zip(&reconciliation.parameters).map(entry).collect::<List>().into()
}

fn matched_namespaces(reconciliation: &Reconciliation) -> Value {
    let mut names: BTreeSet<&Str> = BTreeSet::new();
    for read in reconciliation.reads.iter().filter(|read| read.query.kind.is("", "Namespace")) {
        let source = read.at.as_ref().and_then(|at| reconciliation.instance.value().at(at));
        let selector = source.and_then(|source| source["objectFieldRef"].get("namespaceSelector"));
        if let Some(Ok(selector)) = selector.map(Selector::parse) {
            let matched = sources::matching(&read.found.objects, &selector, reconciliation.environment.options.release);
            names.extend(matched.map(|namespace| &namespace.id().name));
        }
    }
    names.into_iter().take(MAX_MATCHED).collect::<List>().into()
}
