//! `ignored-document`: a second document in the output of an ObjectTemplate.

use crate::lint::{Check, Finding, Rule, Subject};
use crate::operator::Remark;
use crate::source::{Diagnostic, Severity, Span};

pub(in crate::lint) const RULE: Rule = Rule {
    id: "ignored-document",
    severity: Severity::Warning,
    text: include_str!("ignored_document.md"),
    check: Check::Always(check),
};

fn check(subject: &Subject) -> Vec<Finding> {
    let sightings = subject.outcome.instances().iter().flat_map(|instance| {
        instance.reconciliation.remarks.iter().filter_map(move |remark| match remark {
            Remark::IgnoredDocument(document) => Some((Some(instance), document)),
            _ => None,
        })
    });
    subject.report(
        sightings,
        |document| Span::first_line(document),
        |_| {
            let warning = Diagnostic::warning("this document and all after it are dropped")
                .note("Package Operator reads only the first document, and reports nothing about the others")
                .help("write one ObjectTemplate for each object");
            Finding::new(&RULE, warning)
        },
    )
}
