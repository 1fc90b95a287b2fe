//! Findings as SARIF 2.1.0, for code scanning. The types are named as in the standard.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use super::entry::{self, Entry};
use super::json::to_bytes;
use crate::lint::{Report, Rule, all_rules};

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
    locations: Vec<Location>,
    related_locations: Vec<RelatedLocation>,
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

pub(super) fn write(entries: &[Entry], report: &Report) -> Vec<u8> {
    let rules = all_rules().map(descriptor).collect();
    let run = Run {
        tool: Tool { driver: ToolComponent { name: "fanout", version: env!("CARGO_PKG_VERSION"), rules } },
        invocations: [Invocation { execution_successful: !report.is_incomplete() }],
        column_kind: "unicodeCodePoints",
        results: entries.iter().map(result).collect(),
    };
    to_bytes(&Log { schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] })
}

fn descriptor(rule: &Rule) -> ReportingDescriptor {
    ReportingDescriptor {
        id: rule.id,
        short_description: message(rule.summary()),
        help: Help { text: rule.text, markdown: rule.text },
        default_configuration: ReportingConfiguration { level: rule.severity.name(), enabled: !rule.is_opt_in },
    }
}

fn result(entry: &Entry) -> SarifResult {
    let related = entry.related.iter().enumerate().map(|(id, (location, text))| RelatedLocation {
        id,
        physical_location: physical(location),
        message: message(text),
    });
    SarifResult {
        rule_id: entry.rule,
        rule_index: all_rules().position(|rule| rule.id == entry.rule),
        level: entry.severity.name(),
        message: message(&entry.full_text()),
        locations: entry.location.iter().map(|location| Location { physical_location: physical(location) }).collect(),
        related_locations: related.collect(),
    }
}

/// Even in plain text, SARIF reads `[text](target)` as a link.
fn message(text: &str) -> Message {
    Message { text: text.replace("](", "] (") }
}

fn physical(entry::Location { file, start, end }: &entry::Location) -> PhysicalLocation {
    PhysicalLocation {
        artifact_location: ArtifactLocation { uri: uri(file) },
        region: Region {
            start_line: start.line,
            start_column: start.column,
            end_line: end.line,
            end_column: end.column,
        },
    }
}

fn uri(path: &str) -> String {
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    format!("{scheme}{}", utf8_percent_encode(&path.replace(std::path::MAIN_SEPARATOR, "/"), ESCAPED_IN_PATHS))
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
