//! Growing clusters until the templates have shown what they read.
//!
//! Each trial suggests edits: an object for a read that found none, a key that was looked for, a value that a string
//! was compared with. An edit that takes a template somewhere new stays. Where it also closes a way that was open,
//! as an opt-out does, it starts a cluster of its own.

mod hints;
mod progress;
mod supply;

use std::collections::VecDeque;

use super::baseline::Baseline;
use super::cluster::{ClusterEdit, ObjectField, TestCluster};
use super::runner::ProbeRunner;
use hints::Hint;
use progress::{Progress, Seen};

/// Growth ends after this many trials. What it has not reached by then shows in the reach.
const MAX_TRIALS: usize = 1_000;

/// The clusters worth probing: those with the fewest failures first, and of these the ones that reach the most.
pub fn grow(runner: &ProbeRunner, seeds: Vec<TestCluster>) -> Vec<Baseline> {
    let mut growth = Growth { runner, seen: Seen::default(), tried: Vec::new(), trials_left: MAX_TRIALS };
    let mut waiting: VecDeque<_> = seeds.into_iter().map(|seed| (seed, None)).collect();
    let mut grown = Vec::new();
    while let Some((cluster, edited)) = waiting.pop_front() {
        let Some(start) = growth.run(cluster, edited).filter(|start| growth.seen.lacks_some_of(&start.progress)) else {
            continue;
        };
        let (end, trade_offs) = growth.extend(start);
        for trade_off in trade_offs {
            let changed = trade_off.apply(&end.baseline.trial.cluster, runner.actual);
            waiting.extend(changed.map(|changed| (changed.cluster, Some(trade_off.field()))));
        }
        grown.push(end);
    }
    grown.sort_by_key(|step| step.progress.rank());
    grown.into_iter().map(|step| step.baseline).collect()
}

struct Growth<'a> {
    runner: &'a ProbeRunner<'a>,
    seen: Seen,
    tried: Vec<Hint>,
    trials_left: usize,
}

/// A cluster on the way.
struct Step {
    baseline: Baseline,
    progress: Progress,
    /// The field whose edit led here.
    edited: Option<ObjectField>,
}

impl Growth<'_> {
    fn run(&mut self, cluster: TestCluster, edited: Option<ObjectField>) -> Option<Step> {
        self.trials_left = self.trials_left.checked_sub(1)?;
        let baseline = Baseline::of(self.runner.run(cluster));
        Some(Step { progress: Progress::of(&baseline), baseline, edited })
    }

    /// Applies each edit that reaches a new branch and loses none. Returns those that trade one branch for another.
    fn extend(&mut self, mut current: Step) -> (Step, Vec<ClusterEdit>) {
        let mut trade_offs = Vec::new();
        loop {
            self.seen.add(&current.progress);
            match self.next_gain(&current, &mut trade_offs) {
                Some(next) => current = next,
                None => return (current, trade_offs),
            }
        }
    }

    fn next_gain(&mut self, current: &Step, trade_offs: &mut Vec<ClusterEdit>) -> Option<Step> {
        let Step { baseline, edited, progress } = current;
        let supplies = supply::edits(baseline, self.runner).into_iter().map(Hint::from);
        for hint in supplies.chain(hints::hints(baseline, edited.as_ref(), self.runner)) {
            if self.tried.contains(&hint) {
                continue;
            }
            let edit = hint.edit.clone();
            let Some(changed) = edit.apply(&baseline.trial.cluster, self.runner.actual) else { continue };
            self.tried.push(hint);
            let next = self.run(changed.cluster, Some(edit.field()))?;
            if !self.seen.lacks_some_of(&next.progress) {
                continue;
            }
            // A template that looks for a certain name mostly does so to leave that object out.
            if next.progress.builds_on(progress) && !edit.field().is_name() {
                return Some(next);
            }
            trade_offs.push(edit);
        }
        None
    }
}
