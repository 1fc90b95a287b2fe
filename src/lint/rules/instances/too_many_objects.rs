//! `too-many-objects`: more objects than an instance's status can list.

use crate::lint::{Check, Claim, Context, Finding, Rule};
use crate::operator::{Failure, Fault, Instance};
use crate::path;
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "too-many-objects",
    severity: Severity::Error,
    text: include_str!("too_many_objects.md"),
    checks: &[Check::Failure(claim), Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn claim(fault: Fault, _: &Context) -> Option<Claim> {
    matches!(fault.failure, Failure::TooManyObjects { .. }).then_some(Claim::Certain)
}

fn check(context: &Context) -> Vec<Finding> {
    let near = context.outcome.instances().iter().filter_map(|instance| {
        let max = instance.reconciliation.controller.profile().max_objects?;
        (max * 4 / 5..=max)
            .contains(&instance.reconciliation.objects.len())
            .then_some((Some(instance), (instance, max)))
    });
    context.report(
        near,
        |(instance, _)| instance.span_of(&path!["metadata", "name"]),
        |(instance, max)| describe(instance, *max),
    )
}

fn describe(instance: &Instance, max: usize) -> Finding {
    let (name, count) = (instance.id().key(), instance.reconciliation.objects.len());
    let warning = Diagnostic::warning(format!("{name} renders {count} objects, and its status holds {max}"))
        .note("past that, the status is never written and the instance retries for ever")
        .help("spread the objects over children or shards");
    RULE.finding(warning).at_most(Severity::Warning)
}
