//! `invalid-input`: a part of the input that cannot be judged at all.

use crate::lint::{Check, Claim, Context, Finding, Rule};
use crate::operator::Fault;
use crate::source::Severity;

pub const RULE: Rule = Rule {
    id: "invalid-input",
    severity: Severity::Error,
    text: include_str!("invalid_input.md"),
    checks: &[Check::Failure(claim), Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn claim(fault: Fault, context: &Context) -> Option<Claim> {
    (fault.failure.prevents_an_answer() && !context.is_synthetic()).then_some(Claim::Certain)
}

fn check(context: &Context) -> Vec<Finding> {
    let project = context.project;
    let mut errors = project.errors.clone();
    if errors.is_empty() && project.chart_failures.is_empty() {
        errors.extend(project.nothing_to_reconcile());
    }
    errors.into_iter().map(|error| RULE.finding(error)).collect()
}
