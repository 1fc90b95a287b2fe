//! What is said to a person about one problem. Only `report` turns it into text.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::{Fix, Help, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// A span and what to say beside it, which may be nothing.
#[derive(Clone, Debug)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

/// What a problem is, as data, so that a later stage can recognise it without reading its message. Each stage uses
/// types of its own: any that can be compared will do.
pub trait Cause: Any + fmt::Debug + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + fmt::Debug + PartialEq + Send + Sync> Cause for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// A problem: what is wrong, where, what follows from it, and what to write instead.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

/// The parts of a [`Diagnostic`], boxed so that a `Result` which holds one stays small.
#[derive(Clone, Debug)]
pub struct Details {
    pub severity: Severity,
    /// The id of the lint rule, where one applies.
    pub code: Option<&'static str>,
    pub message: String,
    /// The place to edit, already followed back to its file.
    pub primary: Option<Label>,
    /// Other places worth seeing. They are shown as given, so they may lie in rendered text.
    pub related: Vec<Label>,
    /// Whether naming the place is enough, so that a terminal need not show its lines.
    pub is_brief: bool,
    pub notes: Vec<String>,
    pub help: Vec<Help>,
    cause: Option<Arc<dyn Cause>>,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity,
            code: None,
            message: message.into(),
            primary: None,
            related: Vec::new(),
            is_brief: false,
            notes: Vec::new(),
            help: Vec::new(),
            cause: None,
        }))
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    /// Points at the place in a file that `span` came from.
    #[must_use]
    pub fn at(self, span: &Span) -> Self {
        self.labelled(span, "")
    }

    /// As [`Self::at`], with a few words beside the place.
    #[must_use]
    pub fn labelled(mut self, span: &Span, text: impl Into<String>) -> Self {
        self.primary = Some(Label { span: span.in_file(), text: text.into() });
        self
    }

    #[must_use]
    pub fn related(mut self, span: Span, text: impl Into<String>) -> Self {
        self.0.related.push(Label { span, text: text.into() });
        self
    }

    #[must_use]
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Adds a line of advice, or a [`Fix`].
    #[must_use]
    pub fn help(mut self, help: impl Into<Help>) -> Self {
        self.0.help.push(help.into());
        self
    }

    /// Adds "did you mean" when there is a suggestion.
    #[must_use]
    pub fn suggest(self, nearest: Option<impl fmt::Display>) -> Self {
        match nearest {
            Some(name) => self.help(Help::Suggestion(name.to_string())),
            None => self,
        }
    }

    #[must_use]
    pub fn caused_by(mut self, cause: impl Cause) -> Self {
        self.0.cause = Some(Arc::new(cause));
        self
    }

    /// The cause, if it is a `T`.
    pub fn cause<T: Cause>(&self) -> Option<&T> {
        let cause: &dyn Any = self.0.cause.as_deref()?;
        cause.downcast_ref()
    }

    /// Whether both have a cause, and it is the same. Their words and places may differ.
    pub fn has_same_cause(&self, other: &Self) -> bool {
        match (self.0.cause.as_deref(), other.0.cause.as_deref()) {
            (Some(mine), Some(theirs)) => mine.equals(theirs),
            _ => false,
        }
    }

    pub fn fix(&self) -> Option<&Fix> {
        self.0.help.iter().find_map(|help| match help {
            Help::Fix(fix) => Some(fix),
            _ => None,
        })
    }

    pub fn span(&self) -> Option<&Span> {
        self.primary.as_ref().map(|label| &label.span)
    }
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    use super::Diagnostic;

    #[derive(Debug, PartialEq)]
    struct Missing(&'static str);

    #[test]
    fn a_cause_is_recognised_whatever_the_message() {
        let first = Diagnostic::error("no a").caused_by(Missing("a"));
        assert_eq!(first.cause(), Some(&Missing("a")));
        assert_eq!(first.cause::<String>(), None);
        assert!(first.has_same_cause(&Diagnostic::warning("a is missing").caused_by(Missing("a"))));
        assert!(!first.has_same_cause(&Diagnostic::error("no a").caused_by(Missing("b"))));
        assert!(!first.has_same_cause(&Diagnostic::error("no a")));
    }
}
