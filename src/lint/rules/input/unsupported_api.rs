//! `unsupported-api`: a namesake of the kinds that are reconciled, from another API.

use crate::lint::{Check, Finding, Rule, Subject};
use crate::operator::unsupported_api;
use crate::path;
use crate::source::Severity;

pub(in crate::lint) const RULE: Rule = Rule {
    id: "unsupported-api",
    severity: Severity::Warning,
    text: include_str!("unsupported_api.md"),
    check: Check::Always(check),
};

fn check(subject: &Subject) -> Vec<Finding> {
    let namesakes =
        subject.objects().filter_map(|(instance, object)| Some((instance, (object, unsupported_api(object)?))));
    subject.report(
        namesakes,
        |(object, _)| object.span_of(&path!["apiVersion"]),
        |(_, warning)| Finding::new(&RULE, warning.clone()),
    )
}
