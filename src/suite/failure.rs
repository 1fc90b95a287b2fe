//! Why a case fails.

use crate::cluster::{Object, ObjectId};
use crate::compare::FieldChange;
use crate::source::{Diagnostic, Span};
use crate::value::{FieldPath, Value};

/// An assertion that does not hold, or something that went wrong and was not declared.
pub struct CaseFailure {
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

impl From<Diagnostic> for CaseFailure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, step: None, mismatches: Vec::new() }
    }
}

impl CaseFailure {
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
