//! A finding as plain text and numbers, masked, from which the formats for programs are written.

use serde::Serialize;

use crate::cluster::ObjectId;
use crate::lint::{Finding, fingerprint};
use crate::report::Mask;
use crate::source::{self, Applicability, FileId, Help, Position, Severity, Span};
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
    pub fix: Option<Fix>,
    /// The same for equal lines of any file.
    pub fingerprint: String,
}

pub(super) struct Fix {
    pub description: String,
    pub applicability: Applicability,
    pub edits: Vec<(Location, String)>,
}

impl Fix {
    /// `None` if it would show a secret: with that masked, the edit would spoil the file.
    fn of(fix: &source::Fix, mask: &Mask) -> Option<Self> {
        let edits = fix.edits.iter().map(|edit| {
            (mask.text(edit.text()) == edit.text()).then(|| (Location::of(edit.span()), edit.text().to_owned()))
        });
        let description = mask.text(&fix.description).into_owned();
        Some(Self { description, applicability: fix.applicability, edits: edits.collect::<Option<_>>()? })
    }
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
    /// `None` for a flag, standard input or a file in an archive.
    pub id: Option<FileId>,
    pub start: Position,
    /// Just past the last character.
    pub end: Position,
}

impl Location {
    fn of(span: &Span) -> Self {
        let name = span.source().name();
        let file = name.strip_prefix("./").unwrap_or(name).to_owned();
        Self { file, id: span.source().id().cloned(), start: span.start(), end: span.end() }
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
            help: diagnostic
                .help
                .iter()
                .filter(|help| !matches!(help, Help::Fix(_)))
                .map(|help| masked(&help.to_string()))
                .collect(),
            counterexample,
            fix: diagnostic.fix().and_then(|fix| Fix::of(fix, mask)),
            fingerprint: fingerprint(finding),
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
