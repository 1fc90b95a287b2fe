//! `unknown-field`: a field that the object's schema does not declare.

use super::admission::{Topic, tolerated_problems};
use crate::lint::probe::Sample;
use crate::lint::{Check, Claim, Context, Finding, Rule};
use crate::operator::Fault;
use crate::source::Severity;

pub const RULE: Rule = Rule {
    id: "unknown-field",
    severity: Severity::Error,
    text: include_str!("unknown_field.md"),
    checks: &[Check::Failure(claim), Check::Outcome(check)],
    samples: &[Sample::Typical],
    ..Rule::DEFAULTS
};

fn claim(fault: Fault, _: &Context) -> Option<Claim> {
    Topic::UnknownField.claim(fault.failure)
}

fn check(context: &Context) -> Vec<Finding> {
    tolerated_problems(Topic::UnknownField, context, &RULE)
}
