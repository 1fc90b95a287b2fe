//! `invalid-object`: an object that the API server would refuse.

use super::admission::{Topic, tolerated_problems};
use crate::cluster::Object;
use crate::lint::probe::Sample;
use crate::lint::{Check, Claim, Context, Finding, Rule};
use crate::operator::{Failure, Fault, Remark};
use crate::source::{Diagnostic, Severity};
use crate::value::FieldPath;

pub const RULE: Rule = Rule {
    id: "invalid-object",
    severity: Severity::Error,
    text: include_str!("invalid_object.md"),
    checks: &[Check::Failure(claim), Check::Outcome(check)],
    supersedes: &["optional-key", "parent-blast-radius", "unquoted-value"],
    samples: &[Sample::Typical],
    ..Rule::DEFAULTS
};

fn claim(fault: Fault, _: &Context) -> Option<Claim> {
    match fault.failure {
        Failure::Preflight { .. } | Failure::DeletionPolicy { .. } => Some(Claim::Certain),
        failure => Topic::Other.claim(failure),
    }
}

fn check(context: &Context) -> Vec<Finding> {
    [tolerated_problems(Topic::Other, context, &RULE), dropped_labels(context)].concat()
}

fn dropped_labels(context: &Context) -> Vec<Finding> {
    let dropped = context.remarks().filter_map(|(instance, remark)| match remark {
        Remark::LabelsDropped { object, label } => Some((Some(instance), (object, label))),
        _ => None,
    });
    context.report(dropped, |(object, label)| object.span_of(label), |(object, label)| mistyped_label(object, label))
}

fn mistyped_label(object: &Object, label: &FieldPath) -> Finding {
    let found = object.value().at(label).map_or("nothing", |value| value.described());
    let warning = Diagnostic::warning(format!("{} loses all its labels: {} is {found}", object.id(), label.undotted()))
        .note("one label that is not a string makes the operator discard every label of the template, in silence")
        .help("put the value in quotes, or pipe it to `quote`");
    RULE.finding(warning).at_most(Severity::Warning)
}
