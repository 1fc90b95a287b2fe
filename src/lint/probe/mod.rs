//! Finding the object that will break an extension, before that object exists.
//!
//! The cluster is cut down to a few small [`scene`]s, which [`growth`] extends until the templates have shown what
//! they read. A probe is one [`edit`] of one scene. It is settled, and a rule compares the result with the scene's own.
//! A rule in [`rules`] is therefore only a list of probes and a verdict.

mod comparison;
mod dead_end;
mod edit;
mod growth;
mod plan;
mod reach;
mod reading;
mod representatives;
mod rules;
mod scene;
mod shape;
mod shrink;
mod specimen;
mod stage;
mod trial;

use rayon::prelude::*;

pub use dead_end::is_dead_end;
pub use reach::Reach;
pub use rules::RULES;

use super::{Counterexample, Finding};
use crate::operator::Outcome;
use crate::source::Diagnostic;
use crate::text::some_of;
use comparison::Comparison;
use plan::Experiment;
use stage::Stage;

/// How many probes run, unless [`Options::most_probes`] says otherwise.
pub const MAX_PROBES: usize = 5_000;

pub struct Options<'a> {
    /// The ids of the rules to probe for.
    pub rules: &'a [&'a str],
    pub most_probes: usize,
}

#[derive(Default)]
pub struct Probing {
    pub findings: Vec<Finding>,
    /// What the input renders from grown objects, where the snapshot lacks something that it reads.
    pub specimen: Option<Outcome>,
    /// The same with two objects where it has one. All that comes from them has an origin.
    pub twins: Option<Outcome>,
    /// The grown scenes that have a failure of which [`is_dead_end`] holds.
    pub dead_ends: Vec<Outcome>,
    pub reach: Vec<Reach>,
    /// How many probes ran.
    pub probes: usize,
    /// Whether there were more to run.
    pub is_capped: bool,
}

/// Probes the extension that settled on `today`. The result is the same on every run.
pub fn run(today: &Outcome, options: &Options) -> Probing {
    let Some(stage) = Stage::of(today) else { return Probing::default() };
    let baselines = growth::grow(&stage, representatives::scenes(&stage));
    let mut experiments = plan::experiments(&stage, &baselines, options.rules);
    let is_capped = experiments.len() > options.most_probes;
    experiments.truncate(options.most_probes);

    let verdicts: Vec<_> = experiments.par_iter().map(|experiment| experiment.run(&stage)).collect();
    let reach = stage.reach();
    let findings = causes(&experiments, verdicts).into_par_iter().map(|cause| cause.into_finding(&stage)).collect();
    let probes = experiments.len();
    let stand_in = stage.stand_in(&baselines);
    let specimen = stand_in.map(|baseline| stage.specimen(&baseline.trial.scene));
    let twins = stand_in.and_then(|baseline| stage.twins(baseline));
    let trials = baselines.into_iter().map(|baseline| baseline.trial);
    let dead_ends = trials.filter(|trial| trial.faults().any(|fault| is_dead_end(fault, today)));
    let dead_ends = dead_ends.map(|trial| trial.outcome).collect();
    Probing { findings, specimen, twins, dead_ends, reach, probes, is_capped }
}

/// One line that one rule finds fault with.
struct Cause<'a> {
    /// The first experiment that showed it, and what that said.
    experiment: &'a Experiment<'a>,
    diagnostic: Diagnostic,
    /// Later experiments that showed it by changing another field.
    others: Vec<&'a Experiment<'a>>,
}

fn causes<'a>(experiments: &'a [Experiment<'a>], verdicts: Vec<Vec<Diagnostic>>) -> Vec<Cause<'a>> {
    let mut causes: Vec<Cause> = Vec::new();
    for (experiment, diagnostics) in experiments.iter().zip(verdicts) {
        for diagnostic in diagnostics {
            let is_same = |cause: &&mut Cause| {
                cause.experiment.method.rule.id == experiment.method.rule.id
                    && is_on_same_line(&cause.diagnostic, &diagnostic)
            };
            match causes.iter_mut().find(is_same) {
                Some(cause) if cause.has_changed_field_of(experiment) => {}
                Some(cause) => cause.others.push(experiment),
                None => causes.push(Cause { experiment, diagnostic, others: Vec::new() }),
            }
        }
    }
    causes
}

fn is_on_same_line(one: &Diagnostic, other: &Diagnostic) -> bool {
    let line = |diagnostic: &Diagnostic| diagnostic.span().map(|span| (span.source().name().to_owned(), span.line()));
    line(one) == line(other)
}

impl Cause<'_> {
    fn has_changed_field_of(&self, experiment: &Experiment) -> bool {
        let mut known = self.others.iter().chain([&self.experiment]);
        known.any(|known| known.probe.edit.field().is_like(&experiment.probe.edit.field()))
    }

    fn into_finding(self, stage: &Stage) -> Finding {
        let Self { experiment, mut diagnostic, others } = self;
        if !others.is_empty() {
            let changes = some_of(others.iter().map(|other| other.described()), 3);
            diagnostic = diagnostic.note(format!("this line also breaks on {changes}"));
        }
        let shows_it = |comparison: &Comparison| {
            (experiment.method.verdict)(comparison).iter().any(|found| is_on_same_line(found, &diagnostic))
        };
        let counterexample = Counterexample {
            object: experiment.changed.subject.clone(),
            change: experiment.described(),
            snapshot: shrink::minimal_snapshot(stage, experiment, shows_it),
        };
        Finding::new(experiment.method.rule, diagnostic).proved_by(counterexample)
    }
}
