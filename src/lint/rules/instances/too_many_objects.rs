//! `too-many-objects`: more objects than an instance's status can list.

use crate::lint::{Check, Claim, Context, Finding, Rule};
use crate::operator::template_operator::MAX_OBJECTS;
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

const WARNING_THRESHOLD: usize = MAX_OBJECTS * 4 / 5;

fn claim(fault: Fault, _: &Context) -> Option<Claim> {
    matches!(fault.failure, Failure::TooManyObjects { .. }).then_some(Claim::Certain)
}

fn check(context: &Context) -> Vec<Finding> {
    let is_near =
        |instance: &&Instance| (WARNING_THRESHOLD..=MAX_OBJECTS).contains(&instance.reconciliation.objects.len());
    let near = context.template_instances().filter(is_near).map(|instance| (Some(instance), instance));
    let name = |instance: &&Instance| instance.span_of(&path!["metadata", "name"]);
    context.report(near, name, |instance| describe(instance))
}

fn describe(instance: &Instance) -> Finding {
    let (name, count) = (instance.id().key(), instance.reconciliation.objects.len());
    let warning = Diagnostic::warning(format!("{name} renders {count} objects, and its status holds {MAX_OBJECTS}"))
        .note("past that, the status is never written and the instance retries for ever")
        .help("spread the objects over children or shards");
    RULE.finding(warning).at_most(Severity::Warning)
}
