//! `render-failed`: a template or a chart that stopped with an error.

use super::placeholder;
use crate::gotemplate::ExecErrorKind;
use crate::lint::{Check, Claim, Context, Finding, Rule};
use crate::operator::{Failure, Fault};
use crate::source::Severity;

pub const RULE: Rule = Rule {
    id: "render-failed",
    severity: Severity::Error,
    text: include_str!("render_failed.md"),
    checks: &[Check::Failure(claim), Check::Outcome(check)],
    supersedes: &["optional-key", "parent-blast-radius"],
    ..Rule::DEFAULTS
};

fn claim(fault: Fault, context: &Context) -> Option<Claim> {
    match fault.failure {
        Failure::Execution(error) if matches!(error.kind, ExecErrorKind::MissingKey { .. }) => None,
        // Only a run that must render the chart for the snapshot is incomplete without it.
        failure if failure.prevents_an_answer() => {
            context.is_synthetic().then_some(Claim::Uncertain("what the chart renders is not checked"))
        }
        Failure::Chart(error) if error.is_in_output() => None,
        Failure::Execution(_) | Failure::Chart(_) => Some(placeholder::claim_on_render(fault.instance)),
        _ => None,
    }
}

fn check(context: &Context) -> Vec<Finding> {
    let errors = context.project.charts.iter().filter_map(|chart| chart.manifests.as_ref().err());
    let of_charts = errors.filter(|error| !error.is_missing_dependency() && !error.is_in_output());
    of_charts.map(|error| RULE.finding(error.to_diagnostic())).collect()
}
