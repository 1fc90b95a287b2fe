//! `never-settles`: instances that keep changing what they read.

use crate::lint::{Check, Rule};
use crate::source::Severity;

pub(in crate::lint) const RULE: Rule = Rule {
    id: "never-settles",
    severity: Severity::Error,
    text: include_str!("never_settles.md"),
    check: Check::Always(|subject| subject.failures(&RULE)),
};
