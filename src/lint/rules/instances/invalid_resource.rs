//! `invalid-resource`: a Template or an instance that the API server or the operator rejects.

use super::invalid_object::remarks;
use crate::lint::{Check, Finding, Rule, Subject};
use crate::operator::Failure;
use crate::source::{Severity, Span};

pub(in crate::lint) const RULE: Rule = Rule {
    id: "invalid-resource",
    severity: Severity::Error,
    text: include_str!("invalid_resource.md"),
    check: Check::Always(check),
};

fn check(subject: &Subject) -> Vec<Finding> {
    let outcome = subject.outcome;
    let mut diagnostics: Vec<_> = outcome.refusals().iter().filter_map(Failure::explain_refusal).collect();
    let invalid = outcome.invalid_definitions().iter();
    diagnostics
        .extend(invalid.filter(|invalid| invalid.span().is_none_or(|at| !fails_an_instance(at, subject))).cloned());
    let written = diagnostics.into_iter().map(|diagnostic| Finding::new(&RULE, diagnostic));
    written.chain(subject.failures(&RULE)).chain(remarks(subject, &RULE)).collect()
}

/// The operator tries a Template with its defaults. Where an instance fails at the same line, that says more.
fn fails_an_instance(at: &Span, subject: &Subject) -> bool {
    subject.outcome.causes().iter().any(|cause| cause.first.span().in_file().enclosing_line() == at.enclosing_line())
}
