//! `unresolved-placeholder`: a `${NAME}` that stands for nothing.

use crate::lint::{Check, Context, Finding, Rule};
use crate::source::Severity;

pub const RULE: Rule = Rule {
    id: "unresolved-placeholder",
    severity: Severity::Warning,
    text: include_str!("unresolved_placeholder.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    context.outcome.unresolved_names().into_iter().map(|warning| RULE.finding(warning)).collect()
}
