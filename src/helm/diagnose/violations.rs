//! Values that break a schema, each shown where it was set.

use super::blame::Provenance;
use crate::helm::render::{CompiledChart, Job, SchemaFailure};
use crate::helm::values::{Schema, Violation, key_span};
use crate::source::{Diagnostic, Span};
use crate::text::{counted, some_of};
use crate::value::{FieldPath, Map, Value};

/// More violations than this would bury the first.
const MAX_SHOWN: usize = 5;

pub(super) fn explain_violations(
    failures: &[SchemaFailure],
    job: &Job,
    chart: &CompiledChart,
    values: &Map,
) -> Diagnostic {
    let values = Value::from(values.clone());
    let mut problems = Vec::new();
    for failure in failures {
        let scope = &chart.scopes[failure.scope];
        let Some(schema) = &scope.package.schema else { continue };
        for violation in &failure.violations {
            problems.extend(ValueProblem::all(violation, schema, &scope.values_path));
        }
    }
    // What the user set is the likeliest cause, so it comes first.
    problems.sort_by_cached_key(|problem| problem.path.is_empty() || job.values.place_of(&problem.path).is_none());
    let charts = some_of(failures.iter().map(|failure| &failure.chart), MAX_SHOWN);
    let summary = problems.first().map(ValueProblem::statement).unwrap_or_default();
    let mut diagnostic = Diagnostic::error(format!("the values do not meet the schema of {charts}: {summary}"));
    for (index, problem) in problems.iter().take(MAX_SHOWN).enumerate() {
        let from = Provenance::of(&problem.path, job, chart);
        let place = from.in_file().unwrap_or_else(|| problem.rule.clone());
        diagnostic = match index {
            0 if place == problem.rule => diagnostic.labelled(&place, "the rule"),
            0 => diagnostic.labelled(&place, "set here").related(problem.rule.clone(), "the rule"),
            _ => diagnostic.related(place, problem.statement()),
        };
        if from.in_file().is_none() && !matches!(from, Provenance::Unset) {
            diagnostic = from.add_to(diagnostic, &problem.path, values.at(&problem.path));
        }
        diagnostic = problem.causes.iter().fold(diagnostic, Diagnostic::note);
        if let Some(meant) = &problem.nearest {
            diagnostic = diagnostic.help(format!("for `{}`, did you mean `{meant}`?", problem.path.undotted()));
        }
    }
    match problems.len().saturating_sub(MAX_SHOWN) {
        0 => diagnostic,
        more => diagnostic.note(format!("and {}", counted(more, "more problem"))),
    }
}

/// A violation, narrowed to one value.
struct ValueProblem {
    /// From the top chart's values.
    path: FieldPath,
    message: String,
    rule: Span,
    causes: Vec<String>,
    nearest: Option<String>,
}

impl ValueProblem {
    fn all(violation: &Violation, schema: &Schema, section: &FieldPath) -> Vec<Self> {
        let path = section.join(&violation.path);
        let rule = key_span(&schema.source().whole(), &violation.rule);
        if violation.unknown_keys.is_empty() {
            let cause = |cause: &Violation| statement(&section.join(&cause.path), &cause.problem);
            let causes = violation.causes.iter().take(MAX_SHOWN).map(cause).collect();
            return vec![Self { path, message: violation.problem.clone(), rule, causes, nearest: None }];
        }
        let unknown = violation.unknown_keys.iter().map(|key| Self {
            path: path.child(key.as_str()),
            message: "no such value is allowed".into(),
            rule: rule.clone(),
            causes: Vec::new(),
            nearest: schema.nearest_property(violation, key),
        });
        unknown.collect()
    }

    fn statement(&self) -> String {
        statement(&self.path, &self.message)
    }
}

fn statement(path: &FieldPath, problem: &str) -> String {
    if path.is_empty() { problem.to_owned() } else { format!("`{}`: {problem}", path.undotted()) }
}
