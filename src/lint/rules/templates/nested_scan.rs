//! `nested-scan`: a loop over one list of the cluster, inside a loop over another.

use crate::lint::context::ParsedDefinition;
use crate::lint::context::flow::NestedRange;
use crate::lint::{Check, Finding, Rule};
use crate::operator::ParameterSource;
use crate::source::{Diagnostic, Severity};
use crate::value::Str;

pub const RULE: Rule = Rule {
    id: "nested-scan",
    severity: Severity::Warning,
    text: include_str!("nested_scan.md"),
    checks: &[Check::Definition(check)],
    ..Rule::DEFAULTS
};

fn check(parsed: &ParsedDefinition) -> Vec<Finding> {
    let is_scan = |NestedRange { outer, inner }: &&NestedRange| {
        outer.parameter != inner.parameter && is_listed(&outer.parameter, parsed) && is_listed(&inner.parameter, parsed)
    };
    parsed.facts.iter().flat_map(|facts| &facts.nested_ranges).filter(is_scan).map(describe).collect()
}

/// Whether any instance fills the parameter with a LIST.
fn is_listed(parameter: &Str, parsed: &ParsedDefinition) -> bool {
    let mut given = parsed.instances.iter().flat_map(|instance| &instance.reconciliation.spec().parameters);
    given.any(|given| given.name == *parameter && matches!(given.source, ParameterSource::Read { is_list: true, .. }))
}

fn describe(NestedRange { outer, inner }: &NestedRange) -> Finding {
    let (each, all) = (&outer.parameter, &inner.parameter);
    let warning = Diagnostic::warning(format!("all of `{all}` is scanned once for each item of `{each}`"))
        .at(&inner.tag)
        .related(outer.tag.in_file(), "inside this loop")
        .note("the work grows with the product of the two lists, and is done again whenever either changes")
        .help(format!("go through `{all}` once to `set` its items in a `dict`, and `get` them from that here"));
    RULE.finding(warning)
}
