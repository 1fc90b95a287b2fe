//! `terminating-namespace`: objects that are still rendered into a Namespace which is being deleted.

use std::sync::Arc;

use crate::cluster::{GroupKind, Object, ObjectId};
use crate::lint::probe::cluster::ClusterEdit;
use crate::lint::probe::{Baseline, Probe, ProbeCheck, ProbeResult, ProbeRunner, Trial};
use crate::lint::{Check, Rule};
use crate::operator::Instance;
use crate::path;
use crate::source::{Diagnostic, Severity, Span};

pub const RULE: Rule = Rule {
    id: "terminating-namespace",
    severity: Severity::Warning,
    text: include_str!("terminating_namespace.md"),
    checks: &[Check::Probe(ProbeCheck { probes, verdict })],
    ..Rule::DEFAULTS
};

fn probes(baseline: &Baseline, _: &ProbeRunner) -> Vec<Probe> {
    let namespaces = baseline.objects().filter(|id| id.kind == GroupKind::namespace() && baseline.lists(id));
    namespaces.cloned().map(ClusterEdit::Terminate).map(Probe::from).collect()
}

fn verdict(result: &ProbeResult) -> Vec<Diagnostic> {
    let ProbeResult { runner, after, .. } = result;
    let namespace = result.target();
    let mut held = objects_in(after, namespace);
    if held.is_empty() || !after.cluster.get(namespace).is_some_and(|object| object.is_terminating()) {
        return Vec::new();
    }
    // What is rendered there even when the Namespace is gone does not come from the list, and no check of it helps.
    if let Some(gone) = ClusterEdit::Delete(namespace.clone()).apply(&after.cluster, runner.actual) {
        let gone = runner.run_after(after, gone.cluster);
        let regardless = objects_in(&gone, namespace);
        held.retain(|(_, object)| regardless.iter().all(|(_, other)| other.id() != object.id()));
    }
    // One check where the Namespaces are listed mends all that descends from there.
    let root = |instance| after.outcome.lineage(instance).last().map(Instance::id);
    held.sort_by_key(|(instance, _)| root(instance));
    held.dedup_by_key(|(instance, _)| root(instance));
    held.into_iter().map(|(instance, object)| warning(result, instance, object)).collect()
}

/// What is applied in a Namespace by instances that were not installed in it.
fn objects_in<'a>(trial: &'a Trial, namespace: &ObjectId) -> Vec<(&'a Instance, &'a Object)> {
    let is_from_outside = |instance: &&Instance| {
        trial.outcome.lineage(instance).last().is_some_and(|root| root.id().namespace != namespace.name)
    };
    let applied = trial
        .outcome
        .instances()
        .iter()
        .filter(is_from_outside)
        .flat_map(|instance| instance.owned.objects.iter().map(move |object| (instance, object.as_ref())));
    applied.filter(|(_, object)| object.id().namespace == namespace.name).collect()
}

fn warning(result: &ProbeResult, instance: &Instance, object: &Object) -> Diagnostic {
    let consequence =
        format!("stays `Terminating`, as `{}` still renders a {} into it", instance.id().key(), object.kind());
    let span = object.span_of(&path!["metadata", "namespace"]);
    let warning = result
        .warning(&consequence, &span)
        .note("the operator keeps its finalizer on an object for as long as it renders it")
        .help(r#"skip such Namespaces where you range over them: `if not (hasKey $ns.metadata "deletionTimestamp")`"#);
    let programs = || {
        result.after.outcome.lineage(instance).filter_map(|it| it.reconciliation.definition.as_ref()?.program.as_ref())
    };
    let is_in_lineage = |span: &Span| programs().any(|program| Arc::ptr_eq(&program.source, span.source()));
    let mut lookups = result.experiment.baseline.lookups.iter().filter(|lookup| is_in_lineage(&lookup.span));
    match lookups.find(|lookup| lookup.field.object == *result.target()).map(|first| first.span.in_file()) {
        Some(first) if first.enclosing_line() != span.in_file().enclosing_line() => {
            warning.related(first, "the Namespace is first read here")
        }
        _ => warning,
    }
}
