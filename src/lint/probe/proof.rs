//! From the verdicts of many experiments to one proof for each line at fault.

use rayon::prelude::*;

use super::experiment::Experiment;
use super::runner::ProbeRunner;
use super::shrink;
use super::trial::Trial;
use crate::grouping::grouped;
use crate::lint::finding::Counterexample;
use crate::source::Diagnostic;
use crate::text::some_of;

/// A fault that a probe showed, with the smallest cluster that shows it.
pub struct Proof {
    /// The position of the check that found it, among those of the run.
    pub check: usize,
    pub diagnostic: Diagnostic,
    pub counterexample: Counterexample,
}

/// `verdicts` has one entry for each experiment.
pub fn proofs(runner: &ProbeRunner, experiments: &[Experiment], verdicts: Vec<Vec<Diagnostic>>) -> Vec<Proof> {
    let found = experiments.iter().zip(verdicts).flat_map(|(experiment, diagnostics)| {
        diagnostics
            .into_iter()
            .map(move |diagnostic| ((experiment.position, line_of(&diagnostic)), (experiment, diagnostic)))
    });
    grouped(found).into_par_iter().filter_map(|group| prove(runner, group)).collect()
}

fn line_of(diagnostic: &Diagnostic) -> Option<(String, usize)> {
    diagnostic.span().map(|span| (span.source().name().to_owned(), span.line()))
}

/// The first of the most severe stands for the group. Those that changed another field are named in a note.
fn prove(runner: &ProbeRunner, mut group: Vec<(&Experiment, Diagnostic)>) -> Option<Proof> {
    group.sort_by_key(|(_, diagnostic)| diagnostic.severity);
    let mut group = group.into_iter();
    let (experiment, mut diagnostic) = group.next()?;
    let mut distinct = vec![experiment];
    for (other, _) in group {
        let field = other.probe.edit.field();
        if !distinct.iter().any(|known| known.probe.edit.field().is_like(&field)) {
            distinct.push(other);
        }
    }
    if distinct.len() > 1 {
        let changes = some_of(distinct.iter().skip(1).map(|other| other.described()), 3);
        diagnostic = diagnostic.note(format!("this line also breaks on {changes}"));
    }
    let line = line_of(&diagnostic);
    let is_same = |found: &Diagnostic| found.severity == diagnostic.severity && line_of(found) == line;
    let shows_it = |after: &Trial| experiment.verdict(runner, after).iter().any(is_same);
    let counterexample = Counterexample {
        object: experiment.changed.target.clone(),
        change: experiment.described(),
        snapshot: shrink::minimal_snapshot(runner, experiment, shows_it),
    };
    Some(Proof { check: experiment.position, diagnostic, counterexample })
}
