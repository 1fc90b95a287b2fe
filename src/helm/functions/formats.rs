//! To and from YAML and JSON. Only `mustToYaml` fails: a writer gives `""`, and a reader gives its error as data.

use crate::gotemplate::{CallError, Context, Functions};
use crate::helm::version::HelmVersion;
use crate::json::{self, Numbers, Style};
use crate::limits::Exceeded;
use crate::map;
use crate::source::Source;
use crate::value::{CollectionType, List, Map, Str, Value};
use crate::yaml;

/// What sigs.k8s.io/yaml puts before a fault of its first step, and of its second.
pub const NOT_YAML: &str = "error converting YAML to JSON: ";
pub const MISTYPED_YAML: &str = "error unmarshaling JSON: while decoding JSON: ";

pub(super) fn register(functions: &mut Functions, helm: &HelmVersion) {
    functions
        .add("toYaml", to_yaml)
        .add("toYamlPretty", to_yaml_pretty)
        .add("toJson", to_json)
        .add("fromYaml", from_yaml)
        .add("fromYamlArray", from_yaml_array)
        .add("fromJson", from_json)
        .add("fromJsonArray", from_json_array);
    if helm.has_must_writers {
        functions.add("mustToYaml", must_to_yaml);
    }
}

/// `{{ toYaml .Values.resources | nindent 2 }}`
pub(super) fn to_yaml(context: &mut Context, value: &Value) -> Result<Vec<u8>, CallError> {
    Ok(without_last_newline(yaml::marshal(&plain_for_indenting(context, value)?).unwrap_or_default()))
}

fn must_to_yaml(context: &mut Context, value: &Value) -> Result<Vec<u8>, CallError> {
    let text = yaml::marshal(&plain_for_indenting(context, value)?).map_err(CallError::other)?;
    Ok(without_last_newline(text))
}

/// As `toYaml`, but lists are indented and long lines stay whole.
fn to_yaml_pretty(context: &mut Context, value: &Value) -> Result<Vec<u8>, CallError> {
    Ok(without_last_newline(yaml::marshal_pretty(&plain_for_indenting(context, value)?).unwrap_or_default()))
}

/// `value` with this render's writes in it. The text of a deep value is mostly indentation, and can be far larger than
/// the value, so that is charged to the budget before it is written.
pub(super) fn plain_for_indenting(context: &mut Context, value: &Value) -> Result<Value, Exceeded> {
    const ORDINARY_DEPTH: usize = 32;
    let value = context.plain(value)?;
    if value.depth() > ORDINARY_DEPTH {
        context.charge_bytes(indentation(&value, 0))?;
    }
    Ok(value)
}

fn indentation(value: &Value, width: usize) -> usize {
    // Text is folded at spaces as well as at its own line ends.
    let breaks = value.as_string().map_or(0, |text| text.iter().filter(|byte| byte.is_ascii_whitespace()).count());
    let entries = value.entries().iter().map(|(key, entry)| indentation(entry, width + key.len() + 2));
    let items = value.items().iter().map(|item| indentation(item, width + 2));
    entries.chain(items).fold(width.saturating_mul(breaks + 1), usize::saturating_add)
}

fn without_last_newline(mut text: Vec<u8>) -> Vec<u8> {
    text.pop_if(|last| *last == b'\n');
    text
}

fn to_json(context: &mut Context, value: &Value) -> Result<Vec<u8>, CallError> {
    let mut text = Vec::new();
    Ok(json::write(&mut text, &context.plain(value)?, Style::Compact).map(|()| text).unwrap_or_default())
}

/// `{{ (include "chart.settings" . | fromYaml).port }}`
fn from_yaml(context: &mut Context, text: &Str) -> Result<Map, CallError> {
    Ok(match read_yaml(context, text)? {
        Ok(Value::Nil) => Map::default(),
        read => map_or_error(read, MISTYPED_YAML),
    })
}

fn from_yaml_array(context: &mut Context, text: &Str) -> Result<List, CallError> {
    Ok(match read_yaml(context, text)? {
        Ok(Value::Nil) => List::default(),
        read => list_or_error(read, MISTYPED_YAML),
    })
}

fn from_json(context: &mut Context, text: &[u8]) -> Result<Map, CallError> {
    Ok(map_or_error(read_json(context, text)?, ""))
}

fn from_json_array(context: &mut Context, text: &[u8]) -> Result<List, CallError> {
    Ok(list_or_error(read_json(context, text)?, ""))
}

/// The value in a text, or Go's message about it.
type Read = Result<Value, String>;

/// Only a limit fails the template. The result is a deep copy, so that aliases share nothing.
fn read_yaml(context: &mut Context, text: &Str) -> Result<Read, CallError> {
    let Some(text) = text.as_str() else { return Ok(Err(format!("{NOT_YAML}yaml: invalid leading UTF-8 octet"))) };
    let options = yaml::Options { numbers: Numbers::Float, limits: *context.limits(), ..Default::default() };
    match yaml::read_verbatim(&Source::file("", text).whole(), &options) {
        Ok(value) if text.contains('*') => Ok(Ok(context.plain(&value)?.map_scalars(&mut Value::clone))),
        Ok(value) => Ok(Ok(context.plain(&value)?)),
        Err(error) => error.exceeded().map_or_else(|| Ok(Err(format!("{NOT_YAML}{error}"))), |limit| Err(limit.into())),
    }
}

fn read_json(context: &mut Context, text: &[u8]) -> Result<Read, CallError> {
    Ok(match json::parse(text, Numbers::Float) {
        Ok(value) => Ok(context.plain(&value)?),
        Err(error) => Err(error.to_string()),
    })
}

fn map_or_error(read: Read, prefix: &str) -> Map {
    match read {
        Ok(Value::Map(map)) => map,
        Ok(Value::Nil) => Map::nil(CollectionType::MAP),
        Ok(other) => map! { "Error" => mistyped(prefix, &other, CollectionType::MAP) },
        Err(message) => map! { "Error" => message },
    }
}

fn list_or_error(read: Read, prefix: &str) -> List {
    match read {
        Ok(Value::List(list)) => list,
        Ok(Value::Nil) => List::nil(CollectionType::LIST),
        Ok(other) => List::from_iter([mistyped(prefix, &other, CollectionType::LIST)]),
        Err(message) => List::from_iter([message]),
    }
}

fn mistyped(prefix: &str, found: &Value, wanted: &CollectionType) -> String {
    format!("{prefix}json: cannot unmarshal {} into Go value of type {}", json_kind(found), wanted.name)
}

/// What `encoding/json` calls a value in its messages.
pub const fn json_kind(value: &Value) -> &'static str {
    match value {
        Value::Map(_) => "object",
        Value::List(_) => "array",
        Value::Str(_) => "string",
        Value::Bool(_) => "bool",
        _ => "number",
    }
}
