//! `invalid-input`: a part of the input that cannot be judged at all.

use std::sync::Arc;

use crate::lint::{Check, Finding, Rule, Subject, allowance, rule_named};
use crate::source::{Diagnostic, Severity, Source};

pub(in crate::lint) const RULE: Rule = Rule {
    id: "invalid-input",
    severity: Severity::Error,
    text: include_str!("invalid_input.md"),
    check: Check::Always(check),
};

pub(in crate::lint) fn check(subject: &Subject) -> Vec<Finding> {
    let project = subject.project;
    let mut errors = project.errors.clone();
    if errors.is_empty() && project.chart_failures.is_empty() {
        errors.extend(project.nothing_to_reconcile());
    }
    errors.extend(project.sources.iter().filter(|source| !is_prose(source)).flat_map(unknown_rules));
    errors.into_iter().map(|error| Finding::new(&RULE, error)).chain(subject.failures(&RULE)).collect()
}

fn unknown_rules(source: &Arc<Source>) -> Vec<Diagnostic> {
    allowance::named_in(&source.whole()).filter_map(|id| Some(rule_named(id.text()).err()?.at(&id))).collect()
}

/// A chart's README may well explain the comments that allow a finding.
fn is_prose(source: &Source) -> bool {
    source.name().ends_with(".md")
}
