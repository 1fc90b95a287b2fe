//! `glued-separator`: a trim marker that joins `---` to its neighbour.

use crate::gotemplate::trace::Write;
use crate::lint::context::{RenderOutput, Traced};
use crate::lint::probe::Sample;
use crate::lint::{Check, Claim, Context, Defect, Finding, Rule};
use crate::operator::{Failure, Fault, Instance, Reconciliation};
use crate::source::{Diagnostic, Severity, Span};

pub const RULE: Rule = Rule {
    id: "glued-separator",
    severity: Severity::Error,
    text: include_str!("glued_separator.md"),
    checks: &[Check::Failure(claim), Check::Outcome(check)],
    supersedes: &["invalid-yaml", "invalid-object", "invalid-resource", "unknown-field"],
    samples: &[Sample::Typical, Sample::Paired, Sample::Failing],
    ..Rule::DEFAULTS
};

const SEPARATOR: &str = "---";

/// The action with the marker, and the separator in the output.
struct GluedSeparator {
    action: Span,
    marker: &'static str,
    output: Span,
}

fn claim(fault: Fault, _: &Context) -> Option<Claim> {
    let is_symptom = matches!(fault.failure, Failure::Yaml(_) | Failure::Document { .. } | Failure::Refused { .. });
    (is_symptom && is_in(&fault.instance.reconciliation)).then_some(Claim::Silent)
}

fn check(context: &Context) -> Vec<Finding> {
    context.report(
        context.search_outputs(|rendered, _| glued_separators(rendered)),
        |glued| glued.action.clone(),
        describe,
    )
}

fn is_in(reconciliation: &Reconciliation) -> bool {
    RenderOutput::of(reconciliation).any(|rendered| !glued_separators(rendered).is_empty())
}

/// Whether a separator is glued in the output of an instance or, without one, of the charts among the paths.
pub fn is_behind(instance: Option<&Instance>, context: &Context) -> bool {
    let mut charts = context.project.charts.iter().filter_map(RenderOutput::of_installed);
    instance.map_or_else(
        || charts.any(|chart| !glued_separators(chart).is_empty()),
        |instance| is_in(&instance.reconciliation),
    )
}

fn glued_separators(rendered: RenderOutput) -> Vec<GluedSeparator> {
    if !rendered.any_text(is_suspect) {
        return Vec::new();
    }
    // Helm cuts at a line that starts with the separator, whatever follows on it.
    let splits_anyway = !matches!(rendered, RenderOutput::Template(_));
    let mut glued_separators = Vec::new();
    for traced in rendered.traced() {
        let writes = &traced.trace.writes;
        for (position, write) in writes.iter().enumerate().filter(|(_, write)| write.printed.is_none()) {
            glued_separators.extend(joined_to_previous(write, &traced));
            glued_separators.extend(joined_to_next(write, &writes[position + 1..], &traced).filter(|_| !splits_anyway));
        }
    }
    glued_separators
}

/// Whether a separator shares its line, or is indented.
fn is_suspect(text: &str) -> bool {
    memchr::memmem::find_iter(text.as_bytes(), SEPARATOR).any(|start| {
        let (before, after) = (&text[..start], &text[start + SEPARATOR.len()..]);
        let starts_line = before.is_empty() || before.ends_with('\n');
        let ends_line = after.is_empty() || after.starts_with('\n');
        starts_line != ends_line && !before.ends_with("--") && !after.starts_with("--")
    })
}

/// Whether the line of the template around this offset is a separator.
fn is_separator_line(text: &Span, offset: usize) -> bool {
    text.source().span(offset..offset).enclosing_line().text().trim_end() == SEPARATOR
}

fn joined_to_previous(write: &Write, traced: &Traced) -> Option<GluedSeparator> {
    let printed = traced.output.text().get(..write.output.start)?;
    let starts_with_one =
        write.span.text().starts_with(SEPARATOR) && is_separator_line(&write.span, write.span.range().start);
    if !starts_with_one || printed.is_empty() || printed.ends_with('\n') {
        return None;
    }
    let output = traced.written_by(write).part(0..SEPARATOR.len());
    Some(GluedSeparator { action: trimming_tag_before(&write.span)?, marker: "-}}", output })
}

fn joined_to_next(write: &Write, later: &[Write], traced: &Traced) -> Option<GluedSeparator> {
    let rest = traced.output.text().get(write.output.end..)?.lines().next()?.trim();
    let ends_with_one =
        write.span.text().ends_with(SEPARATOR) && is_separator_line(&write.span, write.span.range().end);
    if !ends_with_one || rest.is_empty() || rest.starts_with('#') {
        return None;
    }
    let next = later.iter().find(|next| !next.output.is_empty())?;
    let output = traced.output.span(write.output.end.saturating_sub(SEPARATOR.len())..write.output.end);
    match trimming_tag_before(&next.span) {
        Some(action) => Some(GluedSeparator { action, marker: "-}}", output }),
        None => Some(GluedSeparator { action: trimming_tag_after(&write.span)?, marker: "{{-", output }),
    }
}

fn trimming_tag_before(text: &Span) -> Option<Span> {
    let before = text.source().text()[..text.range().start].trim_end();
    let start = before.strip_suffix("-}}")?.rfind("{{")?;
    Some(text.source().span(start..before.len()))
}

fn trimming_tag_after(text: &Span) -> Option<Span> {
    let whole = text.source().text();
    let after = whole[text.range().end..].trim_start();
    let (start, length) = (whole.len() - after.len(), after.find("}}").filter(|_| after.starts_with("{{-"))?);
    Some(text.source().span(start..start + length + "}}".len()))
}

fn describe(GluedSeparator { action, marker, output }: &GluedSeparator) -> Finding {
    let error = Diagnostic::error(format!("the trim marker `{marker}` joins `{SEPARATOR}` to the text beside it"))
        .related(output.clone(), "rendered as this")
        .note("a separator counts only on a line of its own, so two documents merge or the text does not parse")
        .help(format!("write `{}` here", marker.replace('-', "")))
        .caused_by(Defect::TrimMarker { action: action.clone(), marker });
    RULE.finding(error)
}
