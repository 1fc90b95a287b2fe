//! `parent-blast-radius`: one object's bad text that fails an instance which serves others too.

use crate::lint::probe::cluster::StringConstraint;
use crate::lint::probe::{Baseline, Probe, ProbeCheck, ProbeResult, ProbeRunner, execution_error, is_deliberate};
use crate::lint::{Check, Rule};
use crate::operator::{Failure, Fault};
use crate::source::{Diagnostic, Severity};
use crate::value::Value;

pub const RULE: Rule = Rule {
    id: "parent-blast-radius",
    severity: Severity::Warning,
    text: include_str!("parent_blast_radius.md"),
    checks: &[Check::Probe(ProbeCheck { probes, verdict })],
    ..Rule::DEFAULTS
};

/// The first is no JSON, number, version, pattern, name or label, and yet means nothing special to YAML.
const MALFORMED_TEXTS: [&str; 2] = ["(not valid", ""];

/// A valid label and a valid name.
const UNEXPECTED_WORD: &str = "not-valid";

fn probes(baseline: &Baseline, runner: &ProbeRunner) -> Vec<Probe> {
    let listed = baseline.texts(runner).into_iter().filter(|target| baseline.lists(&target.field.object));
    let edits = listed.flat_map(|target| {
        let texts: &[&str] = match target.constraint {
            StringConstraint::Free => &MALFORMED_TEXTS,
            StringConstraint::Label => &[UNEXPECTED_WORD, ""],
            StringConstraint::Name if target.field.words().starts_with(&["spec"]) => &[UNEXPECTED_WORD],
            StringConstraint::Name | StringConstraint::Fixed => &[],
        };
        texts.iter().map(move |&text| target.edit(text))
    });
    edits.map(Probe::from).collect()
}

fn verdict(result: &ProbeResult) -> Vec<Diagnostic> {
    let mut faults: Vec<_> = result.new_faults().filter(|fault| is_unplanned(*fault, result)).collect();
    let shared = result.failing_for_neighbours(&faults);
    faults.retain(|fault| shared.contains(fault.instance.id()));
    faults.into_iter().map(|fault| advised(result.failure(fault), result)).collect()
}

/// Broken YAML is `unquoted-value`'s, as is an empty string that YAML reads as null. A child's own `fail` is good
/// design.
fn is_unplanned(fault: Fault, result: &ProbeResult) -> bool {
    let is_child = result.after.outcome.lineage(fault.instance).nth(1).is_some();

    match fault.failure {
        failure if execution_error(failure).is_some() => !(is_child && is_deliberate(failure)),
        Failure::Refused { object, problem, .. } => !object.value().at(&problem.path).is_some_and(Value::is_nil),
        Failure::DeletionPolicy { .. } => true,
        _ => false,
    }
}

fn advised(mut diagnostic: Diagnostic, result: &ProbeResult) -> Diagnostic {
    let kind = &result.target().kind.kind;
    diagnostic.help.clear();
    diagnostic
        .note(format!("until that is corrected, this instance applies no change for any other {kind}"))
        .help(format!("hand the text down unchanged to a child for each {kind}, and parse or check it there"))
}
