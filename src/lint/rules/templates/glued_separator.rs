//! `glued-separator`: a trim marker that joins `---` to its neighbour.

use crate::gotemplate::trace::Write;
use crate::lint::printout::{Printout, Traced};
use crate::lint::{Check, Finding, Rule, Subject};
use crate::operator::{Instance, Reconciliation};
use crate::source::{Diagnostic, Severity, Span};

pub(in crate::lint) const RULE: Rule = Rule {
    id: "glued-separator",
    severity: Severity::Error,
    text: include_str!("glued_separator.md"),
    check: Check::Always(check),
};

const SEPARATOR: &str = "---";

/// The action with the marker, and the separator in the output.
struct Joint {
    action: Span,
    marker: &'static str,
    output: Span,
}

fn check(subject: &Subject) -> Vec<Finding> {
    subject.report(subject.search_printouts(|printout, _| joints(printout)), |joint| joint.action.clone(), describe)
}

/// Whether this is what went wrong with a pass, whatever the symptom.
pub(in crate::lint) fn is_in(reconciliation: &Reconciliation) -> bool {
    Printout::of(reconciliation).any(|printout| !joints(printout).is_empty())
}

/// The same for an instance, or without one for the charts among the paths.
pub(super) fn is_behind(instance: Option<&Instance>, subject: &Subject) -> bool {
    let mut charts = subject.project.charts.iter().flat_map(|chart| &chart.manifests).map(Printout::Chart);
    instance.map_or_else(|| charts.any(|chart| !joints(chart).is_empty()), |instance| is_in(&instance.reconciliation))
}

fn joints(printout: Printout) -> Vec<Joint> {
    if !printout.any_text(is_suspect) {
        return Vec::new();
    }
    // Helm cuts at a line that starts with the separator, whatever follows on it.
    let splits_anyway = matches!(printout, Printout::Chart(_));
    let mut joints = Vec::new();
    for traced in printout.traced() {
        let writes = &traced.trace.writes;
        for (position, write) in writes.iter().enumerate().filter(|(_, write)| write.printed.is_none()) {
            joints.extend(joined_to_previous(write, traced));
            joints.extend(joined_to_next(write, &writes[position + 1..], traced).filter(|_| !splits_anyway));
        }
    }
    joints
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

fn joined_to_previous(write: &Write, traced: Traced) -> Option<Joint> {
    let printed = traced.output.text().get(..write.output.start)?;
    let starts_with_one =
        write.span.text().starts_with(SEPARATOR) && is_separator_line(&write.span, write.span.range().start);
    if !starts_with_one || printed.is_empty() || printed.ends_with('\n') {
        return None;
    }
    let output = traced.written_by(write).part(0..SEPARATOR.len());
    Some(Joint { action: trimming_tag_before(&write.span)?, marker: "-}}", output })
}

fn joined_to_next(write: &Write, later: &[Write], traced: Traced) -> Option<Joint> {
    let rest = traced.output.text().get(write.output.end..)?.lines().next()?.trim();
    let ends_with_one =
        write.span.text().ends_with(SEPARATOR) && is_separator_line(&write.span, write.span.range().end);
    if !ends_with_one || rest.is_empty() || rest.starts_with('#') {
        return None;
    }
    let next = later.iter().find(|next| !next.output.is_empty())?;
    let output = traced.output.span(write.output.end.saturating_sub(SEPARATOR.len())..write.output.end);
    match trimming_tag_before(&next.span) {
        Some(action) => Some(Joint { action, marker: "-}}", output }),
        None => Some(Joint { action: trimming_tag_after(&write.span)?, marker: "{{-", output }),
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

fn describe(Joint { marker, output, .. }: &Joint) -> Finding {
    let error = Diagnostic::error(format!("the trim marker `{marker}` joins `{SEPARATOR}` to the text beside it"))
        .related(output.clone(), "rendered as this")
        .note("a separator counts only on a line of its own, so two documents merge or the text does not parse")
        .help(format!("write `{}` here", marker.replace('-', "")));
    Finding::new(&RULE, error)
}
