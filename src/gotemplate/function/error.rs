//! Why a function failed.

use crate::limits::Exceeded;

/// What a function returns in place of Go's `error` or panic. The executor adds `error calling NAME: `.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CallError {
    /// The template asked to fail, as with `fail` or `required`.
    #[error("{0}")]
    Failed(String),
    #[error(transparent)]
    Exceeded(#[from] Exceeded),
    #[error("{0}")]
    Other(String),
}

impl CallError {
    pub fn other(message: impl ToString) -> Self {
        Self::Other(message.to_string())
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
