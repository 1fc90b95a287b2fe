//! Findings as JSON. `docs/lint.md` lists the fields, which later releases only add to.

use serde_json::{Value as Json, json};

use super::entry::{Entry, Location};
use crate::lint::Report;
use crate::report::objects::Format;
use crate::source::Severity;

pub(super) fn write(entries: &[Entry], report: &Report) -> Vec<u8> {
    let probing = report.probing.as_ref().map(|probing| {
        let reach = probing.reach.iter().map(
            |reach| json!({"template": reach.definition.key(), "reached": reach.reached, "branches": reach.branches}),
        );
        json!({"probes": probing.probes, "capped": probing.is_capped, "reach": reach.collect::<Json>()})
    });
    to_bytes(&json!({
        "diagnostics": entries.iter().map(diagnostic).collect::<Json>(),
        "summary": {
            "errors": report.count(Severity::Error),
            "warnings": report.count(Severity::Warning),
            "notes": report.count(Severity::Note),
            "allowed": report.allowed,
            "instances": report.instances,
            "objects": report.objects,
            "complete": !report.is_incomplete(),
        },
        "probing": probing,
    }))
}

/// Indented, and safe for a terminal.
pub(super) fn to_bytes(document: &Json) -> Vec<u8> {
    Format::Json.single(&document.into())
}

fn diagnostic(entry: &Entry) -> Json {
    let mut diagnostic = located(entry.location.as_ref(), &entry.message);
    diagnostic["rule"] = entry.rule.into();
    diagnostic["severity"] = entry.severity.name().into();
    diagnostic["notes"] = json!(entry.notes);
    diagnostic["help"] = json!(entry.help);
    diagnostic["related"] = entry.related.iter().map(|(location, text)| located(Some(location), text)).collect();
    if let Some(counterexample) = &entry.counterexample {
        diagnostic["counterexample"] = counterexample.to_serde();
    }
    diagnostic
}

fn located(location: Option<&Location>, message: &str) -> Json {
    json!({
        "message": message,
        "file": location.map(|location| &location.file),
        "line": location.map(|location| location.start.line),
        "column": location.map(|location| location.start.column),
        "endLine": location.map(|location| location.end.line),
        "endColumn": location.map(|location| location.end.column),
    })
}
