//! `toToml` and `fromToml`. No Rust writer lays TOML out as Helm's does, and charts hash the text.

use std::fmt::Write;

use super::formats::plain_for_indenting;
use crate::gotemplate::{CallError, Context, Functions};
use crate::map;
use crate::value::{Map, Str, Value, positional};

const NIL_ITEM: &str = "toml: cannot encode array with nil element";
const NOT_A_TABLE: &str = "toml: top-level values must be Go maps or structs";

pub(super) fn register(functions: &mut Functions) {
    functions.add("toToml", to_toml).add("fromToml", from_toml);
}

/// `{{ toToml .Values.config }}`. What cannot be written gives the reason in place of the text.
fn to_toml(context: &mut Context, value: &Value) -> Result<String, CallError> {
    let value = plain_for_indenting(context, value)?;
    let mut writer = Writer::default();
    let written = match Shape::of(&value) {
        _ if value.is_nil() => return Err("reflect: call of reflect.Value.Type on zero Value".into()),
        Shape::Table => writer.table_body(&mut Vec::new(), &value),
        Shape::Tables => Err(NOT_A_TABLE),
        Shape::Inline => writer.inline(&value),
    };
    Ok(written.map_or_else(str::to_owned, |()| writer.text))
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
enum Shape {
    Inline,
    Table,
    /// A list of nothing but tables.
    Tables,
}

impl Shape {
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
    entries.sort_by_key(|(_, value)| Shape::of(value) != Shape::Inline);
    entries
}

#[derive(Default)]
struct Writer {
    text: String,
}

type Written = Result<(), &'static str>;

impl Writer {
    fn table_body(&mut self, path: &mut Vec<String>, table: &Value) -> Written {
        for (key, value) in entries_of(table) {
            let (indent, key) = ("  ".repeat(path.len()), bare_or_quoted(&key));
            let shape = Shape::of(&value);
            if shape == Shape::Inline {
                _ = write!(self.text, "{indent}{key} = ");
                self.inline(&value)?;
                self.text.push('\n');
                continue;
            }
            path.push(key);
            let (tables, open, close) = match shape {
                Shape::Tables => (value.items(), "[[", "]]"),
                _ => (std::slice::from_ref(&value), "[", "]"),
            };
            for table in tables {
                let is_set_off = !self.text.is_empty() && (shape == Shape::Tables || path.len() == 1);
                _ = writeln!(
                    self.text,
                    "{}{indent}{open}{}{close}",
                    if is_set_off { "\n" } else { "" },
                    path.join(".")
                );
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
            _ if Shape::of(value) == Shape::Table => {
                let entries = entries_of(value);
                return self
                    .enclosed(['{', '}'], entries.iter().map(|(key, item)| (bare_or_quoted(key) + " = ", item)));
            }
            Value::Str(text) => self.text += &quoted(text),
            Value::Float(number) if number.fract() == 0.0 => _ = write!(self.text, "{number}.0"),
            Value::Float(number) => self.text += &positional(*number).to_lowercase(),
            other => self.text += &crate::gotemplate::fmt::to_string(other),
        }
        Ok(())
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
