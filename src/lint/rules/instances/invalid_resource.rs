//! `invalid-resource`: a Template or an instance that the API server or the operator rejects.

use rustc_hash::FxHashSet;

use crate::lint::probe::Sample;
use crate::lint::rules::objects::admission::{Topic, tolerated_problems};
use crate::lint::{Check, Claim, Context, Finding, Rule};
use crate::operator::Fault;
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "invalid-resource",
    severity: Severity::Error,
    text: include_str!("invalid_resource.md"),
    checks: &[Check::Failure(claim), Check::Outcome(check)],
    supersedes: &["output-unresolved", "optional-key", "parent-blast-radius", "unquoted-value"],
    samples: &[Sample::Typical],
    ..Rule::DEFAULTS
};

fn claim(fault: Fault, _: &Context) -> Option<Claim> {
    Topic::OperatorResource.claim(fault.failure)
}

fn check(context: &Context) -> Vec<Finding> {
    let outcome = context.outcome;
    let mut diagnostics = outcome.explain_refusals();
    // The operator tries a Template with its defaults. Where an instance fails at the same line, that says more.
    let failing: FxHashSet<_> =
        outcome.causes().iter().map(|cause| cause.first.span().in_file().enclosing_line()).collect();
    let is_new = |invalid: &&Diagnostic| invalid.span().is_none_or(|at| !failing.contains(&at.enclosing_line()));
    diagnostics.extend(outcome.invalid_definitions().iter().filter(is_new).cloned());
    let written = diagnostics.into_iter().map(|diagnostic| RULE.finding(diagnostic));
    written.chain(tolerated_problems(Topic::OperatorResource, context, &RULE)).collect()
}
