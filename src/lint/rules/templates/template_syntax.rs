//! `template-syntax`: a template that does not parse.

use crate::lint::failures::rule_for_parse_error;
use crate::lint::{Check, Finding, Rule, Subject};
use crate::operator::explain_parse_error;
use crate::source::Severity;

pub(in crate::lint) const RULE: Rule = Rule {
    id: "template-syntax",
    severity: Severity::Error,
    text: include_str!("template_syntax.md"),
    check: Check::Always(|subject| parse_errors(subject, &RULE)),
};

/// The parse errors that belong to `rule`: those of our definitions, and of others that our instances use.
pub(super) fn parse_errors(subject: &Subject, rule: &Rule) -> Vec<Finding> {
    let mut findings = Vec::new();
    for script in subject.scripts() {
        for error in script.errors.iter().filter(|error| rule_for_parse_error(&error.kind).id == rule.id) {
            let effect = format!("{} does not parse, so it renders nothing", script.object().id());
            findings.push(Finding::new(rule, explain_parse_error(error, script.definition.controller).note(effect)));
        }
    }
    let mut of_others = subject.failures(rule);
    of_others.retain(|other| findings.iter().all(|ours| ours.diagnostic.span() != other.diagnostic.span()));
    [findings, of_others].concat()
}
