//! `template-syntax`: a template that does not parse.

use crate::gotemplate::ParseErrorKind;
use crate::lint::context::ParsedDefinition;
use crate::lint::{Check, Claim, Context, Finding, Rule};
use crate::operator::{Failure, Fault};
use crate::source::Severity;

pub const RULE: Rule = Rule {
    id: "template-syntax",
    severity: Severity::Error,
    text: include_str!("template_syntax.md"),
    checks: &[Check::Definition(check), Check::Failure(claim)],
    ..Rule::DEFAULTS
};

fn check(parsed: &ParsedDefinition) -> Vec<Finding> {
    let errors = parsed.errors.iter().filter(|error| !matches!(error.kind, ParseErrorKind::UndefinedFunction(_)));
    errors.map(|error| RULE.finding(parsed.explain(error))).collect()
}

/// Only for a definition of the snapshot: `check` covers those of the input.
fn claim(fault: Fault, context: &Context) -> Option<Claim> {
    let Failure::Syntax(error) = fault.failure else { return None };
    let claim = if context.has_definition_of(fault.instance) { Claim::Silent } else { Claim::Certain };
    (!matches!(error.kind, ParseErrorKind::UndefinedFunction(_))).then_some(claim)
}
