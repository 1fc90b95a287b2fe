//! `toToml` and `fromToml`. No Rust writer lays TOML out as Helm's does, and charts hash the text.

use std::fmt::Write;

use super::formats::plain_for_indenting;
use crate::gotemplate::{CallError, Context, Functions};
use crate::helm::version::HelmVersion;
use crate::map;
use crate::value::{Map, Str, Value, format_float, positional};

const NIL_ITEM: &str = "toml: cannot encode array with nil element";
const NOT_A_TABLE: &str = "toml: top-level values must be Go maps or structs";

pub(super) fn register(functions: &mut Functions, helm: &'static HelmVersion) {
    functions.add("fromToml", from_toml);
    // What cannot be written gives the reason in place of the text.
    functions.add("toToml", move |context: &mut Context, value: &Value| {
        to_toml(context, value, helm).map(|text| text.unwrap_or_else(str::to_owned))
    });
    if helm.has_must_writers {
        functions.add("mustToToml", move |context: &mut Context, value: &Value| {
            to_toml(context, value, helm)?.map_err(CallError::other)
        });
    }
}

/// The text, or why TOML cannot hold the value.
fn to_toml(
    context: &mut Context,
    value: &Value,
    helm: &HelmVersion,
) -> Result<Result<String, &'static str>, CallError> {
    let value = plain_for_indenting(context, value)?;
    let mut writer = Writer { text: String::new(), has_exponents: helm.has_toml_exponents };
    let written = match Layout::of(&value) {
        _ if value.is_nil() => return Err("reflect: call of reflect.Value.Type on zero Value".into()),
        Layout::Table => writer.table_body(&mut Vec::new(), &value),
        Layout::Tables => Err(NOT_A_TABLE),
        Layout::Inline => writer.inline(&value),
    };
    Ok(written.map(|()| writer.text))
}

/// `{{ (fromToml .Values.text).port }}`. A date or a time stays the text that it was.
fn from_toml(context: &mut Context, text: &Str) -> Result<Value, CallError> {
    let text = text.to_str();
    match text.parse::<toml::Table>() {
        Ok(table) => Ok(context.plain(&converted(&toml::Value::Table(table)))?),
        Err(error) => {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            let line = before.filter(|&byte| byte == b'\n').count() + 1;
            Ok(map! { "Error" => format!("toml: line {line}: {}", error.message()) }.into())
        }
    }
}

fn converted(value: &toml::Value) -> Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => Value::Int64(*number),
        toml::Value::Float(number) => Value::Float(*number),
        toml::Value::Boolean(flag) => Value::Bool(*flag),
        toml::Value::Datetime(time) => time.to_string().into(),
        toml::Value::Array(items) => Value::List(items.iter().map(converted).collect()),
        toml::Value::Table(table) => {
            Value::Map(table.iter().map(|(key, value)| (key, converted(value))).collect::<Map>())
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Inline,
    Table,
    /// A list of nothing but tables.
    Tables,
}

impl Layout {
    fn of(value: &Value) -> Self {
        let is_table = |value: &Value| match value {
            Value::Native(native) => native.underlying().is_none() && !native.fields().is_empty(),
            other => other.as_map().is_some(),
        };
        match value.items() {
            _ if is_table(value) => Self::Table,
            items @ [_, ..] if items.iter().all(is_table) => Self::Tables,
            _ => Self::Inline,
        }
    }
}

/// The entries of a table that are not nil, with the tables among them last.
fn entries_of(table: &Value) -> Vec<(Str, Value)> {
    let mut entries = match table {
        Value::Native(native) => native.fields().into_iter().map(|(name, value)| (name.into(), value)).collect(),
        other => other.entries().to_vec(),
    };
    entries.retain(|(_, value)| match value {
        Value::List(list) => !list.is_nil(),
        Value::Map(map) => !map.is_nil(),
        other => !other.is_nil(),
    });
    entries.sort_by_key(|(_, value)| Layout::of(value) != Layout::Inline);
    entries
}

struct Writer {
    text: String,
    has_exponents: bool,
}

type Written = Result<(), &'static str>;

impl Writer {
    fn table_body(&mut self, path: &mut Vec<String>, table: &Value) -> Written {
        for (key, value) in entries_of(table) {
            let indent = "  ".repeat(path.len());
            let key = bare_or_quoted(&key);
            let layout = Layout::of(&value);
            if layout == Layout::Inline {
                _ = write!(self.text, "{indent}{key} = ");
                self.inline(&value)?;
                self.text.push('\n');
                continue;
            }
            path.push(key);
            let (tables, open, close) = match layout {
                Layout::Tables => (value.items(), "[[", "]]"),
                _ => (std::slice::from_ref(&value), "[", "]"),
            };
            for table in tables {
                if !self.text.is_empty() && (layout == Layout::Tables || path.len() == 1) {
                    self.text.push('\n');
                }
                _ = writeln!(self.text, "{indent}{open}{}{close}", path.join("."));
                self.table_body(path, table)?;
            }
            path.pop();
        }
        Ok(())
    }

    fn inline(&mut self, value: &Value) -> Written {
        match value {
            Value::Nil => return Err(NIL_ITEM),
            Value::List(items) => return self.enclosed(['[', ']'], items.iter().map(|item| (String::new(), item))),
            _ if Layout::of(value) == Layout::Table => {
                let entries = entries_of(value);
                return self
                    .enclosed(['{', '}'], entries.iter().map(|(key, item)| (bare_or_quoted(key) + " = ", item)));
            }
            Value::Str(text) => self.text += &quoted(text),
            Value::Float(number) => self.float(*number),
            other => self.text += &crate::gotemplate::fmt::to_string(other),
        }
        Ok(())
    }

    fn float(&mut self, number: f64) {
        let digits = if self.has_exponents && number.is_finite() { format_float(number) } else { positional(number) };
        self.text += &digits.to_lowercase();
        if number.is_finite() && !digits.contains(['.', 'e']) {
            self.text += ".0";
        }
    }

    fn enclosed<'a>(&mut self, [open, close]: [char; 2], items: impl Iterator<Item = (String, &'a Value)>) -> Written {
        self.text.push(open);
        for (index, (label, item)) in items.enumerate() {
            _ = write!(self.text, "{}{label}", if index == 0 { "" } else { ", " });
            self.inline(item)?;
        }
        self.text.push(close);
        Ok(())
    }
}

fn bare_or_quoted(key: &Str) -> String {
    let is_bare = !key.is_empty() && key.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte));
    if is_bare { key.to_string() } else { quoted(key) }
}

fn quoted(text: &Str) -> String {
    // JSON's escapes are TOML's too, but for the delete character.
    serde_json::Value::from(text.to_str()).to_string().replace('\x7f', r"\u007f")
}
