//! From values to JSON text.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::scan;
use crate::value::{Element, List, Value, format_float, format_json_float};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Go's `json.Marshal`: one line, with `<`, `>` and `&` escaped.
    Compact,
    /// One line, with those three left as they are.
    Raw,
    /// Go's `json.MarshalIndent`, by two spaces.
    Pretty,
    /// Our own output: indented, with nothing in it that a terminal would act on.
    Output,
}

impl Style {
    const fn is_indented(self) -> bool {
        matches!(self, Self::Pretty | Self::Output)
    }

    const fn escapes(self, character: char) -> bool {
        match character {
            '\0'..' ' | '"' | '\\' | '\u{2028}' | '\u{2029}' => true,
            '<' | '>' | '&' => matches!(self, Self::Compact | Self::Pretty),
            '\u{7F}'..='\u{9F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => matches!(self, Self::Output),
            _ => false,
        }
    }
}

/// Something that JSON cannot hold. It prints as Go's message.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unsupported {
    #[error("json: unsupported value: {}", format_float(*.0))]
    Float(f64),
    #[error("json: unsupported type: complex128")]
    Complex,
    #[error("json: error calling MarshalJSON for type {type_name}: {cause}")]
    Method { type_name: String, cause: String },
}

/// Appends `value`, with no line end after it. What JSON cannot hold is written as `null`, and is the error.
pub fn write(out: &mut Vec<u8>, value: &Value, style: Style) -> Result<(), Unsupported> {
    let mut writer = Writer { out, style, unsupported: None };
    writer.value(value, 0);
    writer.unsupported.map_or(Ok(()), Err)
}

/// Appends `value` in [`Style::Output`] as a member `depth` levels down. The caller indents its first line.
pub fn write_item(out: &mut Vec<u8>, value: &Value, depth: usize) {
    Writer { out, style: Style::Output, unsupported: None }.value(value, depth);
}

/// One line, for messages.
pub fn to_string(value: &Value) -> String {
    let mut out = Vec::new();
    Writer { out: &mut out, style: Style::Raw, unsupported: None }.value(value, 0);
    String::from_utf8_lossy(&out).into_owned()
}

struct Writer<'a> {
    out: &'a mut Vec<u8>,
    style: Style,
    unsupported: Option<Unsupported>,
}

impl Writer<'_> {
    #[inline]
    fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    fn value(&mut self, value: &Value, depth: usize) {
        match value {
            Value::Str(string) => self.string(string),
            Value::Map(map) if !map.is_nil() => {
                self.map(map.entries().iter().map(|(key, value)| (key.as_bytes(), value)), depth);
            }
            Value::List(list) if !list.is_nil() => self.list(list, depth),
            Value::Nil | Value::Map(_) | Value::List(_) => self.text("null"),
            Value::Bool(flag) => self.text(if *flag { "true" } else { "false" }),
            Value::Int(number) | Value::Int64(number) => self.text(itoa::Buffer::new().format(*number)),
            Value::Uint8(number) => self.text(itoa::Buffer::new().format(*number)),
            Value::Uint64(number) => self.text(itoa::Buffer::new().format(*number)),
            Value::Float(number) if number.is_finite() => self.text(&format_json_float(*number)),
            Value::Float(number) => self.refuse(Unsupported::Float(*number)),
            Value::Complex(..) => self.refuse(Unsupported::Complex),
            Value::Native(native) if let Some(cause) = native.json_error() => {
                self.refuse(Unsupported::Method { type_name: native.type_name().into(), cause });
            }
            Value::Native(native) => match native.to_json() {
                Some(plain) => self.value(&plain, depth),
                None => self.map(native.fields().iter().map(|(name, value)| (name.as_bytes(), value)), depth),
            },
        }
    }

    fn refuse(&mut self, unsupported: Unsupported) {
        self.unsupported.get_or_insert(unsupported);
        self.text("null");
    }

    fn list(&mut self, list: &List, depth: usize) {
        if list.collection_type().element == Element::Uint8 {
            return self.string(BASE64_STANDARD.encode(list.to_bytes()).as_bytes());
        }
        self.members(*b"[]", list.iter(), depth, |writer, item| writer.value(item, depth + 1));
    }

    fn map<'v>(&mut self, entries: impl Iterator<Item = (&'v [u8], &'v Value)>, depth: usize) {
        self.members(*b"{}", entries, depth, |writer, (key, value)| {
            writer.string(key);
            writer.out.push(b':');
            if writer.style.is_indented() {
                writer.out.push(b' ');
            }
            writer.value(value, depth + 1);
        });
    }

    fn members<T>(
        &mut self,
        [opening, closing]: [u8; 2],
        members: impl Iterator<Item = T>,
        depth: usize,
        write_member: impl Fn(&mut Self, T),
    ) {
        self.out.push(opening);
        let mut is_empty = true;
        for member in members {
            if !std::mem::take(&mut is_empty) {
                self.out.push(b',');
            }
            self.new_line(depth + 1);
            write_member(self, member);
        }
        if !is_empty {
            self.new_line(depth);
        }
        self.out.push(closing);
    }

    #[inline]
    fn new_line(&mut self, depth: usize) {
        if self.style.is_indented() {
            self.out.push(b'\n');
            self.out.resize(self.out.len() + 2 * depth, b' ');
        }
    }

    fn string(&mut self, mut rest: &[u8]) {
        let may_need_escape = |chunk: scan::Chunk| {
            let markup = chunk.equal(b'<') | chunk.equal(b'>') | chunk.equal(b'&');
            chunk.equal(b'"') | chunk.equal(b'\\') | chunk.unprintable() | markup
        };
        self.out.push(b'"');
        loop {
            let (plain, special) = rest.split_at(scan::find(rest, 0, may_need_escape));
            self.out.extend_from_slice(plain);
            if special.is_empty() {
                return self.out.push(b'"');
            }
            rest = &special[self.first_character(special)..];
        }
    }

    /// Writes the character that `bytes` start with, and tells how many of them it took.
    fn first_character(&mut self, bytes: &[u8]) -> usize {
        let first_chunk = bytes[..bytes.len().min(4)].utf8_chunks().next();
        let Some(character) = first_chunk.and_then(|chunk| chunk.valid().chars().next()) else {
            self.text("\\ufffd");
            return 1;
        };
        match character {
            '"' => self.text("\\\""),
            '\\' => self.text("\\\\"),
            '\u{8}' => self.text("\\b"),
            '\u{c}' => self.text("\\f"),
            '\n' => self.text("\\n"),
            '\r' => self.text("\\r"),
            '\t' => self.text("\\t"),
            _ if self.style.escapes(character) => self.text(&format!("\\u{:04x}", u32::from(character))),
            _ => self.text(character.encode_utf8(&mut [0; 4])),
        }
        character.len_utf8()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::value::CollectionType;

    fn written(value: impl Into<Value>, style: Style) -> Result<String, String> {
        let mut out = Vec::new();
        write(&mut out, &value.into(), style).map_err(|error| error.to_string())?;
        Ok(String::from_utf8(out).unwrap())
    }

    #[test]
    fn each_style_escapes_its_own_set() {
        let text = "<é\u{1b}\u{9b}\u{2028}\"\n";
        assert_eq!(written(text, Style::Compact).unwrap(), "\"\\u003cé\\u001b\u{9b}\\u2028\\\"\\n\"");
        assert_eq!(written(text, Style::Raw).unwrap(), "\"<é\\u001b\u{9b}\\u2028\\\"\\n\"");
        assert_eq!(written(text, Style::Output).unwrap(), r#""<é\u001b\u009b\u2028\"\n""#);
        assert_eq!(written(&b"\xe2\x82"[..], Style::Raw).unwrap(), r#""\ufffd\ufffd""#);
    }

    #[test]
    fn indents_all_but_empty_collections() {
        let text = written(json!({"a": [1.0, {}], "b": []}), Style::Pretty).unwrap();
        assert_eq!(text, "{\n  \"a\": [\n    1,\n    {}\n  ],\n  \"b\": []\n}");
    }

    #[test]
    fn follows_go_on_its_own_types() {
        assert_eq!(written(List::nil(CollectionType::LIST), Style::Raw).unwrap(), "null");
        assert_eq!(
            written(List::typed(CollectionType::BYTES, vec![Value::Uint8(97)]), Style::Raw).unwrap(),
            "\"YQ==\""
        );
        assert_eq!(written(f64::INFINITY, Style::Raw).unwrap_err(), "json: unsupported value: +Inf");
    }
}
