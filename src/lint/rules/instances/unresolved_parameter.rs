//! `unresolved-parameter`: a read that finds nothing.

use crate::lint::{Check, Rule};
use crate::source::Severity;

pub(in crate::lint) const RULE: Rule = Rule {
    id: "unresolved-parameter",
    severity: Severity::Error,
    text: include_str!("unresolved_parameter.md"),
    check: Check::Always(|subject| subject.failures(&RULE)),
};
