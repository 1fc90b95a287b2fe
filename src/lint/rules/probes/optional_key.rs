//! `optional-key`: a render that depends on a key which an object need not have.

use super::{Method, Probe};
use crate::cluster::{GroupKind, ObjectId};

use crate::lint::probe::comparison::{Comparison, execution_error, is_deliberate};
use crate::lint::probe::edit::Edit;
use crate::lint::probe::reading::{Baseline, Sought};
use crate::lint::probe::stage::{Stage, parameter_reads};
use crate::lint::{Check, Rule};
use crate::operator::{Failure, Fault};
use crate::source::{Diagnostic, Help, Severity};
use crate::value::{Step, Value};

pub(super) const RULE: Rule = Rule {
    id: "optional-key",
    severity: Severity::Warning,
    text: include_str!("optional_key.md"),
    check: Check::Probe,
};

pub(super) const METHOD: Method = Method { rule: &RULE, probes, verdict };

fn probes(baseline: &Baseline, stage: &Stage) -> Vec<Probe> {
    let deletions = optional_objects(baseline, stage).into_iter().map(Edit::Delete);
    key_edits(baseline).into_iter().chain(deletions).map(Probe::from).collect()
}

fn key_edits(baseline: &Baseline) -> Vec<Edit> {
    let trial = &baseline.trial;
    let keys = baseline.uses.keys().filter(|field| matches!(field.path.last(), Some(Step::Key(_))));
    let mut edits: Vec<_> =
        keys.flat_map(|field| [Edit::Remove(field.clone()), Edit::Set(field.clone(), Value::Nil)]).collect();
    // Where growth could not add a key, as with a misspelt one, the scene fails as it is.
    let fatal = baseline
        .sought
        .iter()
        .filter(|sought| !sought.is_found && trial.faults().any(|fault| stopped_at(fault, sought)));
    edits.extend(fatal.map(|sought| Edit::Remove(sought.field.clone())));
    edits
}

/// A read by name may be optional, or have a default.
fn optional_objects(baseline: &Baseline, stage: &Stage) -> Vec<ObjectId> {
    let trial = &baseline.trial;
    let mut named: Vec<_> = parameter_reads(&trial.outcome).filter_map(|read| read.query.id()).collect();
    named.retain(|id| trial.scene.get(id).is_some() && stage.fixtures.get(id).is_none());
    named.sort();
    named.dedup();
    // An index of Namespaces by their Tenant has no key for a Tenant that has none yet.
    let namespaces = baseline.objects().filter(|id| id.kind == GroupKind::namespace() && baseline.lists(id));
    named.into_iter().chain(namespaces.filter(|_| trial.scene.tenant().is_some()).cloned()).collect()
}

/// Whether the render stopped where it looks for this very key, which is proof enough whatever else fails.
fn stopped_at(fault: Fault, sought: &Sought) -> bool {
    sought.is_exact && execution_error(fault.failure).is_some_and(|error| error.span == sought.span)
}

fn verdict(comparison: &Comparison) -> Vec<Diagnostic> {
    let (field, sought) = (comparison.experiment.probe.edit.field(), &comparison.experiment.baseline.sought);
    let misses_it = |fault: &Fault| sought.iter().any(|sought| sought.field == field && stopped_at(*fault, sought));
    let faults = comparison.new_faults().chain(comparison.after.faults().filter(misses_it));
    faults.filter(|fault| is_accident(fault.failure)).map(|fault| advised(comparison.failure(fault), fault)).collect()
}

/// A parameter that cannot be read fails closed, with a clear message, and an empty one has a rule of its own.
fn is_accident(failure: &Failure) -> bool {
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

fn advised(mut diagnostic: Diagnostic, fault: Fault) -> Diagnostic {
    // The key is known to be absent, so a guess at a misspelling would mislead.
    diagnostic.help.retain(|help| !matches!(help, Help::Suggestion(_)));
    match execution_error(fault.failure) {
        Some(_) if !diagnostic.help.is_empty() => diagnostic,
        _ => {
            diagnostic.help.clear();
            diagnostic.help("give the value a fallback with `default`, or leave this out with `if` when it is absent")
        }
    }
}
