//! What a run of suites found. It holds secrets, which `report` masks.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use super::coverage::Coverage;
use super::failure::CaseFailure;
use super::golden::GoldenFile;
use super::mutation::Mutation;
use crate::source::{Diagnostic, Span};
use crate::value::{Str, Value};

pub struct Results {
    pub suites: Vec<SuiteResult>,
    /// How many cases the filter left out.
    pub filtered_out: usize,
    /// Warnings about the inputs, and about the parts of them that no case seems to test.
    pub notices: Vec<Diagnostic>,
    pub coverage: Option<Coverage>,
    /// `None` too where a case does not pass.
    pub mutation: Option<Mutation>,
    /// The goldens that an update changes.
    pub goldens: Vec<GoldenFile>,
}

pub struct SuiteResult {
    pub name: String,
    pub file: PathBuf,
    pub cases: Vec<CaseResult>,
}

pub struct CaseResult {
    pub name: String,
    pub span: Span,
    pub duration: Duration,
    pub failures: Vec<CaseFailure>,
    /// Why it could not run.
    pub errors: Vec<Diagnostic>,
    pub counterexample: Option<Counterexample>,
    /// The texts to hide in what is said about it.
    pub secrets: BTreeSet<Str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
    CannotRun,
}

/// The generated objects with which a case fails.
pub struct Counterexample {
    pub seed: usize,
    /// Counted from 1.
    pub run: usize,
    /// The `snapshot`, and any `mayFail`, of a case that fails in the same way.
    pub keys: Value,
}

impl Results {
    pub fn cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.suites.iter().flat_map(|suite| &suite.cases)
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.cases().filter(|case| case.verdict() == verdict).count()
    }
}

impl CaseResult {
    pub(super) fn new(name: String, span: Span) -> Self {
        let (duration, failures, errors, secrets) = Default::default();
        Self { name, span, duration, failures, errors, counterexample: None, secrets }
    }

    /// Its errors, then its failures.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.errors.iter().chain(self.failures.iter().map(|failure| &failure.diagnostic))
    }

    pub const fn verdict(&self) -> Verdict {
        match (self.errors.is_empty(), self.failures.is_empty()) {
            (false, _) => Verdict::CannotRun,
            (true, false) => Verdict::Failed,
            (true, true) => Verdict::Passed,
        }
    }
}
