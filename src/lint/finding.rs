//! What a rule reports.

use super::defect::Defect;
use super::rules::input::invalid_input;
use crate::cluster::ObjectId;
use crate::source::{Diagnostic, Severity};
use crate::value::Value;

/// One cause, at the line that a person would edit.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The id of the rule.
    pub rule: &'static str,
    pub diagnostic: Diagnostic,
    pub counterexample: Option<Counterexample>,
    /// False for what cannot be judged offline, which stays a note at every level.
    pub is_certain: bool,
}

/// The cluster on which a probe saw the fault.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub object: ObjectId,
    /// What was done to the object, as a phrase.
    pub change: String,
    /// Complete and minimal, without the data of any Secret.
    pub snapshot: Vec<Value>,
}

impl Finding {
    /// The name of its file, and its line.
    pub fn line(&self) -> Option<(String, usize)> {
        self.diagnostic.span().map(|span| (span.source().name().to_owned(), span.line()))
    }

    pub fn is_about_unread_input(&self) -> bool {
        self.rule == invalid_input::RULE.id
    }

    pub fn defect(&self) -> Option<&Defect> {
        self.diagnostic.cause()
    }

    /// No level and no comment makes up for an input that was not read.
    pub fn can_be_allowed(&self) -> bool {
        self.rule != invalid_input::RULE.id
    }

    /// Whether it is of a kind that can have a fix. Only [`super::fix`] can tell whether it has one.
    pub fn may_have_fix(&self) -> bool {
        let is_mendable = |defect: &Defect| {
            defect.span().is_some()
                || matches!(defect, Defect::NotKept(_) | Defect::MissingGrant(_) | Defect::SyncOff(_))
        };
        let is_editable = self.diagnostic.span().is_some_and(|span| span.source().id().is_some());
        self.is_certain && is_editable && self.defect().is_some_and(is_mendable)
    }

    #[must_use]
    pub fn proved_by(self, counterexample: Counterexample) -> Self {
        Self { counterexample: Some(counterexample), ..self }
    }

    /// Lowers the severity to `severity`, if it is higher.
    #[must_use]
    pub fn at_most(mut self, severity: Severity) -> Self {
        self.diagnostic.severity = self.diagnostic.severity.max(severity);
        self
    }

    /// Makes it a note about something that cannot be judged offline.
    #[must_use]
    pub fn uncertain(self) -> Self {
        Self { is_certain: false, ..self.at_most(Severity::Note) }
    }
}
