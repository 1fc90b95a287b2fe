//! `--mutate`: breaking the templates one small edit at a time, to find the edits that no case notices.

mod edits;
mod mutant;

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;

pub use mutant::Mutant;

use super::coverage::{CaseId, CountedTemplate, Share};
use crate::input::Loader;

pub struct Mutation {
    /// How many edits made a case fail.
    pub killed: usize,
    pub survivors: Vec<Mutant>,
}

/// What a case, or all those that were tried, made of an edit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reaction {
    Passes,
    Fails,
    DoesNotParse,
}

/// How a case ran without an edit.
pub(super) struct CaseProfile {
    pub duration: Duration,
    /// Its generated objects may reach lines that its coverage does not show.
    pub is_fuzzed: bool,
}

impl Mutation {
    /// `on_progress` is told how many of how many are done.
    pub(super) fn measure(
        templates: &[CountedTemplate],
        profiles: &[CaseProfile],
        loader: &Loader,
        run_case: impl Fn(CaseId, &Loader) -> Reaction + Sync,
        on_progress: impl Fn(usize, usize) + Sync,
    ) -> Self {
        let kills: Vec<_> = profiles.iter().map(|_| AtomicU32::new(0)).collect();
        let try_mutant = |mutant: &Mutant| {
            let loader = loader.reading(mutant.laid_over(loader.files())?);
            let may_notice = |case: &CaseId| mutant.covering_cases.contains(case) || profiles[*case].is_fuzzed;
            let mut cases: Vec<_> = mutant.cases.iter().copied().filter(may_notice).collect();
            if cases.is_empty() {
                // One still has to show whether the edit parses.
                cases.extend(mutant.cases.first());
            }
            // Quick cases that have noticed other edits go first. The order decides only how soon the answer comes.
            cases.sort_by_cached_key(|&case| profiles[case].duration / (1 + kills[case].load(Relaxed)));
            let mut reactions = cases.into_iter().map(|case| (case, run_case(case, &loader)));
            let Some((case, reaction)) = reactions.find(|(_, reaction)| *reaction != Reaction::Passes) else {
                return Some(Reaction::Passes);
            };
            kills[case].fetch_add(1, Relaxed);
            Some(reaction)
        };
        let mutants = Mutant::all(templates);
        let done = AtomicUsize::new(0);
        let reactions = mutants.par_iter().with_max_len(1).map(try_mutant);
        let reactions: Vec<_> =
            reactions.inspect(|_| on_progress(done.fetch_add(1, Relaxed) + 1, mutants.len())).collect();

        let killed = reactions.iter().filter(|reaction| **reaction == Some(Reaction::Fails)).count();
        let survivors = mutants.into_iter().zip(reactions).filter(|(_, reaction)| *reaction == Some(Reaction::Passes));
        Self { killed, survivors: survivors.map(|(mutant, _)| mutant).collect() }
    }

    /// The edits that were noticed, of all that were counted.
    pub const fn score(&self) -> Share {
        Share { covered: self.killed, total: self.killed + self.survivors.len() }
    }
}
