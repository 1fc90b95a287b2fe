//! `unknown-function`: a call of a function that the operator lacks.

use super::template_syntax::parse_errors;
use crate::lint::{Check, Rule};
use crate::source::Severity;

pub(in crate::lint) const RULE: Rule = Rule {
    id: "unknown-function",
    severity: Severity::Error,
    text: include_str!("unknown_function.md"),
    check: Check::Always(|subject| parse_errors(subject, &RULE)),
};
