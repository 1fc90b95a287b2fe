//! Findings as GitLab's code quality report.

use serde::Serialize;

use super::entry::Entry;
use super::repository::Repository;
use crate::report::objects::json_document;
use crate::source::Severity;

#[derive(Serialize)]
struct Issue<'a> {
    check_name: &'a str,
    description: String,
    severity: &'a str,
    fingerprint: String,
    location: Location,
}

#[derive(Serialize)]
struct Location {
    path: String,
    lines: Lines,
}

#[derive(Serialize)]
struct Lines {
    begin: usize,
    end: usize,
}

pub(super) fn write(entries: &[Entry], repository: &Repository) -> Vec<u8> {
    let issues = entries.iter().zip(repository.fingerprints(entries)).map(|(entry, fingerprint)| {
        let place = repository.place(entry.location.as_ref());
        Issue {
            check_name: entry.rule,
            description: Repository::preface(entry) + &entry.message,
            severity: match entry.severity {
                Severity::Error => "critical",
                Severity::Warning => "minor",
                Severity::Note => "info",
            },
            fingerprint,
            location: Location { path: place.path, lines: Lines { begin: place.start.line, end: place.end.line } },
        }
    });
    json_document(&issues.collect::<Vec<_>>())
}
