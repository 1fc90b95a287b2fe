//! What to do about a problem: advice, a name that was probably meant, or edits that mend it.

use std::fmt;

use super::Span;

/// One `help:` line of a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Help {
    Text(String),
    /// A known name that is close to the one written.
    Suggestion(String),
    Fix(Fix),
}

impl fmt::Display for Help {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Suggestion(name) => write!(f, "did you mean `{name}`?"),
            Self::Fix(fix) => f.write_str(&fix.description),
        }
    }
}

impl<T: Into<String>> From<T> for Help {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

impl From<Fix> for Help {
    fn from(fix: Fix) -> Self {
        Self::Fix(fix)
    }
}

/// Edits that mend a problem. They are made together or not at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// The advice in words, for a person who makes the change by hand.
    pub description: String,
    pub applicability: Applicability,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Applicability {
    /// Everything that renders today renders the same afterwards.
    Safe,
    /// It may change what is rendered, or grant more.
    Unsafe,
}

impl Applicability {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Unsafe => "unsafe",
        }
    }
}

/// New text for some bytes of a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    span: Span,
    text: String,
}

impl Edit {
    /// Replaces the text of `span`, or inserts at an empty one. `None` where [`Span::exact_in_file`] finds no place.
    pub fn new(span: &Span, text: impl Into<String>) -> Option<Self> {
        Some(Self { span: span.exact_in_file()?, text: text.into() })
    }

    /// Always in a file.
    pub const fn span(&self) -> &Span {
        &self.span
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
