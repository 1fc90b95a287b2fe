//! `invalid-parameter`: a parameter that does not fit what the Template declares.

use crate::lint::{Check, Rule};
use crate::source::Severity;

pub(in crate::lint) const RULE: Rule = Rule {
    id: "invalid-parameter",
    severity: Severity::Error,
    text: include_str!("invalid_parameter.md"),
    check: Check::Always(|subject| subject.failures(&RULE)),
};
