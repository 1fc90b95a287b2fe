//! Holds the reader to answers recorded from Go, and the marshallers to answers recorded from Helm 3.19.

use serde_json::Value as Json;

use super::{Options, marshal, marshal_pretty, read, split};
use crate::json::{self, Numbers};
use crate::source::Source;
use crate::value::Value;

fn cases(recorded: &str) -> impl Iterator<Item = Json> {
    recorded.lines().map(|line| serde_json::from_str(line).unwrap())
}

/// What Kubernetes decodes from a rendered text.
fn objects(text: &str) -> Result<Vec<Value>, String> {
    let mut objects = Vec::new();
    for document in split(&Source::file("case", text).whole()).map_err(|error| error.to_string())? {
        match read(&document, &Options::default()).map_err(|error| error.to_string())? {
            Value::Nil => {}
            object @ Value::Map(_) => objects.push(object),
            // The rest of this message is the operator's to word.
            _ => return Err("json: cannot unmarshal".into()),
        }
    }
    Ok(objects)
}

#[test]
fn reads_what_go_reads_and_fails_in_its_words() {
    let common = cases(include_str!("../../testdata/conformance/yaml.jsonl"));
    for case in common.chain(cases(include_str!("../../testdata/conformance/yaml-edges.jsonl"))) {
        match (objects(case["text"].as_str().unwrap()), case["error"].as_str()) {
            (Ok(objects), None) => assert_eq!(objects, Value::from(&case["objects"]).items(), "{case}"),
            (Err(message), Some(expected)) if expected.starts_with(&message) => {}
            (found, _) => panic!("{case} gave {found:?}"),
        }
    }
}

#[test]
fn marshals_as_helm_does() {
    for case in cases(include_str!("../../testdata/conformance/yaml-marshal.jsonl")) {
        let value = json::parse(case["value"].to_string().as_bytes(), Numbers::Float).unwrap();
        for (function, written) in [("toYaml", marshal(&value)), ("toYamlPretty", marshal_pretty(&value))] {
            // Helm turns an error into an empty string, and drops the last line break.
            let text = String::from_utf8(written.unwrap_or_default()).unwrap();
            assert_eq!(text.strip_suffix('\n').unwrap_or(&text), case[function], "{function} of {}", case["value"]);
        }
    }
}
