//! `invalid-yaml`: rendered text that is not YAML, or not an object.

use crate::lint::{Check, Finding, Rule, Subject};
use crate::source::{Diagnostic, Severity};

pub(in crate::lint) const RULE: Rule = Rule {
    id: "invalid-yaml",
    severity: Severity::Error,
    text: include_str!("invalid_yaml.md"),
    check: Check::Always(check),
};

fn check(subject: &Subject) -> Vec<Finding> {
    let project = subject.project;
    let errors = project.charts.iter().filter_map(|chart| chart.manifests.as_ref().err());
    let unrendered: Vec<_> = errors.filter(|error| !error.is_in_output()).map(|error| error.to_diagnostic()).collect();
    let is_in_output = |failure: &&Diagnostic| unrendered.iter().all(|other| other.message != failure.message);
    let of_charts = project.chart_failures.iter().filter(is_in_output);
    of_charts.map(|failure| Finding::new(&RULE, failure.clone())).chain(subject.failures(&RULE)).collect()
}
