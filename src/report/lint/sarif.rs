//! Findings as SARIF 2.1.0, for code scanning.

use serde_json::{Value as Json, json};

use super::entry::{Entry, Location};
use super::json::to_bytes;
use crate::lint::{Check, Report, Rule, all_rules};

pub(super) fn write(entries: &[Entry], report: &Report) -> Vec<u8> {
    let driver = json!({
        "name": "fanout",
        "version": env!("CARGO_PKG_VERSION"),
        "rules": all_rules().map(descriptor).collect::<Json>(),
    });
    to_bytes(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": driver},
            "invocations": [{"executionSuccessful": !report.is_incomplete()}],
            "columnKind": "unicodeCodePoints",
            "results": entries.iter().map(result).collect::<Json>(),
        }],
    }))
}

fn descriptor(rule: &Rule) -> Json {
    json!({
        "id": rule.id,
        "shortDescription": {"text": rule.summary()},
        "help": {"text": rule.text, "markdown": rule.text},
        "defaultConfiguration": {"level": rule.severity.name(), "enabled": !matches!(rule.check, Check::OnRequest(_))},
    })
}

fn result(entry: &Entry) -> Json {
    let related = entry.related.iter().enumerate().map(
        |(id, (location, text))| json!({"id": id, "physicalLocation": physical(location), "message": message(text)}),
    );
    json!({
        "ruleId": entry.rule,
        "ruleIndex": all_rules().position(|rule| rule.id == entry.rule),
        "level": entry.severity.name(),
        "message": message(&entry.full_text()),
        "locations": entry.location.iter().map(|location| json!({"physicalLocation": physical(location)})).collect::<Json>(),
        "relatedLocations": related.collect::<Json>(),
    })
}

/// Even in plain text, SARIF reads `[text](target)` as a link.
fn message(text: &str) -> Json {
    json!({"text": text.replace("](", "] (")})
}

fn physical(Location { file, start, end }: &Location) -> Json {
    json!({
        "artifactLocation": {"uri": uri(file)},
        "region": {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column},
    })
}

fn uri(path: &str) -> String {
    let encoded = path.replace(std::path::MAIN_SEPARATOR, "/").into_bytes().into_iter().map(|byte| {
        let is_plain = byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte);
        if is_plain { char::from(byte).to_string() } else { format!("%{byte:02X}") }
    });
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    std::iter::once(scheme.to_owned()).chain(encoded).collect()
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
