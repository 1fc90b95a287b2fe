//! `ignored-document`: a second document in the output of an ObjectTemplate.

use crate::lint::probe::Sample;
use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::Remark;
use crate::source::{Diagnostic, Severity, Span};

pub const RULE: Rule = Rule {
    id: "ignored-document",
    severity: Severity::Warning,
    text: include_str!("ignored_document.md"),
    checks: &[Check::Outcome(check)],
    samples: &[Sample::Typical],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let occurrences = context.remarks().filter_map(|(instance, remark)| match remark {
        Remark::IgnoredDocument(document) => Some((Some(instance), document)),
        _ => None,
    });
    context.report(
        occurrences,
        |document| Span::first_line(document),
        |_| {
            let warning = Diagnostic::warning("this document and all after it are dropped")
                .note("Package Operator reads only the first document, and reports nothing about the others")
                .help("write one ObjectTemplate for each object");
            RULE.finding(warning)
        },
    )
}
