//! `never-settles`: instances that keep changing what they read.

use crate::lint::{Check, Claim, Context, Rule};
use crate::operator::{Failure, Fault, Unsettled};
use crate::source::Severity;

pub const RULE: Rule = Rule {
    id: "never-settles",
    severity: Severity::Error,
    text: include_str!("never_settles.md"),
    checks: &[Check::Failure(claim)],
    ..Rule::DEFAULTS
};

fn claim(fault: Fault, _: &Context) -> Option<Claim> {
    matches!(fault.failure, Failure::Unsettled(Unsettled::Limit(_))).then_some(Claim::Certain)
}
