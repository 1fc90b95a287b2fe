//! Growing scenes until the templates have shown what they read.
//!
//! Each trial suggests edits: an object for a read that found none, a key that was looked for, a value that a string
//! was compared with. An edit that takes a template somewhere new stays. Where it also closes a way that was open,
//! as an opt-out does, it starts a scene of its own.

mod hints;
mod progress;
mod supply;

use std::collections::VecDeque;

use super::edit::Edit;
use super::reading::Baseline;
use super::scene::{Field, TestCluster};
use super::stage::Stage;
use hints::Hint;
use progress::{Progress, Seen};

/// Growth ends after this many trials. What it has not reached by then shows in the reach.
const MAX_TRIALS: usize = 1_000;

/// The scenes worth probing: those with the fewest failures first, and of these the ones that reach the most.
pub(super) fn grow(stage: &Stage, seeds: Vec<TestCluster>) -> Vec<Baseline> {
    let mut growth = Growth { stage, seen: Seen::default(), tried: Vec::new(), trials_left: MAX_TRIALS };
    let mut waiting: VecDeque<_> = seeds.into_iter().map(|seed| (seed, None)).collect();
    let mut grown = Vec::new();
    while let Some((scene, edited)) = waiting.pop_front() {
        let Some(start) = growth.play(scene, edited).filter(|start| growth.seen.lacks_some_of(&start.progress)) else {
            continue;
        };
        let (end, detours) = growth.climb(start);
        for detour in detours {
            let changed = detour.apply(&end.baseline.trial.scene, stage);
            waiting.extend(changed.map(|changed| (changed.scene, Some(detour.field()))));
        }
        grown.push(end);
    }
    grown.sort_by_key(|step| step.progress.rank());
    grown.into_iter().map(|step| step.baseline).collect()
}

struct Growth<'a> {
    stage: &'a Stage<'a>,
    seen: Seen,
    tried: Vec<Hint>,
    trials_left: usize,
}

/// A scene on the way.
struct Step {
    baseline: Baseline,
    progress: Progress,
    /// The field whose edit led here.
    edited: Option<Field>,
}

impl Growth<'_> {
    fn play(&mut self, scene: TestCluster, edited: Option<Field>) -> Option<Step> {
        self.trials_left = self.trials_left.checked_sub(1)?;
        let baseline = Baseline::of(self.stage.play(scene));
        Some(Step { progress: Progress::of(&baseline), baseline, edited })
    }

    /// Keeps every edit that is pure gain. Also gives those that find something new at a price.
    fn climb(&mut self, mut current: Step) -> (Step, Vec<Edit>) {
        let mut detours = Vec::new();
        loop {
            self.seen.add(&current.progress);
            match self.next_gain(&current, &mut detours) {
                Some(next) => current = next,
                None => return (current, detours),
            }
        }
    }

    fn next_gain(&mut self, current: &Step, detours: &mut Vec<Edit>) -> Option<Step> {
        let Step { baseline, edited, progress } = current;
        let supplies = supply::edits(baseline, self.stage).into_iter().map(Hint::from);
        for hint in supplies.chain(hints::hints(baseline, edited.as_ref(), self.stage)) {
            if self.tried.contains(&hint) {
                continue;
            }
            let edit = hint.edit.clone();
            let Some(changed) = edit.apply(&baseline.trial.scene, self.stage) else { continue };
            self.tried.push(hint);
            let next = self.play(changed.scene, Some(edit.field()))?;
            if !self.seen.lacks_some_of(&next.progress) {
                continue;
            }
            // A template that looks for a certain name mostly does so to leave that object out.
            if next.progress.builds_on(progress) && !edit.field().is_name() {
                return Some(next);
            }
            detours.push(edit);
        }
        None
    }
}
