//! Writing values as YAML, for people and for Helm's functions.

mod emit;
mod key_order;
mod quoting;

use quoting::Dialect;

use super::{Error, Options, read_verbatim};
use crate::json;
use crate::source::Source;
use crate::value::{Element, Str, Value};

/// Appends one document in kubectl's block style, with no long line folded. Kubernetes reads it back as `value`.
pub fn write(out: &mut Vec<u8>, value: &Value) {
    emit::document(out, value, Dialect::Output);
}

/// What [`write`] gives, with its final line break.
pub fn to_string(value: &Value) -> String {
    let mut out = Vec::new();
    write(&mut out, value);
    String::from_utf8_lossy(&out).into_owned()
}

/// It prints as Go's message.
#[derive(Clone, Debug, thiserror::Error)]
pub enum MarshalError {
    #[error("error marshaling into JSON: {0}")]
    Json(#[from] json::Unsupported),
    #[error("error converting JSON to YAML: {0}")]
    Yaml(#[from] Error),
    #[error("cannot marshal type: complex128")]
    Complex,
}

/// `Marshal` of `sigs.k8s.io/yaml`, which is Helm's `toYaml` before it trims the final line break.
///
/// Like it, this writes JSON and reads that as YAML first, so a string with DEL in it is an error.
pub fn marshal(value: &Value) -> Result<Vec<u8>, MarshalError> {
    let mut out = Vec::new();
    if survives_json(value) {
        emit::document(&mut out, value, Dialect::V2);
    } else {
        emit::document(&mut out, &through_json(value)?, Dialect::V2);
    }
    Ok(out)
}

pub(super) fn through_json(value: &Value) -> Result<Value, MarshalError> {
    let mut text = Vec::new();
    json::write(&mut text, value, json::Style::Compact)?;
    Ok(read_verbatim(&Source::file("toYaml", String::from_utf8_lossy(&text)).whole(), &Options::default())?)
}

/// Whether it surely prints alike with and without [`through_json`], as nearly all of a chart's values do.
fn survives_json(value: &Value) -> bool {
    const ORDINARY_DEPTH: usize = 32;
    const ORDINARY_KEY_BYTES: usize = 128;
    let is_ordinary = |text: &[u8]| text.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n'));
    let entry_survives =
        |(key, entry): &(Str, Value)| key.len() <= ORDINARY_KEY_BYTES && is_ordinary(key) && survives_json(entry);
    match value {
        _ if value.depth() > ORDINARY_DEPTH => false,
        Value::Nil | Value::Bool(_) | Value::Int(_) | Value::Int64(_) => true,
        Value::Float(number) => number.is_normal(),
        Value::Str(text) => is_ordinary(text),
        Value::List(list) => {
            !list.is_nil() && list.collection_type().element != Element::Uint8 && list.iter().all(survives_json)
        }
        Value::Map(map) => !map.is_nil() && map.entries().iter().all(entry_survives),
        _ => false,
    }
}

/// go-yaml 3 with an indentation of two, which is Helm's `toYamlPretty` before it trims the final line break.
pub fn marshal_pretty(value: &Value) -> Result<Vec<u8>, MarshalError> {
    let mut has_complex = false;
    value.walk(&mut |_, part| has_complex |= matches!(part, Value::Complex(..)));
    if has_complex {
        return Err(MarshalError::Complex);
    }
    let mut out = Vec::new();
    emit::document(&mut out, value, Dialect::V3);
    Ok(out)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn output_has_the_layout_of_kubectl() {
        let value =
            json!({"a": [{"b": "yes", "c": [[1, 2.5], []]}, "0644"], "d": {"e": "x\ny\n", "f": {}, "<<": "a: b"}});
        let expected = "\
a:
- b: \"yes\"
  c:
  - - 1
    - 2.5
  - []
- \"0644\"
d:
  \"<<\": 'a: b'
  e: |
    x
    y
  f: {}
";
        assert_eq!(to_string(&value.into()), expected);
    }

    #[test]
    fn output_has_nothing_that_a_terminal_acts_on() {
        assert_eq!(to_string(&"\u{1b}[2J\u{9b}\u{202e}\n".into()), "\"\\e[2J\\x9B\\u202E\\n\"\n");
    }
}
