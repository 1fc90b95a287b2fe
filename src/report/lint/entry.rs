//! A finding as plain text and numbers, masked, from which the formats for programs are written.

use serde::Serialize;

use crate::cluster::ObjectId;
use crate::lint::Finding;
use crate::report::Mask;
use crate::source::{Position, Severity, Span};
use crate::value::Value;

pub(super) struct Entry {
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
    /// `None` for a fault that is in no file, such as that there is no such file.
    pub location: Option<Location>,
    /// Other places in files, each with what it is.
    pub related: Vec<(Location, String)>,
    pub notes: Vec<String>,
    pub help: Vec<String>,
    pub counterexample: Option<Counterexample>,
}

#[derive(Serialize)]
pub(super) struct Counterexample {
    object: ObjectName,
    change: String,
    snapshot: Vec<Value>,
}

#[derive(Serialize)]
struct ObjectName {
    group: String,
    kind: String,
    namespace: String,
    name: String,
}

pub(super) struct Location {
    pub file: String,
    pub start: Position,
    /// Just past the last character.
    pub end: Position,
}

impl Location {
    fn of(span: &Span) -> Self {
        let name = span.source().name();
        Self { file: name.strip_prefix("./").unwrap_or(name).to_owned(), start: span.start(), end: span.end() }
    }
}

impl Entry {
    pub fn of(finding: &Finding, mask: &Mask) -> Self {
        let diagnostic = &finding.diagnostic;
        let masked = |text: &String| mask.text(text).into_owned();
        let in_files = diagnostic.related.iter().filter(|label| label.span.source().is_file());
        let counterexample = finding.counterexample.as_ref().map(|counterexample| {
            let ObjectId { kind, namespace, name } = &counterexample.object;
            let [group, kind, namespace, name] = [&kind.group, &kind.kind, namespace, name].map(ToString::to_string);
            Counterexample {
                object: ObjectName { group, kind, namespace, name },
                change: masked(&counterexample.change),
                snapshot: counterexample.snapshot.iter().map(|object| mask.value(object)).collect(),
            }
        });
        Self {
            rule: finding.rule,
            severity: diagnostic.severity,
            message: masked(&diagnostic.message),
            location: diagnostic.span().map(Location::of),
            related: in_files.map(|label| (Location::of(&label.span), masked(&label.text))).collect(),
            notes: diagnostic.notes.iter().map(masked).collect(),
            help: diagnostic.help.iter().map(|help| masked(&help.to_string())).collect(),
            counterexample,
        }
    }

    /// The message, the notes and the help, each on a line of its own.
    pub fn full_text(&self) -> String {
        let notes = self.notes.iter().map(|note| format!("\nnote: {note}"));
        let help = self.help.iter().map(|help| format!("\nhelp: {help}"));
        std::iter::once(self.message.clone()).chain(notes).chain(help).collect()
    }

    /// `FILE:LINE:COLUMN`.
    pub fn place(&self) -> Option<String> {
        self.location.as_ref().map(|Location { file, start, .. }| format!("{file}:{}:{}", start.line, start.column))
    }
}
