//! Compares the reader with answers recorded from Go, and the marshallers with answers recorded from Helm 3.19.

use serde_json::Value as Json;

use crate::json::{self, Numbers};
use crate::source::Source;
use crate::value::Value;
use crate::yaml::{Options, marshal, marshal_pretty, read, split};

fn cases(recorded: &str) -> Vec<Json> {
    assert!(!recorded.is_empty());
    recorded.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// What Kubernetes decodes from a rendered text.
fn objects(text: &str) -> Result<Vec<Value>, String> {
    let mut objects = Vec::new();
    for document in split(&Source::file("case", text).whole()).map_err(|error| error.to_string())? {
        match read(&document, &Options::default()).map_err(|error| error.to_string())? {
            Value::Nil => {}
            object @ Value::Map(_) => objects.push(object),
            // The operator words this failure, and not the reader.
            Value::List(_) => {
                return Err("json: cannot unmarshal array into Go value of type map[string]interface {}".into());
            }
            other => panic!("no recorded document is {other:?}"),
        }
    }
    Ok(objects)
}

#[test]
fn reads_what_go_reads_and_fails_in_its_words() {
    let common = cases(include_str!("../../../testdata/conformance/yaml.jsonl"));
    for case in common.iter().chain(&cases(include_str!("../../../testdata/conformance/yaml-edges.jsonl"))) {
        let expected = match case["error"].as_str() {
            Some(message) => Err(message.to_owned()),
            None => Ok(Value::from(&case["objects"]).as_list().unwrap().to_vec()),
        };
        assert_eq!(objects(case["text"].as_str().unwrap()), expected, "{case}");
    }
}

#[test]
fn marshals_as_helm_does() {
    for case in cases(include_str!("../../../testdata/conformance/yaml-marshal.jsonl")) {
        let value = json::parse(case["value"].to_string().as_bytes(), Numbers::Float).unwrap();
        for (function, written) in [("toYaml", marshal(&value)), ("toYamlPretty", marshal_pretty(&value))] {
            // Helm turns an error into an empty string, and drops the last line break.
            let text = String::from_utf8(written.unwrap_or_default()).unwrap();
            assert_eq!(text.strip_suffix('\n').unwrap_or(&text), case[function], "{function} of {}", case["value"]);
        }
    }
}
