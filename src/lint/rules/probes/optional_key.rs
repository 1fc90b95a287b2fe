//! `optional-key`: a render that depends on a key which an object need not have.

use crate::cluster::{GroupKind, ObjectId};
use crate::lint::probe::cluster::{ClusterEdit, Constraints};
use crate::lint::probe::{
    Baseline, JsonLookup, KeyLookup, Probe, ProbeCheck, ProbeResult, ProbeRunner, execution_error, is_deliberate,
    parameter_reads,
};
use crate::lint::{Check, Defect, Rule};
use crate::operator::{Failure, Fault, ReadFault};
use crate::source::{Diagnostic, Help, Severity};
use crate::value::{List, Step, Value};

pub const RULE: Rule = Rule {
    id: "optional-key",
    severity: Severity::Warning,
    text: include_str!("optional_key.md"),
    checks: &[Check::Probe(ProbeCheck { probes, verdict })],
    ..Rule::DEFAULTS
};

fn probes(baseline: &Baseline, runner: &ProbeRunner) -> Vec<Probe> {
    let deletions = optional_objects(baseline, runner).into_iter().map(ClusterEdit::Delete);
    let in_json = baseline.json_lookups.iter().filter(|lookup| lookup.is_found()).map(JsonLookup::removing);
    key_edits(baseline)
        .into_iter()
        .chain(in_json)
        .chain(emptied(baseline, runner))
        .chain(deletions)
        .map(Probe::from)
        .collect()
}

fn key_edits(baseline: &Baseline) -> Vec<ClusterEdit> {
    let trial = &baseline.trial;
    let keys = baseline.uses.keys().filter(|field| matches!(field.path.last(), Some(Step::Key(_))));
    let mut edits: Vec<_> = keys
        .flat_map(|field| [ClusterEdit::Remove(field.clone()), ClusterEdit::Set(field.clone(), Value::Nil)])
        .collect();
    // Where growth could not add a key, as with a misspelt one, the cluster fails as it is.
    let fatal = baseline
        .lookups
        .iter()
        .filter(|lookup| !lookup.is_found && trial.faults().any(|fault| stopped_at(fault, lookup)));
    edits.extend(fatal.map(|lookup| ClusterEdit::Remove(lookup.field.clone())));
    edits
}

/// A list may be there, and have nothing in it.
fn emptied<'a>(baseline: &'a Baseline, runner: &'a ProbeRunner) -> impl Iterator<Item = ClusterEdit> + 'a {
    baseline.uses.keys().filter_map(|field| {
        let object = baseline.trial.cluster.get(&field.object)?;
        let is_list = object.value().at(&field.path)?.as_list().is_some();
        let may_be_empty = is_list && Constraints::of(object, runner.server()).keeps_empty(field);
        may_be_empty.then(|| ClusterEdit::Set(field.clone(), List::default().into()))
    })
}

/// A read by name may be optional, or have a default.
fn optional_objects(baseline: &Baseline, runner: &ProbeRunner) -> Vec<ObjectId> {
    let trial = &baseline.trial;
    let mut named: Vec<_> = parameter_reads(&trial.outcome).filter_map(|read| read.query.id()).collect();
    named.retain(|id| trial.cluster.get(id).is_some() && runner.fixtures.get(id).is_none());
    named.sort();
    named.dedup();
    // An index of Namespaces by their Tenant has no key for a Tenant that has none yet.
    let namespaces = baseline.objects().filter(|id| id.kind == GroupKind::namespace() && baseline.lists(id));
    named.into_iter().chain(namespaces.filter(|_| trial.cluster.tenant().is_some()).cloned()).collect()
}

/// Whether the render stopped where it looks for this very key, which is proof enough whatever else fails.
fn stopped_at(fault: Fault, lookup: &KeyLookup) -> bool {
    lookup.is_exact && execution_error(fault.failure).is_some_and(|error| error.span == lookup.span)
}

fn verdict(result: &ProbeResult) -> Vec<Diagnostic> {
    let (field, lookups) = (result.experiment.probe.edit.field(), &result.experiment.baseline.lookups);
    let misses_it = |fault: &Fault| lookups.iter().any(|lookup| lookup.field == field && stopped_at(*fault, lookup));
    let faults = result.new_faults().chain(result.after.faults().filter(misses_it));
    faults
        .filter(|fault| is_unintended(fault.failure) || lacks_unselected_key(fault))
        .map(|fault| advised(result.failure(fault), fault))
        .collect()
}

/// A parameter that cannot be read fails closed, with a clear message, and an empty one has a rule of its own.
fn is_unintended(failure: &Failure) -> bool {
    let is_render_or_apply = matches!(
        failure,
        Failure::Execution(_)
            | Failure::Chart(_)
            | Failure::Yaml(_)
            | Failure::Document { .. }
            | Failure::Refused { .. }
    );
    is_render_or_apply && !is_deliberate(failure)
}

/// A selector admits Namespaces that nobody has looked at, unlike the one that an instance is written for.
fn lacks_unselected_key(fault: &Fault) -> bool {
    fault.instance.is_part() && matches!(fault.failure.failed_read(), Some(ReadFault::NoField { .. }))
}

fn advised(mut diagnostic: Diagnostic, fault: Fault) -> Diagnostic {
    // The key is known to be absent, so a guess at a misspelling would mislead.
    diagnostic.help.retain(|help| !matches!(help, Help::Suggestion(_)));
    let error = execution_error(fault.failure);
    let has_advice = error.is_some() || fault.failure.failed_read().is_some();
    if !has_advice || diagnostic.help.is_empty() {
        diagnostic.help =
            vec!["give the value a fallback with `default`, or leave this out with `if` when it is absent".into()];
    }
    match error {
        Some(error) => diagnostic.caused_by(Defect::of_absence(error)),
        None => diagnostic,
    }
}
