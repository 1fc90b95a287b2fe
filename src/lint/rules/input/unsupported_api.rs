//! `unsupported-api`: a namesake of the kinds that are reconciled, from another API.

use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::unsupported_api;
use crate::path;
use crate::source::Severity;

pub const RULE: Rule = Rule {
    id: "unsupported-api",
    severity: Severity::Warning,
    text: include_str!("unsupported_api.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let namesakes =
        context.objects().filter_map(|(instance, object)| Some((instance, (object, unsupported_api(object)?))));
    context.report(
        namesakes,
        |(object, _)| object.span_of(&path!["apiVersion"]),
        |(_, warning)| RULE.finding(warning.clone()),
    )
}
