//! Holds the reader to answers recorded from Go.

use serde_json::Value as Json;

use super::{Options, read, split};
use crate::source::Source;
use crate::value::Value;

fn cases(recorded: &str) -> impl Iterator<Item = Json> {
    recorded.lines().map(|line| serde_json::from_str(line).unwrap())
}

/// What Kubernetes decodes from a rendered text.
fn objects(text: &str) -> Result<Vec<Value>, String> {
    let mut objects = Vec::new();
    for document in split(&Source::file("case", text).whole()).map_err(|error| error.to_string())? {
        match read(&document, &Options::default()) {
            Ok(Value::Nil) => {}
            Ok(object @ Value::Map(_)) => objects.push(object),
            Ok(_) => return Err("json: cannot unmarshal".into()),
            Err(error) => {
                assert!(!error.to_diagnostic().help.is_empty());
                return Err(error.to_string());
            }
        }
    }
    Ok(objects)
}

#[test]
fn reads_what_go_reads_and_fails_in_its_words() {
    let failures: Vec<_> = cases(include_str!("../../testdata/conformance/yaml.jsonl"))
        .filter_map(|case| {
            let found = objects(case["text"].as_str().unwrap());
            let is_right = match (&found, case["error"].as_str()) {
                (Ok(objects), None) => objects == Value::from(&case["objects"]).items(),
                (Err(message), Some(expected)) => expected.starts_with(message),
                _ => false,
            };
            (!is_right).then(|| format!("{case}\n  gave {found:?}"))
        })
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
