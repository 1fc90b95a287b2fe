//! `fuzz`: running a case again and again, with generated objects added to its cluster.

mod generator;
mod odd_values;

use rayon::prelude::*;

use generator::Generator;
use odd_values::Random;

use super::node::{Node, Read};
use crate::lint::probe::cluster::TestCluster;
use crate::operator::Outcome;
use crate::source::{Diagnostic, Span};

const DEFAULT_RUNS: usize = 100;

/// More runs than this are a mistake, and would take hours.
const MAX_RUNS: usize = 1_000_000;

pub(super) struct Fuzz {
    pub span: Span,
    pub seed: usize,
    runs: usize,
}

/// The first run that fails.
pub(super) struct FailingRun<'a> {
    /// Counted from 1.
    pub number: usize,
    pub objects: TestCluster,
    generator: Generator<'a>,
}

impl Fuzz {
    pub fn read(node: &Node) -> Read<Self> {
        node.allow(&[&["runs", "seed"]])?;
        let read_runs = |runs: &Node| match runs.count()? {
            count @ 1..=MAX_RUNS => Ok(count),
            _ => Err(runs.error(format!("`runs` must be from 1 to {MAX_RUNS}"))),
        };
        Ok(Self {
            span: node.key_span(),
            seed: node.optional("seed", Node::count)?.unwrap_or_default(),
            runs: node.optional("runs", read_runs)?.unwrap_or(DEFAULT_RUNS),
        })
    }

    /// `outcome` is the case's own. The error says that there is nothing to generate.
    pub fn find_failure<'a>(
        &self,
        outcome: &'a Outcome,
        fails: impl Fn(&TestCluster) -> bool + Sync,
    ) -> Result<Option<FailingRun<'a>>, Diagnostic> {
        let generator = Generator::of(outcome).ok_or_else(|| {
            Diagnostic::error("`fuzz` has nothing to generate: no instance of this case lists a kind")
                .at(&self.span)
                .help("remove it, or any `parameters` that replace the lists; a `matrix` can vary one named object")
        })?;
        let runs = (1..self.runs + 1).into_par_iter().by_exponential_blocks();
        let generated = runs.map(|number| (number, generator.generate(&mut Random::new(self.seed, number))));
        let failing = generated.find_first(|(_, objects)| fails(objects));
        Ok(failing.map(|(number, objects)| FailingRun { number, objects, generator }))
    }
}

impl FailingRun<'_> {
    /// The least of its objects with which the case `still_fails`.
    pub fn minimized(&self, still_fails: impl Fn(&TestCluster) -> bool) -> TestCluster {
        self.generator.minimized(self.objects.clone(), still_fails)
    }
}
