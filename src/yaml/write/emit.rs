//! Laying a value out in block style.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::key_order;
use super::quoting::{self, Dialect, Quoting};
use crate::json::{self, scan};
use crate::value::{Native, Str, Value, format_json_float};
use crate::yaml::scalar::escape::{self, is_line_break};
use crate::yaml::scalar::resolve;

const INDENT: usize = 2;
/// go-yaml 2 folds a scalar at the first space beyond this column.
const FOLD_COLUMN: usize = 80;
/// A longer key is written after `? `.
const MAX_SIMPLE_KEY_LENGTH: usize = 128;

/// Appends one document, which ends in a line break.
pub fn document(out: &mut Vec<u8>, value: &Value, dialect: Dialect) {
    let mut emitter = Emitter { line_start: out.len(), out, dialect };
    emitter.node(value, 0);
    emitter.new_line(0);
}

struct Emitter<'a> {
    out: &'a mut Vec<u8>,
    dialect: Dialect,
    line_start: usize,
}

impl Emitter<'_> {
    #[inline]
    fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    fn character(&mut self, character: char) {
        self.text(character.encode_utf8(&mut [0; 4]));
        if is_line_break(character) {
            self.line_start = self.out.len();
        }
    }

    /// Ends the line, unless a scalar has just done so, and indents the next.
    #[inline]
    fn new_line(&mut self, indent: usize) {
        if self.out.len() > self.line_start {
            self.out.push(b'\n');
            self.line_start = self.out.len();
        }
        self.out.resize(self.line_start + indent, b' ');
    }

    /// A collection starts right here, and its later members line up at `indent`.
    fn node(&mut self, value: &Value, indent: usize) {
        match value {
            Value::Str(string) => self.string(string, indent.max(INDENT)),
            Value::Map(map) if map.is_empty() => self.text("{}"),
            Value::Map(map) if self.dialect == Dialect::Output => self.mapping(map.entries(), indent),
            Value::Map(map) => self.mapping(key_order::sorted(map.entries(), self.dialect), indent),
            Value::List(list) if list.is_empty() => self.text("[]"),
            Value::List(list) => self.sequence(list, indent),
            Value::Nil | Value::Complex(..) => self.text("null"),
            Value::Bool(flag) => self.text(if *flag { "true" } else { "false" }),
            Value::Int(number) | Value::Int64(number) => self.text(itoa::Buffer::new().format(*number)),
            Value::Uint8(number) => self.text(itoa::Buffer::new().format(*number)),
            Value::Uint64(number) => self.text(itoa::Buffer::new().format(*number)),
            Value::Float(number) => self.float(*number),
            Value::Native(native) => self.native(native.as_ref(), indent),
        }
    }

    /// Except for go-yaml 3, values pass through JSON first, where a whole number that fits 64 bits becomes an integer.
    fn float(&mut self, number: f64) {
        let in_json = format_json_float(number);
        let is_integer = in_json.parse::<i64>().is_ok() || in_json.parse::<u64>().is_ok();
        self.text(&if is_integer && self.dialect != Dialect::V3 { in_json } else { resolve::float_text(number) });
    }

    fn native(&mut self, native: &dyn Native, indent: usize) {
        match (native.type_name().as_ref(), native.to_json(), native.to_go_string()) {
            ("time.Time", Some(Value::Str(timestamp)), _) => self.out.extend_from_slice(&timestamp),
            ("time.Duration", _, Some(duration)) => self.node(&duration.into(), indent),
            (_, Some(plain), _) => self.node(&plain, indent),
            (_, None, _) => {
                let fields = native.fields().into_iter().map(|(name, value)| (name.to_lowercase(), value));
                self.text(&json::to_string(&Value::Map(fields.collect())));
            }
        }
    }

    fn sequence(&mut self, items: &[Value], indent: usize) {
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.new_line(indent);
            }
            self.text("- ");
            self.node(item, indent + INDENT);
        }
    }

    fn mapping<'v>(&mut self, entries: impl IntoIterator<Item = &'v (Str, Value)>, indent: usize) {
        for (index, (key, value)) in entries.into_iter().enumerate() {
            if index > 0 {
                self.new_line(indent);
            }
            if self.simple_key(key) {
                self.after_key(value, indent);
            } else {
                self.text("? ");
                self.string(key, indent + INDENT);
                self.new_line(indent);
                self.text(": ");
                self.node(value, indent + INDENT);
            }
        }
    }

    /// Writes the key and its colon, unless it is too long or has several lines.
    #[inline]
    fn simple_key(&mut self, key: &Str) -> bool {
        if key.len() > MAX_SIMPLE_KEY_LENGTH {
            return false;
        }
        if quoting::is_surely_plain(key) {
            self.out.extend_from_slice(key);
        } else if key.to_str().contains(is_line_break) {
            return false;
        } else {
            self.scalar(key, 0, false);
        }
        self.out.push(b':');
        true
    }

    fn after_key(&mut self, value: &Value, key_indent: usize) {
        let indent =
            if value.items().is_empty() || self.dialect == Dialect::V3 { key_indent + INDENT } else { key_indent };
        if value.items().is_empty() && value.entries().is_empty() {
            self.out.push(b' ');
        } else {
            self.new_line(indent);
        }
        self.node(value, indent);
    }

    #[inline]
    fn string(&mut self, string: &Str, indent: usize) {
        let may_fold = self.dialect == Dialect::V2 && string.contains(&b' ');
        if !may_fold && quoting::is_surely_plain(string) {
            self.out.extend_from_slice(string);
        } else {
            self.scalar(string, indent, may_fold);
        }
    }

    /// `indent` is that of any lines after the first.
    fn scalar(&mut self, string: &Str, indent: usize, may_fold: bool) {
        if self.dialect == Dialect::V3 && string.as_str().is_none() {
            return self.binary(string, indent);
        }
        let text = string.to_str();
        match self.dialect.quoting(&text) {
            Quoting::Literal => self.literal(&text, indent),
            quoting => self.flow_scalar(&text, quoting, indent, may_fold),
        }
    }

    fn binary(&mut self, bytes: &[u8], indent: usize) {
        const LINE: usize = 70;
        let encoded = BASE64_STANDARD.encode(bytes);
        self.text("!!binary ");
        if encoded.len() < LINE {
            return self.text(&encoded);
        }
        let lines = encoded.as_bytes().chunks(LINE).map(|line| String::from_utf8_lossy(line) + "\n");
        self.literal(&lines.collect::<String>(), indent);
    }

    fn literal(&mut self, text: &str, indent: usize) {
        self.text(if text.starts_with(|first| first == ' ' || is_line_break(first)) { "|2" } else { "|" });
        match text.strip_suffix(is_line_break) {
            None => self.text("-"),
            Some(rest) if rest.is_empty() || rest.ends_with(is_line_break) => self.text("+"),
            Some(_) => {}
        }
        self.character('\n');
        let mut start = 0;
        for (at, line_break) in quoting::unusual_characters(text).filter(|&(_, character)| is_line_break(character)) {
            self.literal_line(&text[start..at], indent);
            self.character(line_break);
            start = at + line_break.len_utf8();
        }
        self.literal_line(&text[start..], indent);
    }

    fn literal_line(&mut self, line: &str, indent: usize) {
        if !line.is_empty() {
            self.new_line(indent);
            self.text(line);
        }
    }

    fn flow_scalar(&mut self, text: &str, quoting: Quoting, indent: usize, may_fold: bool) {
        let quote = match quoting {
            Quoting::Single => "'",
            Quoting::Double => "\"",
            Quoting::Plain | Quoting::Literal => "",
        };
        self.text(quote);
        let is_special = |chunk: scan::Chunk| match quoting {
            Quoting::Double => chunk.unprintable() | chunk.equal(b'"') | chunk.equal(b'\\'),
            Quoting::Single => chunk.unprintable() | chunk.equal(b'\''),
            Quoting::Plain | Quoting::Literal => chunk.unprintable(),
        };
        if !may_fold && !scan::any(text.as_bytes(), is_special) {
            self.text(text);
        } else {
            self.flow_content(text, quoting, indent, may_fold);
        }
        self.text(quote);
    }

    fn flow_content(&mut self, text: &str, quoting: Quoting, indent: usize, may_fold: bool) {
        // go-yaml tests the start of the string where it means to test each character.
        let escapes_all = text.starts_with('\u{FEFF}') && self.dialect != Dialect::Output;
        for (at, character) in text.char_indices() {
            let before = &text[..at];
            let after = &text[at + character.len_utf8()..];
            let is_escaped = escapes_all || !self.dialect.is_printable(character) || is_line_break(character);
            if quoting == Quoting::Double && (is_escaped || matches!(character, '"' | '\\')) {
                escape::encode(self.out, character);
            } else if character == ' ' && may_fold && self.folds_between(before, after, quoting) {
                self.new_line(indent);
                // An escape keeps a second space from being read as indentation.
                self.text(if after.starts_with(' ') { "\\" } else { "" });
            } else {
                if self.out.len() == self.line_start && !before.is_empty() && !is_line_break(character) {
                    self.new_line(indent);
                }
                self.text(if quoting == Quoting::Single && character == '\'' { "'" } else { "" });
                self.character(character);
            }
        }
    }

    /// Whether the space between these two parts of a scalar becomes a line break.
    fn folds_between(&self, before: &str, after: &str, quoting: Quoting) -> bool {
        let is_inside = !before.is_empty() && !after.is_empty();
        let can_fold = !before.ends_with(' ') && (quoting == Quoting::Double || !after.starts_with(' '));
        let line = &self.out[self.line_start..];
        let mut characters = line.iter().filter(|&&byte| byte & 0xC0 != 0x80);
        is_inside && can_fold && line.len() > FOLD_COLUMN && characters.nth(FOLD_COLUMN).is_some()
    }
}
