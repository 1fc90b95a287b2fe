//! The part that every assertion has, whatever it checks.

use crate::source::{Diagnostic, Span};
use crate::suite::selector::Selector;

pub struct AssertionHead {
    /// The key that names the check.
    pub span: Span,
    /// That key's text.
    pub name: &'static str,
    pub selector: Selector,
    pub is_negated: bool,
}

impl AssertionHead {
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(&self.span)
    }
}
