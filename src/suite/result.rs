//! What a run of suites found. It holds secrets, which `report` masks.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use super::{Coverage, GoldenFile};
use crate::cluster::{Object, ObjectId};
use crate::compare::FieldChange;
use crate::source::{Diagnostic, Span};
use crate::value::{FieldPath, Str, Value};

pub struct Results {
    pub suites: Vec<SuiteResult>,
    /// How many cases the filter left out.
    pub filtered_out: usize,
    /// What is odd about the inputs, and what may mean that no case tests a part of them.
    pub notices: Vec<Diagnostic>,
    pub coverage: Option<Coverage>,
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
    pub failures: Vec<Failure>,
    /// Why it could not run.
    pub errors: Vec<Diagnostic>,
    /// The texts to hide in what is said about it.
    pub secrets: BTreeSet<Str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
    CannotRun,
}

/// An assertion that does not hold, or something that went wrong and was not declared.
pub struct Failure {
    pub diagnostic: Diagnostic,
    /// Counted from 1.
    pub step: Option<usize>,
    pub mismatches: Vec<Mismatch>,
}

/// What is wrong with one object.
pub struct Mismatch {
    pub object: ObjectId,
    /// Continues a sentence that starts with the object.
    pub problem: String,
    pub evidence: Evidence,
    /// The field that is wrong.
    pub written_at: Option<Span>,
}

pub enum Evidence {
    None,
    Found(Value),
    /// What was found in a decoded secret. Only strings have an origin, so this says it of the numbers too.
    FoundSecret(Value),
    /// From what was expected to what is there.
    Fields(Vec<FieldChange>),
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
        Self { name, span, duration, failures, errors, secrets }
    }

    pub const fn verdict(&self) -> Verdict {
        match (self.errors.is_empty(), self.failures.is_empty()) {
            (false, _) => Verdict::CannotRun,
            (true, false) => Verdict::Failed,
            (true, true) => Verdict::Passed,
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, step: None, mismatches: Vec::new() }
    }
}

impl Failure {
    /// Also points at the template line that wrote the first field that is wrong.
    pub(super) fn of(mut diagnostic: Diagnostic, mismatches: Vec<Mismatch>) -> Self {
        if let Some(span) = mismatches.iter().find_map(|mismatch| mismatch.written_at.as_ref()) {
            diagnostic = diagnostic.related(span.in_file().first_line(), "written here");
        }
        Self { diagnostic, step: None, mismatches }
    }
}

impl Mismatch {
    pub(super) fn new(object: &ObjectId, problem: impl Into<String>, evidence: Evidence) -> Self {
        Self { object: object.clone(), problem: problem.into(), evidence, written_at: None }
    }

    pub(super) fn at(self, object: &Object, path: &FieldPath) -> Self {
        let is_written = object.place().is_some_and(|place| place.locate(path).exact);
        Self { written_at: is_written.then(|| object.span_of(path)), ..self }
    }
}
