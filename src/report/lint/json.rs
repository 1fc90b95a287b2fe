//! Findings as JSON. `docs/lint.md` lists the fields, which later releases only add to.

use serde::Serialize;

use super::entry::{Counterexample, Entry, Location};
use crate::lint::Report;
use crate::report::objects::json_document;
use crate::source::Severity;

#[derive(Serialize)]
struct Document<'a> {
    diagnostics: Vec<Diagnostic<'a>>,
    summary: Summary,
    probing: Option<Probing>,
}

#[derive(Serialize)]
struct Diagnostic<'a> {
    rule: &'a str,
    severity: &'a str,
    message: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
    notes: &'a [String],
    help: &'a [String],
    related: Vec<Related<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexample: Option<&'a Counterexample>,
    fix: Option<Fix<'a>>,
}

#[derive(Serialize)]
struct Related<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
}

#[derive(Serialize)]
struct Fix<'a> {
    description: &'a str,
    applicability: &'a str,
    edits: Vec<Edit<'a>>,
}

#[derive(Serialize)]
struct Edit<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    text: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Place<'a> {
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    end_line: Option<usize>,
    end_column: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Summary {
    errors: usize,
    warnings: usize,
    notes: usize,
    allowed: usize,
    baselined: usize,
    fixed: usize,
    instances: usize,
    objects: usize,
    unchecked_objects: usize,
    complete: bool,
}

#[derive(Serialize)]
struct Probing {
    probes: usize,
    capped: bool,
    reach: Vec<Reach>,
}

#[derive(Serialize)]
struct Reach {
    template: String,
    reached: usize,
    branches: usize,
}

pub(super) fn write(entries: &[Entry], report: &Report, fixed: usize) -> Vec<u8> {
    let probing = report.probing.as_ref().map(|probing| {
        let reach = report.reach.iter().map(|reach| Reach {
            template: reach.template.clone(),
            reached: reach.reached,
            branches: reach.branches,
        });
        Probing { probes: probing.probes, capped: probing.is_capped, reach: reach.collect() }
    });
    let summary = Summary {
        errors: report.count(Severity::Error),
        warnings: report.count(Severity::Warning),
        notes: report.count(Severity::Note),
        allowed: report.allowed,
        baselined: report.baselined.len(),
        fixed,
        instances: report.instances,
        objects: report.objects,
        unchecked_objects: report.unchecked_objects,
        complete: !report.is_incomplete(),
    };
    json_document(&Document { diagnostics: entries.iter().map(diagnostic).collect(), summary, probing })
}

fn diagnostic(entry: &Entry) -> Diagnostic<'_> {
    Diagnostic {
        rule: entry.rule,
        severity: entry.severity.name(),
        message: &entry.message,
        place: place(entry.location.as_ref()),
        notes: &entry.notes,
        help: &entry.help,
        related: entry
            .related
            .iter()
            .map(|(location, message)| Related { message, place: place(Some(location)) })
            .collect(),
        counterexample: entry.counterexample.as_ref(),
        fix: entry.fix.as_ref().map(|fix| Fix {
            description: &fix.description,
            applicability: fix.applicability.name(),
            edits: fix.edits.iter().map(|(location, text)| Edit { place: place(Some(location)), text }).collect(),
        }),
    }
}

fn place(location: Option<&Location>) -> Place<'_> {
    Place {
        file: location.map(|location| location.file.as_str()),
        line: location.map(|location| location.start.line),
        column: location.map(|location| location.start.column),
        end_line: location.map(|location| location.end.line),
        end_column: location.map(|location| location.end.column),
    }
}
