//! `unknown-field`: a field that the object's schema does not declare.

use super::invalid_object::remarks;
use crate::lint::{Check, Finding, Rule, Subject};
use crate::source::Severity;

pub(in crate::lint) const RULE: Rule = Rule {
    id: "unknown-field",
    severity: Severity::Error,
    text: include_str!("unknown_field.md"),
    check: Check::Always(check),
};

fn check(subject: &Subject) -> Vec<Finding> {
    [subject.failures(&RULE), remarks(subject, &RULE)].concat()
}
