//! `render-failed`: a template or a chart that stopped with an error.

use crate::lint::{Check, Finding, Rule, Subject};
use crate::source::Severity;

pub(in crate::lint) const RULE: Rule = Rule {
    id: "render-failed",
    severity: Severity::Error,
    text: include_str!("render_failed.md"),
    check: Check::Always(check),
};

fn check(subject: &Subject) -> Vec<Finding> {
    let errors = subject.project.charts.iter().filter_map(|chart| chart.manifests.as_ref().err());
    let of_charts = errors.filter(|error| !error.is_missing_dependency() && !error.is_in_output());
    of_charts.map(|error| Finding::new(&RULE, error.to_diagnostic())).chain(subject.failures(&RULE)).collect()
}
