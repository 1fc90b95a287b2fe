//! Tries fixes, to learn which mend their finding and which are safe.
//!
//! Trying one at a time would cost a lint for each finding. So all are tried together, and what then goes wrong is
//! traced back to the fix at that place. Only where it cannot be is a batch split.

mod counterexample;
mod harm;
mod moves;
mod places;
mod trial;
mod verdict;

use std::collections::BTreeMap;

use super::batch::{Attempt, batches};
use super::propose::Candidate;
use super::workspace::Workspace;
use crate::grouping::grouped;
use crate::lint::Analysis;
use crate::source::{Applicability, Diagnostic};
use trial::{Before, FixTrial};
use verdict::{Verdict, may_fail, stops};

/// So many renders of the whole input bound the cost of a proof, whatever the number of findings.
const MAX_TRIALS: usize = 64;

#[derive(Default)]
pub struct Proved {
    pub fixes: Vec<Attempt>,
    /// How many findings were left without a verdict when the trials ran out.
    pub untried: usize,
}

impl Proved {
    pub fn extend(&mut self, other: Self) {
        self.fixes.extend(other.fixes);
        self.untried += other.untried;
    }
}

pub struct Prover<'w, 'a> {
    workspace: &'w Workspace<'a>,
    before: Before<'w>,
    /// The latest batch in which all went well, which need not be tried again to be applied.
    sound: Option<(Vec<Attempt>, FixTrial<'a>)>,
}

impl<'w, 'a> Prover<'w, 'a> {
    /// `analysis` is that of `workspace`.
    pub fn new(workspace: &'w Workspace<'a>, analysis: &'w Analysis) -> Self {
        Self { workspace, before: Before::new(analysis), sound: None }
    }

    /// Takes the first alternative of each candidate that is safe, or else the first that works.
    pub fn prove(&mut self, candidates: Vec<Candidate>) -> Proved {
        let mut open: BTreeMap<_, _> =
            candidates.into_iter().map(|candidate| (candidate.finding, candidate.alternatives.into_iter())).collect();
        let mut fixes = BTreeMap::new();
        let mut queue: Vec<Vec<Attempt>> = Vec::new();
        for _ in 0..MAX_TRIALS {
            if queue.is_empty() {
                open.retain(|_, alternatives| alternatives.len() > 0);
                let next = open.iter_mut().filter_map(|(&finding, rest)| Some(Attempt { finding, fix: rest.next()? }));
                // Less is asked of unsafe fixes and of strict calls, so they are tried apart.
                let kind = |attempt: &Attempt| (attempt.fix.applicability, may_fail(self.before.finding(attempt)));
                let alike = grouped(next.map(|attempt| (kind(&attempt), attempt)));
                queue.extend(alike.into_iter().flat_map(batches).rev());
            }
            let Some(batch) = queue.pop() else { break };
            let (size, mut undecided) = (batch.len(), Vec::new());
            for (verdict, mut attempt) in self.judge(&batch).into_iter().zip(batch) {
                match verdict {
                    None => undecided.push(attempt),
                    Some(Verdict::Fails) => {}
                    Some(Verdict::Changes) => {
                        attempt.fix.applicability = Applicability::Unsafe;
                        // The later alternatives for an absent key guard more, and render the same.
                        if stops(self.before.finding(&attempt)) {
                            open.remove(&attempt.finding);
                        }
                        fixes.entry(attempt.finding).or_insert(attempt);
                    }
                    Some(Verdict::Works) => {
                        open.remove(&attempt.finding);
                        fixes.insert(attempt.finding, attempt);
                    }
                }
            }
            match undecided.len() {
                0 => {}
                left if left < size => queue.push(undecided),
                _ => queue.extend(self.split(undecided)),
            }
        }
        let queued = queue.iter().flatten().map(|attempt| attempt.finding);
        let waiting = open.iter().filter(|(_, alternatives)| alternatives.len() > 0).map(|(&finding, _)| finding);
        let untried = grouped(queued.chain(waiting).filter(|it| !fixes.contains_key(it)).map(|it| (it, ()))).len();
        Proved { fixes: fixes.into_values().collect(), untried }
    }

    /// Makes as many of these proved fixes as can be made together, and at least one.
    pub fn combine(self, fixes: Vec<Attempt>) -> Result<(Vec<Attempt>, FixTrial<'a>), Diagnostic> {
        let mut batch = batches(fixes).into_iter().next().unwrap_or_default();
        if let Some(sound) = self.sound.filter(|(tried, _)| *tried == batch) {
            return Ok(sound);
        }
        // Fixes that were proved apart may still not go together.
        loop {
            let mut trial = FixTrial::of(self.workspace, &batch)?;
            if batch.len() == 1 || trial.is_as_proved(&self.before, &batch) {
                return Ok((batch, trial));
            }
            batch.truncate(batch.len() / 2);
        }
    }

    fn judge(&mut self, batch: &[Attempt]) -> Vec<Option<Verdict>> {
        let Ok(mut trial) = FixTrial::of(self.workspace, batch) else {
            return vec![(batch.len() == 1).then_some(Verdict::Fails); batch.len()];
        };
        let verdicts = trial.verdicts(&self.before, batch);
        if verdicts.iter().all(|verdict| *verdict == Some(Verdict::Works)) {
            self.sound = Some((batch.to_vec(), trial));
        }
        verdicts
    }

    /// By rule, as the fixes of one rule tend to fare alike, or else in halves.
    fn split(&self, mut batch: Vec<Attempt>) -> Vec<Vec<Attempt>> {
        let rule = |attempt: &Attempt| self.before.finding(attempt).rule;
        if batch.iter().any(|attempt| rule(attempt) != rule(&batch[0])) {
            return grouped(batch.into_iter().map(|attempt| (rule(&attempt), attempt)));
        }
        vec![batch.split_off(batch.len() / 2), batch]
    }
}
