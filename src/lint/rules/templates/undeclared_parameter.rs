//! `undeclared-parameter`: a read of a parameter that the Template does not declare.

use crate::lint::context::ParsedDefinition;
use crate::lint::{Check, Finding, Rule};
use crate::source::{Diagnostic, Severity, Span};
use crate::text::{nearest, some_of};
use crate::value::Str;

pub const RULE: Rule = Rule {
    id: "undeclared-parameter",
    severity: Severity::Error,
    text: include_str!("undeclared_parameter.md"),
    checks: &[Check::Definition(check)],
    supersedes: &["missing-key", "render-failed", "no-value", "unformatted-value", "invalid-object"],
    ..Rule::DEFAULTS
};

fn check(parsed: &ParsedDefinition) -> Vec<Finding> {
    let facts =
        parsed.facts.as_ref().filter(|facts| !facts.extends_parameters && parsed.definition.spec.parameters.is_some());
    let Some(facts) = facts else { return Vec::new() };
    let is_known =
        |name: &Str| facts.guarded.contains(name) || parsed.parameters().iter().any(|declared| declared.name == *name);
    let undeclared = facts.reads.iter().filter(|(name, _)| !is_known(name));
    undeclared.map(|(name, span)| describe(name, span, parsed)).collect()
}

fn describe(name: &Str, span: &Span, parsed: &ParsedDefinition) -> Finding {
    let declared = || parsed.parameters().iter().map(|parameter| parameter.name.to_str());
    let names = match some_of(declared(), 12) {
        none if none.is_empty() => "it declares none".to_owned(),
        names => format!("it declares {names}"),
    };
    let error =
        Diagnostic::error(format!("{} reads the parameter `{name}`, and does not declare it", parsed.object().id()))
            .at(span)
            .note("no instance can set it, so this read fails or gives nothing whenever it runs")
            .note(names)
            .suggest(nearest(&name.to_str(), declared()))
            .help(format!("declare `{name}` under `spec.parameters`"));
    RULE.finding(error)
}
