//! Renders the fixed input on the clusters on which a key was absent.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::moves::Region;
use super::places::Places;
use super::verdict::{Verdict, stops};
use crate::grouping::grouped;
use crate::lint::probe::ProbeRunner;
use crate::lint::probe::cluster::TestCluster;
use crate::lint::rules::templates::no_value;
use crate::lint::{Counterexample, Defect, Finding};
use crate::operator::{Outcome, Phase};
use crate::source::Span;

/// What Go prints for a value that is absent.
const NOTHING: [&str; 2] = ["<no value>", "<nil>"];

/// One for each of the `mended` findings. The render must get past the place where it stopped, and must not turn that
/// failure into an object with [`NOTHING`] in it, unless one of the `remaining` findings says so.
pub fn verdicts(mended: &[&Finding], outcome: &Outcome, remaining: &[&Finding], places: &Places) -> Vec<Verdict> {
    let mut verdicts = vec![Verdict::Works; mended.len()];
    let stopping = mended.iter().enumerate().filter(|(_, finding)| stops(finding));
    let examples = stopping.filter_map(|(position, finding)| Some((position, finding.counterexample.as_ref()?)));
    let alike = grouped(examples.map(|(position, example)| (&example.change, (position, example))));
    let runner = if alike.is_empty() { None } else { ProbeRunner::of(outcome) };
    let Some(runner) = runner else { return verdicts };

    let is_about_output = |finding: &&&Finding| {
        finding.rule == no_value::RULE.id || matches!(finding.defect(), Some(Defect::Unformatted { .. }))
    };
    let reported: FxHashSet<_> = remaining.iter().filter(is_about_output).filter_map(|it| it.line()).collect();
    let judge = |alike: &Vec<(usize, &Counterexample)>| {
        let trial = runner.run(alike[0].1.snapshot.iter().fold(TestCluster::default(), TestCluster::with));
        let stopped: Vec<_> = trial.faults().flat_map(|it| places.at(&Region::of(&it.span().in_file()))).collect();
        let is_silent = |place: Span| !reported.contains(&(place.source().name().to_owned(), place.line()));
        let otherwise =
            if printers_of_nothing(&trial.outcome).any(is_silent) { Verdict::Changes } else { Verdict::Works };
        let verdict = |position| if stopped.contains(&position) { Verdict::Fails } else { otherwise };
        alike.iter().map(|&(position, _)| (position, verdict(position))).collect::<Vec<_>>()
    };
    for (position, verdict) in alike.par_iter().flat_map(judge).collect::<Vec<_>>() {
        verdicts[position] = verdict;
    }
    verdicts
}

/// The actions that print [`NOTHING`] for a ready instance, in their files.
fn printers_of_nothing(outcome: &Outcome) -> impl Iterator<Item = Span> {
    let ready = outcome.instances().iter().filter(|instance| instance.phase() == Phase::Ready);
    let outputs = ready.filter_map(|instance| instance.reconciliation.rendering.as_ref()?.output.as_ref().ok());
    let printed = outputs.flat_map(|output| {
        NOTHING
            .iter()
            .flat_map(|word| output.text().match_indices(word))
            .map(|(at, _)| output.span(at..at + 1).in_file())
    });
    // A template may have those words in its own text.
    printed.filter(|place| place.text() != "<")
}
