//! Findings as SARIF 2.1.0, for code scanning. The types are named as in the standard.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use super::entry::{self, Entry};
use super::repository::{FilePlace, Repository};
use crate::grouping::grouped;
use crate::lint::{Report, Rule, all_rules};
use crate::report::objects::json_document;
use crate::source::Position;

/// GitHub takes 1,024 characters, and escaping adds a few.
const MAX_DESCRIPTION: usize = 1_000;

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

#[derive(Serialize)]
struct Log {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    tool: Tool,
    invocations: [Invocation; 1],
    column_kind: &'static str,
    results: Vec<SarifResult>,
}

#[derive(Serialize)]
struct Tool {
    driver: ToolComponent,
}

#[derive(Serialize)]
struct ToolComponent {
    name: &'static str,
    version: &'static str,
    rules: Vec<ReportingDescriptor>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Invocation {
    execution_successful: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReportingDescriptor {
    id: &'static str,
    short_description: Message,
    full_description: Message,
    help: Help,
    default_configuration: ReportingConfiguration,
}

#[derive(Serialize)]
struct Help {
    text: &'static str,
    markdown: &'static str,
}

#[derive(Serialize)]
struct ReportingConfiguration {
    level: &'static str,
    enabled: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifResult {
    rule_id: &'static str,
    rule_index: Option<usize>,
    level: &'static str,
    message: Message,
    locations: [Location; 1],
    related_locations: Vec<RelatedLocation>,
    partial_fingerprints: PartialFingerprints,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fixes: Vec<Fix>,
}

#[derive(Serialize)]
struct PartialFingerprints {
    #[serde(rename = "fanout/v1")]
    fingerprint: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fix {
    description: Message,
    artifact_changes: Vec<ArtifactChange>,
    properties: FixProperties,
}

#[derive(Serialize)]
struct FixProperties {
    applicability: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ArtifactChange {
    artifact_location: ArtifactLocation,
    replacements: Vec<Replacement>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Replacement {
    deleted_region: Region,
    inserted_content: ArtifactContent,
}

#[derive(Serialize)]
struct ArtifactContent {
    text: String,
}

#[derive(Serialize)]
struct Message {
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Location {
    physical_location: PhysicalLocation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RelatedLocation {
    id: usize,
    physical_location: PhysicalLocation,
    message: Message,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: ArtifactLocation,
    region: Region,
}

#[derive(Serialize)]
struct ArtifactLocation {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: usize,
    start_column: usize,
    end_line: usize,
    end_column: usize,
}

pub(super) fn write(entries: &[Entry], report: &Report, repository: &Repository) -> Vec<u8> {
    let rules = all_rules().map(descriptor).collect();
    let identified = entries.iter().zip(repository.fingerprints(entries));
    let run = Run {
        tool: Tool { driver: ToolComponent { name: "fanout", version: env!("CARGO_PKG_VERSION"), rules } },
        invocations: [Invocation { execution_successful: !report.is_incomplete() }],
        column_kind: "unicodeCodePoints",
        results: identified.map(|(entry, fingerprint)| result(entry, fingerprint, repository)).collect(),
    };
    json_document(&Log { schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] })
}

fn descriptor(rule: &Rule) -> ReportingDescriptor {
    let paragraphs = rule.text.split("\n\n").take(2).map(|paragraph| paragraph.replace('\n', " "));
    let description = paragraphs.collect::<Vec<_>>().join(" ");
    ReportingDescriptor {
        id: rule.id,
        short_description: message(rule.summary()),
        full_description: message(&description[..description.floor_char_boundary(MAX_DESCRIPTION)]),
        help: Help { text: rule.text, markdown: rule.text },
        default_configuration: ReportingConfiguration { level: rule.severity.name(), enabled: !rule.is_opt_in },
    }
}

fn result(entry: &Entry, fingerprint: String, repository: &Repository) -> SarifResult {
    let physical = |place: FilePlace| PhysicalLocation {
        artifact_location: ArtifactLocation { uri: uri(&place.path) },
        region: region(place.start, place.end),
    };
    let related = entry.related.iter().enumerate().map(|(id, (location, text))| RelatedLocation {
        id,
        physical_location: physical(repository.place(Some(location))),
        message: message(text),
    });
    SarifResult {
        rule_id: entry.rule,
        rule_index: all_rules().position(|rule| rule.id == entry.rule),
        level: entry.severity.name(),
        message: message(&(Repository::preface(entry) + &entry.full_text())),
        locations: [Location { physical_location: physical(repository.place(entry.location.as_ref())) }],
        related_locations: related.collect(),
        partial_fingerprints: PartialFingerprints { fingerprint },
        fixes: entry.fix.iter().map(|it| fix(it, repository)).collect(),
    }
}

fn fix(fix: &entry::Fix, repository: &Repository) -> Fix {
    let by_file = grouped(fix.edits.iter().map(|edit| (&edit.0.file, edit))).into_iter().map(|edits| {
        let replacements = edits.iter().map(|(location, text)| Replacement {
            deleted_region: region(location.start, location.end),
            inserted_content: ArtifactContent { text: text.clone() },
        });
        let uri = uri(&repository.place(Some(&edits[0].0)).path);
        ArtifactChange { artifact_location: ArtifactLocation { uri }, replacements: replacements.collect() }
    });
    Fix {
        description: message(&fix.description),
        artifact_changes: by_file.collect(),
        properties: FixProperties { applicability: fix.applicability.name() },
    }
}

/// Even in plain text, SARIF reads `{0}` as a placeholder and `[text](target)` as a link.
fn message(text: &str) -> Message {
    Message { text: text.replace('{', "{{").replace('}', "}}").replace("](", "] (") }
}

const fn region(start: Position, end: Position) -> Region {
    Region { start_line: start.line, start_column: start.column, end_line: end.line, end_column: end.column }
}

fn uri(path: &str) -> String {
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    format!("{scheme}{}", utf8_percent_encode(path, ESCAPED_IN_PATHS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_becomes_a_uri_reference() {
        assert_eq!(uri("my chart/é#1.yaml"), "my%20chart/%C3%A9%231.yaml");
        assert_eq!(uri("/charts/a.yaml"), "file:///charts/a.yaml");
    }
}
