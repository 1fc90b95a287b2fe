//! `undeclared-parameter`: a read of a parameter that the Template does not declare.

use crate::cluster::Object;
use crate::lint::context::ParsedTemplate;
use crate::lint::{Check, Finding, Rule};
use crate::source::{Diagnostic, Severity, Span};
use crate::text::{nearest, some_of};
use crate::value::Str;

pub const RULE: Rule = Rule {
    id: "undeclared-parameter",
    severity: Severity::Error,
    text: include_str!("undeclared_parameter.md"),
    checks: &[Check::Syntax(check)],
    supersedes: &["missing-key", "render-failed", "no-value", "unformatted-value", "invalid-object"],
    ..Rule::DEFAULTS
};

fn check(parsed: &ParsedTemplate) -> Vec<Finding> {
    let template = parsed.object();
    let facts = parsed.facts.as_ref().filter(|facts| !facts.extends_parameters && template.kind() == "Template");
    let Some(facts) = facts else { return Vec::new() };
    let is_known = |name: &Str| facts.guarded.contains(name) || declared(template).any(|known| *name == known);
    let undeclared = facts.reads.iter().filter(|(name, _)| !is_known(name));
    undeclared.map(|(name, span)| describe(name, span, template)).collect()
}

fn declared(template: &Object) -> impl Iterator<Item = &str> {
    template.spec()["parameters"].items().iter().filter_map(|parameter| parameter["name"].as_str())
}

fn describe(name: &Str, span: &Span, template: &Object) -> Finding {
    let names = match some_of(declared(template), 12) {
        none if none.is_empty() => "it declares none".to_owned(),
        names => format!("it declares {names}"),
    };
    let error = Diagnostic::error(format!("{} reads the parameter `{name}`, and does not declare it", template.id()))
        .at(span)
        .note("no instance can set it, so this read fails or gives nothing whenever it runs")
        .note(names)
        .suggest(nearest(&name.to_str(), declared(template)))
        .help(format!("declare `{name}` under `spec.parameters`"));
    RULE.finding(error)
}
