//! `parent-blast-radius`: one object's bad text that fails an instance which serves others too.

use crate::lint::probe::cluster::{ClusterEdit, StringConstraint};
use crate::lint::probe::{Baseline, Probe, ProbeCheck, ProbeResult, ProbeRunner, execution_error, is_deliberate};
use crate::lint::{Check, Rule};
use crate::operator::{Failure, Fault, Phase};
use crate::source::{Diagnostic, Severity};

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
    let listed = baseline.texts(runner).filter(|(field, ..)| baseline.lists(&field.object));
    let edits = listed.flat_map(|(field, _, constraint)| {
        let texts: &[&str] = match constraint {
            StringConstraint::Free => &MALFORMED_TEXTS,
            StringConstraint::Label => &[UNEXPECTED_WORD],
            StringConstraint::Name if field.words().starts_with(&["spec"]) => &[UNEXPECTED_WORD],
            StringConstraint::Name | StringConstraint::Fixed => &[],
        };
        texts.iter().map(move |&text| ClusterEdit::text(field, text))
    });
    edits.map(Probe::from).collect()
}

fn verdict(result: &ProbeResult) -> Vec<Diagnostic> {
    let mut faults: Vec<_> = result.new_faults().filter(|fault| is_unplanned(*fault, result)).collect();
    if faults.is_empty() {
        return Vec::new();
    }
    // An instance serves others if it also fails when the object is sound and its neighbour has the bad text.
    let with_neighbour = result.before().cluster.with_copy(&result.after.cluster, result.target());
    let neighbourhood = result.runner.run(with_neighbour).outcome;
    faults.retain(|fault| neighbourhood.instance(fault.instance.id()).is_some_and(|it| it.phase() == Phase::Failed));
    faults.into_iter().map(|fault| advised(result.failure(fault), result)).collect()
}

/// Broken YAML is `unquoted-value`'s, as is an empty string that YAML reads as null. A child's own `fail` is good design.
fn is_unplanned(fault: Fault, result: &ProbeResult) -> bool {
    let is_child = result.after.outcome.lineage(fault.instance).nth(1).is_some();
    let is_emptied = matches!(&result.experiment.probe.edit, ClusterEdit::Set(_, text) if text.as_str() == Some(""));
    match fault.failure {
        failure if execution_error(failure).is_some() => !(is_child && is_deliberate(failure)),
        Failure::Refused { .. } | Failure::DeletionPolicy { .. } => !is_emptied,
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
