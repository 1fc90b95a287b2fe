//! `unknown-chart-value`: a chart value that nothing declares or reads.

use super::chart_values::ChartValues;
use crate::input::InputChart;
use crate::lint::{Check, Context, Finding, Rule};
use crate::source::{Diagnostic, Severity};
use crate::text::nearest;
use crate::value::{FieldPath, Step};

pub const RULE: Rule = Rule {
    id: "unknown-chart-value",
    severity: Severity::Warning,
    text: include_str!("unknown_chart_value.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    // All the charts among the paths are given the same values.
    let Some(InputChart { values, .. }) = context.project.charts.first() else { return Vec::new() };
    let keys = values.keys();
    if keys.is_empty() {
        return Vec::new();
    }
    let charts: Vec<_> = context.project.charts.iter().map(ChartValues::of).collect();
    let mut unknown: Vec<FieldPath> = Vec::new();
    for key in keys {
        if !unknown.iter().any(|parent| key.starts_with(parent)) && !charts.iter().any(|chart| chart.takes(&key)) {
            unknown.push(key);
        }
    }
    unknown.iter().filter_map(|key| Some(RULE.finding(describe(key, &charts).at(&values.place_of(key)?)))).collect()
}

fn describe(key: &FieldPath, charts: &[ChartValues]) -> Diagnostic {
    let known: Vec<_> = charts.iter().flat_map(ChartValues::declared).collect();
    let last = |path: &FieldPath| match path.last() {
        Some(Step::Key(name)) => name.to_string(),
        _ => String::new(),
    };
    let siblings = known.iter().filter(|other| other.len() == key.len() && other.starts_with(&key[..key.len() - 1]));
    let misspelt = || nearest(&last(key), siblings.map(last));
    let misplaced = known.iter().find(|other| other.last() == key.last()).map(FieldPath::undotted);
    Diagnostic::warning(format!("the chart has no value `{}`", key.undotted()))
        .note("it is in neither values.yaml nor the schema, and no template reads it, so setting it has no effect")
        .suggest(misplaced.or_else(misspelt))
}
