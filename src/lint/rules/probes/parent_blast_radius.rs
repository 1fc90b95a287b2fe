//! `parent-blast-radius`: one object's bad text that fails an instance which serves others too.

use super::{Method, Probe};
use crate::lint::probe::comparison::{Comparison, execution_error, is_deliberate};
use crate::lint::probe::edit::Edit;
use crate::lint::probe::reading::Baseline;
use crate::lint::probe::shape::StringConstraint;
use crate::lint::probe::stage::Stage;
use crate::lint::{Check, Rule};
use crate::operator::{Failure, Fault, Phase};
use crate::source::{Diagnostic, Severity};

pub(super) const RULE: Rule = Rule {
    id: "parent-blast-radius",
    severity: Severity::Warning,
    text: include_str!("parent_blast_radius.md"),
    check: Check::Probe,
};

pub(super) const METHOD: Method = Method { rule: &RULE, probes, verdict };

/// The first is no JSON, number, version, pattern, name or label, and yet means nothing special to YAML.
const MALFORMED_TEXTS: [&str; 2] = ["(not valid", ""];

/// A valid label and a valid name.
const UNEXPECTED_WORD: &str = "not-valid";

fn probes(baseline: &Baseline, stage: &Stage) -> Vec<Probe> {
    let listed = baseline.texts(stage).filter(|(field, ..)| baseline.lists(&field.object));
    let edits = listed.flat_map(|(field, _, wording)| {
        let texts: &[&str] = match wording {
            StringConstraint::Free => &MALFORMED_TEXTS,
            StringConstraint::Label => &[UNEXPECTED_WORD],
            StringConstraint::Name if field.words().starts_with(&["spec"]) => &[UNEXPECTED_WORD],
            StringConstraint::Name | StringConstraint::Fixed => &[],
        };
        texts.iter().map(move |&text| Edit::text(field, text))
    });
    edits.map(Probe::from).collect()
}

fn verdict(comparison: &Comparison) -> Vec<Diagnostic> {
    let mut faults: Vec<_> = comparison.new_faults().filter(|fault| is_unplanned(*fault, comparison)).collect();
    if faults.is_empty() {
        return Vec::new();
    }
    // An instance serves others if it also fails when the object is sound and its neighbour has the bad text.
    let with_neighbour = comparison.before().scene.with_twin(&comparison.after.scene, comparison.subject());
    let neighbourhood = comparison.stage.play(with_neighbour).outcome;
    faults.retain(|fault| neighbourhood.instance(fault.instance.id()).is_some_and(|it| it.phase() == Phase::Failed));
    faults.into_iter().map(|fault| advised(comparison.failure(fault), comparison)).collect()
}

/// Broken YAML is `unquoted-value`'s, as is an empty string that YAML reads as null. A child's own `fail` is good design.
fn is_unplanned(fault: Fault, comparison: &Comparison) -> bool {
    let is_child = comparison.after.outcome.lineage(fault.instance).nth(1).is_some();
    let is_emptied = matches!(&comparison.experiment.probe.edit, Edit::Set(_, text) if text.as_str() == Some(""));
    match fault.failure {
        failure if execution_error(failure).is_some() => !(is_child && is_deliberate(failure)),
        Failure::Refused { .. } | Failure::DeletionPolicy { .. } => !is_emptied,
        _ => false,
    }
}

fn advised(mut diagnostic: Diagnostic, comparison: &Comparison) -> Diagnostic {
    let kind = &comparison.subject().kind.kind;
    diagnostic.help.clear();
    diagnostic
        .note(format!("until that is corrected, this instance applies no change for any other {kind}"))
        .help(format!("hand the text down unchanged to a child for each {kind}, and parse or check it there"))
}
