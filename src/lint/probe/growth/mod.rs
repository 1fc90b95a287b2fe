//! Growing clusters until the templates have shown what they read.
//!
//! Each trial suggests edits: an object for a read that found none, a key that was looked for, a value that a string
//! was compared with. An edit that takes a template somewhere new stays. Where it also closes a way that was open,
//! as an opt-out does, it starts a cluster of its own.

mod hints;
mod progress;
mod supply;

use std::collections::VecDeque;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::baseline::Baseline;
use super::cluster::{ClusterEdit, ObjectField, TestCluster};
use super::runner::ProbeRunner;
use super::seeds;
use super::trial::Trial;
use crate::grouping::grouped;
use hints::{Hint, HintKey};
use progress::{Progress, Seen};

/// Growth ends after this many trials. What it has not reached by then shows in the reach.
const MAX_TRIALS: usize = 1_000;

/// Edits are tried in parallel, up to this many at once. It is fixed, so that the result is the same on every machine.
const MAX_WINDOW: usize = 8;

/// From this many absent keys on, they are first added all together.
const MIN_BATCH: usize = 8;

/// The clusters worth probing: those with the fewest failures first, and of these the ones that reach the most.
pub fn baselines(runner: &ProbeRunner) -> Vec<Baseline> {
    let mut growth = Growth {
        runner,
        seen: Seen::default(),
        promised: Seen::default(),
        tried: FxHashSet::default(),
        trials_left: MAX_TRIALS,
    };
    // A cluster from a trade-off has the position of the one that it came from, and the edited field.
    let mut waiting: VecDeque<(_, Option<(usize, ObjectField)>)> =
        seeds::clusters(runner).into_iter().map(|seed| (seed, None)).collect();
    let mut grown: Vec<Step> = Vec::new();
    while let Some((cluster, origin)) = waiting.pop_front().filter(|_| growth.take_trials(1) == 1) {
        let start = match origin {
            Some((position, edited)) => {
                Step::of(runner.run_after(&grown[position].baseline.trial, cluster), Some(edited))
            }
            None => Step::of(runner.run(cluster), None),
        };
        if !growth.seen.lacks_some_of(&start.progress) {
            continue;
        }
        let (end, trade_offs) = growth.extend(start);
        for trade_off in trade_offs {
            let changed = trade_off.apply(&end.baseline.trial.cluster, runner.actual);
            waiting.extend(changed.map(|changed| (changed.cluster, Some((grown.len(), trade_off.field())))));
        }
        grown.push(end);
    }
    // A second object of a kind can make up for an edit of the first, so such clusters are probed last.
    grown.sort_by_cached_key(|step| (step.baseline.has_duplicates(), step.progress.rank()));
    let mut baselines: Vec<_> = grown.into_iter().map(|step| step.baseline).collect();
    Baseline::mark_repeats(&mut baselines);
    baselines
}

struct Growth<'a> {
    runner: &'a ProbeRunner<'a>,
    seen: Seen,
    /// The same, and what the trade-offs reach that have no cluster of their own yet.
    promised: Seen,
    tried: FxHashSet<HintKey>,
    trials_left: usize,
}

/// A cluster on the way.
struct Step {
    baseline: Baseline,
    progress: Progress,
    /// The field whose edit led here.
    edited: Option<ObjectField>,
}

impl Step {
    fn of(trial: Trial, edited: Option<ObjectField>) -> Self {
        let baseline = Baseline::of(trial);
        Self { progress: Progress::of(&baseline), baseline, edited }
    }
}

impl Growth<'_> {
    /// How many of the `wanted` trials may run.
    fn take_trials(&mut self, wanted: usize) -> usize {
        let granted = if self.runner.actual.is_cancelled() { 0 } else { wanted.min(self.trials_left) };
        self.trials_left -= granted;
        granted
    }

    /// Applies each edit that reaches a new branch and loses none. Returns those that trade one branch for another.
    fn extend(&mut self, mut current: Step) -> (Step, Vec<ClusterEdit>) {
        let mut trade_offs = Vec::new();
        loop {
            self.seen.add(&current.progress);
            self.promised.add(&current.progress);
            let hints = self.untried_hints(&current);
            let additions: Vec<_> = hints.iter().filter(|hint| hint.is_addition()).collect();
            match self.add_together(&current, &additions).or_else(|| self.next_gain(&current, hints, &mut trade_offs)) {
                Some(next) => current = next,
                None => return (current, trade_offs),
            }
        }
    }

    fn untried_hints(&self, Step { baseline, edited, .. }: &Step) -> Vec<Hint> {
        let supplies = supply::edits(baseline, self.runner).into_iter().map(Hint::from);
        let hints = supplies.chain(hints::hints(baseline, edited.as_ref(), self.runner));
        hints.filter(|hint| !self.tried.contains(&hint.key())).collect()
    }

    /// Adds many keys in one trial, or else those of the first half that does no harm.
    fn add_together(&mut self, current: &Step, additions: &[&Hint]) -> Option<Step> {
        if additions.len() < MIN_BATCH || self.take_trials(1) == 0 {
            return None;
        }
        let add = |cluster: TestCluster, hint: &&Hint| {
            hint.edit.apply(&cluster, self.runner.actual).map_or(cluster, |it| it.cluster)
        };
        let before = &current.baseline.trial;
        let next = Step::of(self.runner.run_after(before, additions.iter().fold(before.cluster.clone(), add)), None);
        if next.progress.is_sound()
            && next.progress.builds_on(&current.progress)
            && self.seen.lacks_some_of(&next.progress)
        {
            self.tried.extend(additions.iter().map(|hint| hint.key()));
            return Some(next);
        }
        additions.chunks(additions.len().div_ceil(2)).find_map(|half| self.add_together(current, half))
    }

    fn next_gain(&mut self, current: &Step, hints: Vec<Hint>, trade_offs: &mut Vec<ClusterEdit>) -> Option<Step> {
        let runner = self.runner;
        // Several places may ask for one edit, which then runs once.
        let by_edit = grouped(hints.into_iter().map(|hint| (hint.edit.key(), hint)));
        let mut candidates = by_edit.into_iter();
        // The first hints are the likeliest to gain, which wastes the rest of their window. So the window starts small.
        let mut size = 1;
        loop {
            let may_gain = |hint: &Hint| hint.goal.as_ref().is_none_or(|goal| !self.promised.has_answer(goal));
            let applied = candidates.by_ref().filter(|hints| hints.iter().any(may_gain)).filter_map(|hints| {
                let changed = hints.first()?.edit.apply(&current.baseline.trial.cluster, runner.actual)?;
                Some((hints, changed.cluster))
            });
            let mut window: Vec<_> = applied.take(size).collect();
            size = MAX_WINDOW.min(size * 2);
            window.truncate(self.take_trials(window.len()));
            if window.is_empty() {
                return None;
            }
            let try_edit = |(hints, cluster): (Vec<Hint>, _)| {
                (Step::of(runner.run_after(&current.baseline.trial, cluster), Some(hints[0].edit.field())), hints)
            };

            for (next, hints) in window.into_par_iter().map(try_edit).collect::<Vec<_>>() {
                self.tried.extend(hints.iter().map(Hint::key));
                if !self.seen.lacks_some_of(&next.progress) {
                    continue;
                }
                if next.progress.builds_on(&current.progress) && !hints[0].starts_own_cluster() {
                    // The rest of the window is tried again on top of it.
                    return Some(next);
                }
                if self.promised.lacks_some_of(&next.progress) {
                    self.promised.add(&next.progress);
                    trade_offs.push(hints[0].edit.clone());
                }
            }
        }
    }
}
