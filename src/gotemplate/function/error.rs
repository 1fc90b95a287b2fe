//! Why a function failed.

use crate::gotemplate::{ExecError, ParseError};
use crate::limits::Exceeded;

/// What a function returns in place of Go's `error` or panic. The executor adds `error calling NAME: `.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CallError {
    /// The template asked to fail, as with `fail` or `required`.
    #[error("{0}")]
    Failed(String),
    #[error(transparent)]
    Exceeded(#[from] Exceeded),
    /// A template that the function parsed or ran failed. The executor reports that failure, with this call as a caller.
    #[error(transparent)]
    Nested(#[from] ExecError),
    /// The function was asked to run a template that does not exist.
    #[error("{}", .0.message)]
    NoTemplate(Box<NoTemplate>),
    #[error("{0}")]
    Other(String),
}

#[derive(Clone, Debug)]
pub struct NoTemplate {
    pub message: String,
    pub nearest: Option<String>,
}

impl CallError {
    pub fn other(message: impl ToString) -> Self {
        Self::Other(message.to_string())
    }

    /// The same error with `prefix: ` before its message, as Go wraps one with `%w`.
    #[must_use]
    pub fn prefixed(self, prefix: impl std::fmt::Display) -> Self {
        match self {
            Self::Failed(message) => Self::Failed(format!("{prefix}: {message}")),
            Self::Other(message) => Self::Other(format!("{prefix}: {message}")),
            Self::Nested(error) => Self::Nested(error.prefixed(format!("{prefix}: "))),
            Self::Exceeded(_) | Self::NoTemplate(_) => self,
        }
    }

    /// Go's panic on the use of a nil pointer.
    pub fn nil_pointer() -> Self {
        Self::other("runtime error: invalid memory address or nil pointer dereference")
    }
}

impl From<String> for CallError {
    fn from(message: String) -> Self {
        Self::Other(message)
    }
}

impl From<&str> for CallError {
    fn from(message: &str) -> Self {
        Self::other(message)
    }
}

impl From<ParseError> for CallError {
    fn from(error: ParseError) -> Self {
        Self::Nested(error.into())
    }
}
