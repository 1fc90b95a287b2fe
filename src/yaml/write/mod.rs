//! Writing values as YAML, for people and for Helm's functions.

mod emit;
mod key_order;
mod quoting;

use quoting::Dialect;

use super::{Error, Options, read_verbatim};
use crate::json;
use crate::source::Source;
use crate::value::Value;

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
    json::write(&mut out, value, json::Style::Compact)?;
    let plain = read_verbatim(&Source::file("toYaml", String::from_utf8_lossy(&out)).whole(), &Options::default())?;
    out.clear();
    emit::document(&mut out, &plain, Dialect::V2);
    Ok(out)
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
