//! `terminating-namespace`: objects that are still rendered into a Namespace which is being deleted.

use std::sync::Arc;

use super::{Method, Probe};
use crate::cluster::{GroupKind, Object, ObjectId};
use crate::lint::probe::comparison::Comparison;
use crate::lint::probe::edit::Edit;
use crate::lint::probe::reading::Baseline;
use crate::lint::probe::stage::Stage;
use crate::lint::probe::trial::Trial;
use crate::lint::{Check, Rule};
use crate::operator::Instance;
use crate::path;
use crate::source::{Diagnostic, Severity, Span};

pub(super) const RULE: Rule = Rule {
    id: "terminating-namespace",
    severity: Severity::Warning,
    text: include_str!("terminating_namespace.md"),
    check: Check::Probe,
};

pub(super) const METHOD: Method = Method { rule: &RULE, probes, verdict };

fn probes(baseline: &Baseline, _: &Stage) -> Vec<Probe> {
    let namespaces = baseline.objects().filter(|id| id.kind == GroupKind::namespace() && baseline.lists(id));
    namespaces.cloned().map(Edit::Terminate).map(Probe::from).collect()
}

fn verdict(comparison: &Comparison) -> Vec<Diagnostic> {
    let Comparison { stage, after, .. } = comparison;
    let namespace = comparison.subject();
    let mut held = objects_in(after, namespace);
    if held.is_empty() || !after.scene.get(namespace).is_some_and(|object| object.is_terminating()) {
        return Vec::new();
    }
    // What is rendered there even when the Namespace is gone does not come from the list, and no check of it helps.
    if let Some(gone) = Edit::Delete(namespace.clone()).apply(&after.scene, stage) {
        let gone = stage.play(gone.scene);
        let regardless = objects_in(&gone, namespace);
        held.retain(|(_, object)| regardless.iter().all(|(_, other)| other.id() != object.id()));
    }
    // One check where the Namespaces are listed mends all that descends from there.
    let root = |instance| after.outcome.lineage(instance).last().map(Instance::id);
    held.sort_by_key(|(instance, _)| root(instance));
    held.dedup_by_key(|(instance, _)| root(instance));
    held.into_iter().map(|(instance, object)| warning(comparison, instance, object)).collect()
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

fn warning(comparison: &Comparison, instance: &Instance, object: &Object) -> Diagnostic {
    let consequence =
        format!("stays `Terminating`, as `{}` still renders a {} into it", instance.id().key(), object.kind());
    let span = object.span_of(&path!["metadata", "namespace"]);
    let warning = comparison
        .warning(&consequence, &span)
        .note("the operator keeps its finalizer on an object for as long as it renders it")
        .help(r#"skip such Namespaces where you range over them: `if not (hasKey $ns.metadata "deletionTimestamp")`"#);
    let programs = || {
        comparison
            .after
            .outcome
            .lineage(instance)
            .filter_map(|it| it.reconciliation.definition.as_ref()?.program.as_ref())
    };
    let is_in_lineage = |span: &Span| programs().any(|program| Arc::ptr_eq(&program.source, span.source()));
    let mut sought = comparison.experiment.baseline.sought.iter().filter(|sought| is_in_lineage(&sought.span));
    match sought.find(|sought| sought.field.object == *comparison.subject()).map(|first| first.span.in_file()) {
        Some(first) if first.enclosing_line() != span.in_file().enclosing_line() => {
            warning.related(first, "the Namespace is first read here")
        }
        _ => warning,
    }
}
