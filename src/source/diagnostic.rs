//! What is said to a person about one problem. Only `report` turns it into text.

use super::Span;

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
    pub help: Vec<String>,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        let (related, is_brief, notes, help) = Default::default();
        Self(Box::new(Details {
            severity,
            code: None,
            message: message.into(),
            primary: None,
            related,
            is_brief,
            notes,
            help,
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

    #[must_use]
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.0.help.push(text.into());
        self
    }

    /// Adds "did you mean" when there is a suggestion, as from [`super::nearest`].
    #[must_use]
    pub fn suggest(self, nearest: Option<impl std::fmt::Display>) -> Self {
        match nearest {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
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
