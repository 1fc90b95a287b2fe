//! `unresolved-parameter`: a read that finds nothing.

use crate::lint::{Check, Claim, Context, Rule};
use crate::operator::{Failure, Fault, ParameterFault};
use crate::source::Severity;

pub const RULE: Rule = Rule {
    id: "unresolved-parameter",
    severity: Severity::Error,
    text: include_str!("unresolved_parameter.md"),
    checks: &[Check::Failure(claim)],
    ..Rule::DEFAULTS
};

fn claim(fault: Fault, context: &Context) -> Option<Claim> {
    match fault.failure {
        Failure::ServiceAccountNotFound(_) => Some(Claim::Certain),
        Failure::Parameter { fault: ParameterFault::Read(read), .. }
        | Failure::Reference { fault: ParameterFault::Read(read), .. } => Some(match read.missing() {
            Some(_) if !context.has_snapshot() => Claim::Silent,
            Some(_) if !context.project.errors.is_empty() => {
                Claim::Uncertain("it may be in a part of the input that did not load")
            }
            _ => Claim::Certain,
        }),
        _ => None,
    }
}
