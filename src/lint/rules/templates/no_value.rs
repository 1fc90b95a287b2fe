//! `no-value`: Go's `<no value>` in an object.

use crate::gotemplate::trace::Write;
use crate::lint::context::{RenderOutput, is_commented_out};
use crate::lint::probe::Sample;
use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::Instance;
use crate::source::{Diagnostic, Severity, Span};

pub const RULE: Rule = Rule {
    id: "no-value",
    severity: Severity::Error,
    text: include_str!("no_value.md"),
    checks: &[Check::Outcome(check)],
    supersedes: &["invalid-object", "invalid-resource", "invalid-parameter"],
    samples: &[Sample::Typical],
    ..Rule::DEFAULTS
};

const NO_VALUE: &str = "<no value>";

/// The action that printed nothing, and where that stands in the output.
struct Gap {
    action: Span,
    output: Span,
}

fn check(context: &Context) -> Vec<Finding> {
    context.report(context.search_outputs(gaps), |gap| gap.action.clone(), describe)
}

fn gaps(rendered: RenderOutput, instance: Option<&Instance>) -> Vec<Gap> {
    // Helm removes the text from all that it prints, also where it came in through the values.
    let is_output = instance
        .is_some_and(|instance| instance.reconciliation.chart.is_none() && !instance.reconciliation.objects.is_empty());
    if !is_output || !rendered.any_text(|text| text.contains(NO_VALUE)) {
        return Vec::new();
    }
    let mut gaps = Vec::new();
    for traced in rendered.traced() {
        for write in &traced.trace.writes {
            let output = || traced.written_by(write);
            let action = printer_of_nothing(write).filter(|_| output().text().contains(NO_VALUE));
            gaps.extend(action.map(|action| Gap { action: action.clone(), output: output() }));
        }
    }
    gaps.retain(|gap| !is_commented_out(&gap.output));
    gaps
}

/// A string that merely holds the text is data, and is reported where it was made.
fn printer_of_nothing(write: &Write) -> Option<&Span> {
    match &write.included {
        _ if write.printed.as_ref()?.is_nil() => Some(&write.span),
        included => included.as_ref()?.writes.iter().find_map(printer_of_nothing),
    }
}

fn describe(gap: &Gap) -> Finding {
    let error = Diagnostic::error(format!("the text `{NO_VALUE}` ends up in an object"))
        .related(gap.output.first_line(), "rendered as this")
        .note("the value is null or absent, and the operator sends the object with this text in its place")
        .help("give it a value with `| default \"...\"`, or leave the line out with `{{ with ... }}`");
    RULE.finding(error)
}
