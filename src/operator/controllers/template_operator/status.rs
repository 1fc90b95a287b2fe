//! The `status` of a TemplateInstance.

use std::collections::BTreeSet;

use super::{advice, outputs, sources};
use crate::cluster::{Object, Selector};
use crate::map;
use crate::operator::controllers::condition;
use crate::operator::engine::View;
use crate::operator::{
    Activity, Definition, Failure, Instance, Parameter, ParameterFault, ReadFault, Reconciliation, Release, Status,
    SyncMode,
};
use crate::value::{List, Map, Str, Value};

/// How many names `matchedNamespaces` keeps.
const MAX_MATCHED: usize = 100;

/// A longer exposed value would not fit in etcd, and an instance that lists itself would double it every round.
const LONGEST_EXPOSED: usize = 1 << 20;

/// One step of a reconcile, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Template,
    Namespace,
    Parameters,
    Render,
    Apply,
    Finish,
}

/// A step, its condition, the reason and message of its success, and what `Ready` says of its failure.
const STEPS: [(Step, &str, &str, &str, &str); 6] = [
    (Step::Template, "TemplateResolved", "Success", "Template resolved", "Template not found"),
    (Step::Namespace, "TargetNamespaceAllowed", "Success", "Namespace is permitted", "Namespace is not permitted"),
    (
        Step::Parameters,
        "ParametersValid",
        "AllParametersResolved",
        "All parameters resolved",
        "Parameter resolution failed",
    ),
    (Step::Render, "Rendered", "Success", "Template rendered", "Template rendering failed"),
    (Step::Apply, "Applied", "Success", "All resources applied", "Applying resources failed"),
    (Step::Finish, "Ready", "Reconciled", "All resources are reconciled", ""),
];

/// `StatusTooLarge` and `NeverSettles` are fanout's own: the operator would write no status.
fn step_and_reason(failure: &Failure, instance: &Instance) -> (Step, &'static str) {
    let (release, is_being_deleted) = (release_of(instance), instance.activity == Activity::TearDown);
    match failure {
        Failure::TemplateNotFound(_) => (Step::Template, "TemplateNotFound"),
        Failure::NamespaceNotPermitted { .. } => (Step::Namespace, "NamespaceNotPermitted"),
        Failure::ServiceAccountNotFound(_) => (Step::Parameters, "ServiceAccountNotFound"),
        Failure::Parameter { fault, .. } => (
            Step::Parameters,
            match fault {
                ParameterFault::Undeclared { .. }
                | ParameterFault::Required
                | ParameterFault::Mismatch { .. }
                | ParameterFault::WrongType { .. } => "InvalidParameter",
                ParameterFault::Locked => "OverrideNotAllowed",
                ParameterFault::Read(ReadFault::SelectorMatchedZero(_)) => "NamespaceSelectorMatchedZero",
                ParameterFault::Read(ReadFault::Forbidden(_)) if release.reports_access => "ParameterAccessDenied",
                ParameterFault::Empty | ParameterFault::Read(_) | ParameterFault::Malformed(_) => {
                    "ParameterResolutionFailed"
                }
            },
        ),
        Failure::Reference { .. }
        | Failure::Values(_)
        | Failure::Syntax(_)
        | Failure::Execution(_)
        | Failure::Yaml(_)
        | Failure::Document { .. }
        | Failure::ChartUnavailable(_)
        | Failure::Chart(_) => (Step::Render, "TemplateExecutionFailed"),
        Failure::DeletionPolicy { .. } => (Step::Apply, "InvalidDeletionPolicy"),
        Failure::Preflight { .. } | Failure::Refused { .. } | Failure::Reported(_) => (Step::Apply, "ApplyFailed"),
        Failure::Forbidden { object: None, .. } => (Step::Parameters, "ImpersonationNotPermitted"),
        Failure::Forbidden { .. } => (Step::Apply, "ApplyFailed"),
        Failure::CannotCleanUp { .. } if is_being_deleted => (Step::Finish, "DeletionBlocked"),
        Failure::CannotCleanUp { .. } => (Step::Finish, "DisposalFailed"),
        Failure::TooManyObjects { .. } => (Step::Finish, "StatusTooLarge"),
        Failure::Unsettled(_) => (Step::Finish, "NeverSettles"),
    }
}

fn release_of(instance: &Instance) -> &'static Release {
    instance.reconciliation.environment.options.release
}

/// The failure that the status shows. The operator does not notice that it could not clean up until it has to.
fn reported_failure(instance: &Instance) -> Option<&Failure> {
    instance.failure().filter(|failure| match failure {
        Failure::CannotCleanUp { is_due, .. } => {
            *is_due && (release_of(instance).reports_access || instance.activity == Activity::TearDown)
        }
        _ => true,
    })
}

pub(super) fn of(instance: &Instance, cluster: &View) -> Status {
    let reconciliation = &instance.reconciliation;
    let options = &reconciliation.environment.options;
    let now = Value::from(options.timestamp());
    let template = reconciliation.definition.as_deref();
    let has_failed = reported_failure(instance).is_some();
    let mut conditions = conditions(instance, template);
    let mut fields = vec![
        ("phase", if has_failed { "Failed" } else { "Ready" }.into()),
        ("observedGeneration", generation(&reconciliation.instance)),
        ("resolvedTemplateRef", template.map(|template| reference(&template.object)).unwrap_or_default()),
        ("resolvedParameters", template.map(|template| parameters(template, reconciliation)).unwrap_or_default()),
        ("renderedResources", instance.owned.objects.iter().map(|object| resource(object)).collect::<List>().into()),
        ("trackedGVKs", tracked_kinds(instance)),
        ("matchedNamespaces", matched_namespaces(reconciliation)),
    ];
    if instance.has_applied {
        fields.push((
            "firstAppliedAt",
            reconciliation.instance.value()["status"].get("firstAppliedAt").unwrap_or(&now).clone(),
        ));
    }

    let mut unresolved_outputs = Vec::new();
    if let Some(template) = template.filter(|template| !has_failed && template.spec.has_outputs) {
        let (resolved, problems) = outputs::resolve(template, instance, cluster);
        conditions.push(match problems.first() {
            None => condition("OutputsResolved", true, "OutputsResolved", "All outputs resolved"),
            Some(problem) => condition("OutputsResolved", false, "OutputResolutionFailed", &problem.message),
        });
        fields.extend([("outputs", resolved.into()), ("outputsObservedAt", now.clone())]);
        unresolved_outputs = problems;
        if unresolved_outputs.is_empty() {
            unresolved_outputs = outputs::lost_by_freezing(template, instance, cluster);
        }
    }
    let is_watching =
        !has_failed && !instance.owned.is_frozen && reconciliation.reads.iter().any(|read| read.at.is_some());
    if options.release.reports_watches && is_watching {
        conditions.push(condition("ParameterWatchesActive", true, "WatchesActive", "Parameter sources are watched"));
    }
    let dated = conditions.iter().map(|condition| condition.with("lastTransitionTime", now.clone()));
    fields.push(("conditions", dated.collect::<List>().into()));
    Status { value: without_empty(fields).into(), unresolved_outputs }
}

fn conditions(instance: &Instance, template: Option<&Definition>) -> Vec<Map> {
    let is_synced = template.and_then(|it| it.spec.sync.as_ref()).is_some_and(|sync| sync.mode != SyncMode::Off);
    let failed = reported_failure(instance).map(|failure| (step_and_reason(failure, instance), failure));
    let mut conditions = Vec::new();
    for (step, name, reason, message, summary) in STEPS {
        if let Some(((_, reason), failure)) = failed.filter(|((at, _), _)| *at == step) {
            conditions.push(condition(name, false, reason, &advice::message(failure)));
            conditions.extend((step != Step::Finish).then(|| condition("Ready", false, reason, summary)));
            break;
        }
        if step == Step::Apply && instance.owned.is_frozen {
            conditions.push(condition(
                "Synced",
                false,
                "Frozen",
                "sync.mode is off, so the instance does not render again",
            ));
        } else if step == Step::Apply && is_synced {
            conditions.push(condition("Synced", true, "SyncActive", "Drift is watched"));
        }
        conditions.push(condition(name, true, reason, message));
    }
    conditions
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

fn parameters(template: &Definition, reconciliation: &Reconciliation) -> Value {
    let entry = |parameter: &Parameter| {
        let mut fields =
            vec![("name", Value::from(&parameter.name)), ("valueFrom", source_of(parameter, reconciliation).clone())];
        if outputs::is_exposed(parameter, template) {
            fields.extend(
                Some(outputs::as_text(&parameter.value))
                    .filter(|text| text.len() <= LONGEST_EXPOSED)
                    .map(|text| ("value", text.into())),
            );
        }
        if let Some(fault) =
            parameter.fallback.as_ref().filter(|_| reconciliation.environment.options.release.reports_fallbacks)
        {
            let reason = match fault {
                ReadFault::NotFound { .. } | ReadFault::NoKey { .. } => "SourceNotFound",
                ReadFault::Forbidden(_) => "AccessDenied",
                _ => "ResolutionFailed",
            };
            fields.extend([("usedDefault", true.into()), ("fallbackReason", reason.into())]);
        }
        without_empty(fields)
    };
    reconciliation.parameters.iter().map(entry).collect::<List>().into()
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
