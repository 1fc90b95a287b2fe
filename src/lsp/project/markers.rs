//! Diagnostics in the protocol's terms, masked, each in the file that holds the line to edit.

use lsp_types::{Code, DiagnosticRelatedInformation, DiagnosticSeverity, Location, Message, Range};

use crate::lsp::documents::{Document, Documents};
use crate::lsp::position::range_of;
use crate::report::{Mask, shortened};
use crate::source::{Diagnostic, FileId, Severity, Source};

#[derive(Clone, PartialEq)]
pub struct Marker {
    pub file: FileId,
    pub diagnostic: lsp_types::Diagnostic,
}

impl Marker {
    /// Whether both are one rule's finding on one line, however they are worded.
    pub fn is_like(&self, other: &Self) -> bool {
        let (mine, theirs) = (&self.diagnostic, &other.diagnostic);
        self.file == other.file && mine.code == theirs.code && mine.range.start.line == theirs.range.start.line
    }

    /// Keeps it on its lines while lines above are added or removed. False if its own lines were edited.
    pub fn follow(&mut self, edit: &LineEdit) -> bool {
        let range = &mut self.diagnostic.range;
        if range.start.line >= edit.old_end {
            for position in [&mut range.start, &mut range.end] {
                position.line = position.line - edit.old_end + edit.new_end;
            }
            return true;
        }
        range.end.line < edit.start
    }
}

/// The lines from `start` to `old_end` became those from `start` to `new_end`.
pub struct LineEdit {
    start: u32,
    old_end: u32,
    new_end: u32,
}

impl LineEdit {
    pub fn between(old: &Source, new: &Source) -> Self {
        let (old, new): (Vec<_>, Vec<_>) = (old.text().lines().collect(), new.text().lines().collect());
        let is_same = |(old, new): &(&&str, &&str)| old == new;
        let start = old.iter().zip(&new).take_while(is_same).count();
        let kept = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_same).count();
        Self { start: start as u32, old_end: (old.len() - kept) as u32, new_end: (new.len() - kept) as u32 }
    }
}

pub(super) struct Markers<'a> {
    documents: &'a Documents,
    /// Takes the diagnostics that are in no file.
    project_file: FileId,
    mask: &'a Mask,
    markers: Vec<Marker>,
}

impl<'a> Markers<'a> {
    pub const fn new(documents: &'a Documents, project_file: FileId, mask: &'a Mask) -> Self {
        Self { documents, project_file, mask, markers: Vec::new() }
    }

    pub fn add(&mut self, diagnostic: &Diagnostic) {
        let (file, range) = self.place_of(diagnostic);
        let related = diagnostic.related.iter().filter_map(|label| {
            let location = self.documents.location_of(&label.span)?;
            Some(DiagnosticRelatedInformation { location, message: self.mask.text(&label.text).into() })
        });
        let related = related.collect();
        let converted = lsp_types::Diagnostic {
            code: diagnostic.code.map(|rule| Code::String(rule.into())),
            ..converted(range, diagnostic.severity, self.text_of(diagnostic), related)
        };
        self.markers.push(Marker { file, diagnostic: converted });
    }

    /// Tells the open files that `error` is not in that their having no findings means nothing.
    pub fn add_unchecked(&mut self, members: &[Document], error: &Diagnostic) {
        let (file, range) = self.place_of(error);
        let cause = shortened(&self.mask.text(&error.message));
        let location = self.documents.uri_of(&file).map(|uri| Location { uri, range });
        let related = location.map(|location| DiagnosticRelatedInformation { location, message: cause.clone() });
        let name = file.path().file_name().unwrap_or_default().to_string_lossy();
        for document in members.iter().filter(|document| document.id != file) {
            let message = format!("this file is not fully checked until an error in {name} is fixed: {cause}");
            let diagnostic = converted(Range::default(), Severity::Note, message, related.iter().cloned().collect());
            self.markers.push(Marker { file: document.id.clone(), diagnostic });
        }
    }

    pub fn finish(self) -> Vec<Marker> {
        self.markers
    }

    fn place_of(&self, diagnostic: &Diagnostic) -> (FileId, Range) {
        let in_file = diagnostic.span().and_then(|span| Some((span.source().id()?.clone(), range_of(span))));
        in_file.unwrap_or_else(|| (self.project_file.clone(), Range::default()))
    }

    /// The message, the notes and the help, each on a line of its own.
    fn text_of(&self, diagnostic: &Diagnostic) -> String {
        let elsewhere = diagnostic.span().filter(|span| span.source().id().is_none());
        let place = elsewhere.map(|span| format!("note: at {span}"));
        let notes = diagnostic.notes.iter().map(|note| format!("note: {note}"));
        let help = diagnostic.help.iter().map(|help| format!("help: {help}"));
        let lines = std::iter::once(diagnostic.message.clone()).chain(place).chain(notes).chain(help);
        lines.map(|line| shortened(&self.mask.text(&line))).collect::<Vec<_>>().join("\n")
    }
}

fn converted(
    range: Range,
    severity: Severity,
    message: String,
    related: Vec<DiagnosticRelatedInformation>,
) -> lsp_types::Diagnostic {
    lsp_types::Diagnostic {
        range,
        severity: Some(match severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note => DiagnosticSeverity::Information,
        }),
        source: Some("fanout".into()),
        message: Message::String(message),
        related_information: Some(related).filter(|related| !related.is_empty()),
        ..Default::default()
    }
}
