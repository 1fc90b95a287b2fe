//! `invalid-yaml`: rendered text that is not YAML, or not an object.

use super::placeholder;
use crate::lint::{Check, Claim, Context, Finding, Rule};
use crate::operator::{Failure, Fault};
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "invalid-yaml",
    severity: Severity::Error,
    text: include_str!("invalid_yaml.md"),
    checks: &[Check::Failure(claim), Check::Outcome(check)],
    supersedes: &["unquoted-value"],
    ..Rule::DEFAULTS
};

fn claim(fault: Fault, _: &Context) -> Option<Claim> {
    match fault.failure {
        Failure::Document { .. } => Some(Claim::Certain),
        Failure::Yaml(_) => Some(placeholder::claim_on_render(fault.instance)),
        Failure::Chart(error) if error.is_in_output() => Some(placeholder::claim_on_render(fault.instance)),
        _ => None,
    }
}

fn check(context: &Context) -> Vec<Finding> {
    let errors = context.project.charts.iter().filter_map(|chart| chart.manifests.as_ref().err());
    let unrendered: Vec<_> = errors.filter(|error| !error.is_in_output()).map(|error| error.to_diagnostic()).collect();
    // A chart that does not render is `render-failed`. Its other failures are in what it printed.
    let is_in_output = |failure: &&Diagnostic| unrendered.iter().all(|other| other.span() != failure.span());
    context.project.chart_failures.iter().filter(is_in_output).map(|failure| RULE.finding(failure.clone())).collect()
}
