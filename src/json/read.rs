//! From JSON text to values.

use std::ops::Range;

use super::pieces::{self, ItemHook, Piece};
use super::{Error, ErrorKind, scan};
use crate::value::{List, Map, Str, Value};

/// Go's own bound, which no flag moves.
const MAX_DEPTH: usize = 10_000;

/// The Go type that a number gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbers {
    /// `int64` for an integer that fits and `float64` for the rest, as in a Kubernetes object.
    #[default]
    Kubernetes,
    /// Always `float64`, as from a plain `json.Unmarshal`.
    Float,
}

/// Reads one value, as Go's `json.Unmarshal` does.
pub fn parse(text: &[u8], numbers: Numbers) -> Result<Value, Error> {
    let mut reader = Reader::new(text, 0, numbers);
    let value = reader.value(0)?;
    if reader.next_token().is_some() {
        return Err(reader.invalid("after top-level value"));
    }
    reader.finish(value)
}

/// Reads values that follow one another, each with the bytes that it covers.
pub fn parse_stream(text: &str, on_item: Option<ItemHook>) -> Result<Vec<(Range<usize>, Value)>, Error> {
    let mut reader = Reader { on_item, ..Reader::new(text.as_bytes(), 0, Numbers::Kubernetes) };
    let mut documents = Vec::new();
    while reader.next_token().is_some() {
        let start = reader.at;
        let value = reader.value(0)?;
        documents.push((start..reader.at, value));
    }
    reader.finish(documents)
}

struct Reader<'a> {
    text: &'a [u8],
    at: usize,
    numbers: Numbers,
    on_item: Option<ItemHook<'a>>,
    /// The members of every open list and map.
    items: Vec<Value>,
    entries: Vec<(Str, Value)>,
    unescaped: Vec<u8>,
    /// Held back, because Go checks the whole syntax before it converts a number.
    out_of_range: Option<Error>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a [u8], at: usize, numbers: Numbers) -> Self {
        Self {
            text,
            at,
            numbers,
            on_item: None,
            items: Vec::new(),
            entries: Vec::new(),
            unescaped: Vec::new(),
            out_of_range: None,
        }
    }

    fn finish<T>(self, result: T) -> Result<T, Error> {
        self.out_of_range.map_or(Ok(result), Err)
    }

    fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    fn eat(&mut self, choices: &[u8]) -> bool {
        let is_there = self.peek().is_some_and(|byte| choices.contains(&byte));
        self.at += usize::from(is_there);
        is_there
    }

    /// Skips white space, and gives the byte after it.
    #[inline]
    fn next_token(&mut self) -> Option<u8> {
        loop {
            match self.peek() {
                Some(b'\n') => self.at = scan::skip_spaces(self.text, self.at + 1),
                Some(b' ' | b'\t' | b'\r') => self.at += 1,
                other => return other,
            }
        }
    }

    #[cold]
    fn invalid(&self, context: &'static str) -> Error {
        let kind = self.peek().map_or(ErrorKind::UnexpectedEnd, |byte| ErrorKind::InvalidCharacter { byte, context });
        Error { offset: self.at, kind }
    }

    /// Inside a number or an escape, Go reports the end of the text as a space.
    #[cold]
    fn invalid_in_token(&self, context: &'static str) -> Error {
        Error { offset: self.at, kind: ErrorKind::InvalidCharacter { byte: self.peek().unwrap_or(b' '), context } }
    }

    fn value(&mut self, depth: usize) -> Result<Value, Error> {
        match self.next_token() {
            Some(b'"') => self.string(Str::new).map(Value::Str),
            Some(b'{' | b'[') if depth == MAX_DEPTH => Err(self.invalid("exceeded max depth")),
            Some(b'{') => self.map(depth + 1).map(Value::Map),
            Some(b'[') => self.list(depth + 1).map(Value::List),
            Some(b'-' | b'0'..=b'9') => self.number(),
            Some(b't') => self.literal("true", Value::Bool(true)),
            Some(b'f') => self.literal("false", Value::Bool(false)),
            Some(b'n') => self.literal("null", Value::Nil),
            _ => Err(self.invalid("looking for beginning of value")),
        }
    }

    /// Skips an opening bracket, and `closing` if that comes next.
    fn open_is_empty(&mut self, closing: u8) -> bool {
        self.at += 1;
        self.next_token();
        self.eat(&[closing])
    }

    /// Skips the comma or the `closing` bracket after a member.
    #[inline]
    fn was_last(&mut self, closing: u8, context: &'static str) -> Result<bool, Error> {
        let byte = self.next_token().filter(|&byte| byte == b',' || byte == closing);
        let is_last = byte.ok_or_else(|| self.invalid(context))? == closing;
        self.at += 1;
        Ok(is_last)
    }

    fn map(&mut self, depth: usize) -> Result<Map, Error> {
        let start = self.entries.len();
        let mut is_closed = self.open_is_empty(b'}');
        while !is_closed {
            if self.next_token() != Some(b'"') {
                return Err(self.invalid("looking for beginning of object key string"));
            }
            let key = self.string(Str::interned)?;
            if self.next_token() != Some(b':') {
                return Err(self.invalid("after object key"));
            }
            self.at += 1;
            let value = if depth == 1 && key == "items" { self.top_level_items()? } else { self.value(depth)? };
            self.entries.push((key, value));
            is_closed = self.was_last(b'}', "after object key:value pair")?;
        }
        Ok(Map::from_tail(&mut self.entries, start))
    }

    fn list(&mut self, depth: usize) -> Result<List, Error> {
        let start = self.items.len();
        if !self.open_is_empty(b']') {
            self.push_items(depth, usize::MAX, None)?;
        }
        Ok(List::from_tail(&mut self.items, start))
    }

    /// Reads items until one starts at or after `stop`. Tells whether the list ended first.
    fn push_items(&mut self, depth: usize, stop: usize, on_item: Option<ItemHook>) -> Result<bool, Error> {
        while self.at < stop {
            let start = self.at;
            let item = self.value(depth)?;
            self.items.push(match on_item {
                Some(hook) => hook(item, start..self.at),
                None => item,
            });
            if self.was_last(b']', "after array element")? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn top_level_items(&mut self) -> Result<Value, Error> {
        self.long_list().map_or_else(|| self.value(1), Ok)
    }

    /// Reads the objects of a long Kubernetes List in parallel. Any error is left for the ordinary reader to report.
    fn long_list(&mut self) -> Option<Value> {
        if self.next_token() != Some(b'[') || !pieces::is_worth_splitting(self.text.len() - self.at) {
            return None;
        }
        // Each object is likely to open as the first does, up to the colon after its first key.
        let text = self.text;
        let numbers = self.numbers;
        let first = self.at + 1;
        let opening = text[first..].iter().take(100).position(|&byte| byte == b':')?;
        let marker = [b",", &text[first..first + opening]].concat();
        let list = pieces::read_list(text, first, (&marker, 1), |text, start, stop| {
            let mut reader = Reader::new(text, start, numbers);
            let is_last = reader.push_items(2, stop, self.on_item).ok()?;
            reader.out_of_range.is_none().then_some(Piece { items: reader.items, end: reader.at, is_last })
        })?;
        self.at = list.end;
        Some(list.items.into())
    }

    fn literal(&mut self, literal: &'static str, value: Value) -> Result<Value, Error> {
        for expected in literal.bytes() {
            if !self.eat(&[expected]) {
                let kind = ErrorKind::Misspelled { byte: self.peek().unwrap_or(b' '), literal, expected };
                return Err(Error { offset: self.at, kind });
            }
        }
        Ok(value)
    }

    fn digits(&mut self, context: &'static str) -> Result<(), Error> {
        let count = self.text[self.at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.at += count;
        if count == 0 { Err(self.invalid_in_token(context)) } else { Ok(()) }
    }

    fn number(&mut self) -> Result<Value, Error> {
        let start = self.at;
        self.eat(b"-");
        if !self.eat(b"0") {
            self.digits("in numeric literal")?;
        }
        if self.eat(b".") {
            self.digits("after decimal point in numeric literal")?;
        }
        if self.eat(b"eE") {
            self.eat(b"+-");
            self.digits("in exponent of numeric literal")?;
        }
        let literal = std::str::from_utf8(&self.text[start..self.at]).unwrap_or_default();
        if self.numbers == Numbers::Kubernetes
            && let Ok(integer) = literal.parse()
        {
            return Ok(Value::Int64(integer));
        }
        Ok(literal.parse::<f64>().ok().filter(|number| number.is_finite()).map(Value::Float).unwrap_or_else(|| {
            self.out_of_range.get_or_insert(Error { offset: start, kind: ErrorKind::NumberOutOfRange(literal.into()) });
            Value::Nil
        }))
    }

    #[inline]
    fn string(&mut self, make: impl Fn(&[u8]) -> Str) -> Result<Str, Error> {
        let start = self.at + 1;
        let is_special =
            |chunk: scan::Chunk| chunk.equal(b'"') | chunk.equal(b'\\') | chunk.below(b' ') | chunk.non_ascii();
        let end = scan::find(self.text, start, is_special);
        if self.text.get(end) == Some(&b'"') {
            self.at = end + 1;
            return Ok(make(&self.text[start..end]));
        }
        self.at = start;
        self.escaped_string()
    }

    fn escaped_string(&mut self) -> Result<Str, Error> {
        self.unescaped.clear();
        loop {
            let end =
                scan::find(self.text, self.at, |chunk| chunk.equal(b'"') | chunk.equal(b'\\') | chunk.below(b' '));
            push_as_utf8(&mut self.unescaped, &self.text[self.at..end]);
            self.at = end;
            if self.eat(b"\"") {
                return Ok(Str::new(&self.unescaped));
            }
            if !self.eat(b"\\") {
                return Err(self.invalid("in string literal"));
            }
            let character = self.escape()?;
            self.unescaped.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }

    fn escape(&mut self) -> Result<char, Error> {
        let character = match self.peek() {
            Some(byte @ (b'"' | b'\\' | b'/')) => char::from(byte),
            Some(b'b') => '\u{8}',
            Some(b'f') => '\u{c}',
            Some(b'n') => '\n',
            Some(b'r') => '\r',
            Some(b't') => '\t',
            Some(b'u') => return self.unicode_escape(),
            _ => return Err(self.invalid_in_token("in string escape code")),
        };
        self.at += 1;
        Ok(character)
    }

    /// Half a surrogate pair becomes U+FFFD.
    fn unicode_escape(&mut self) -> Result<char, Error> {
        let first = self.code_unit()?;
        let after_first = self.at;
        if (0xD800..0xDC00).contains(&first) && self.eat(b"\\") && self.peek() == Some(b'u') {
            let second = self.code_unit()?;
            if let Some(Ok(character)) = char::decode_utf16([first, second]).next() {
                return Ok(character);
            }
        }
        self.at = after_first;
        Ok(char::from_u32(first.into()).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// Reads a `u` and four hexadecimal digits.
    fn code_unit(&mut self) -> Result<u16, Error> {
        self.at += 1;
        (0..4).try_fold(0, |unit, _| {
            let digit = self.peek().and_then(|byte| char::from(byte).to_digit(16));
            let digit = digit.ok_or_else(|| self.invalid_in_token("in \\u hexadecimal character escape"))?;
            self.at += 1;
            Ok(unit << 4 | digit as u16)
        })
    }
}

/// Go puts one U+FFFD for each byte that is not UTF-8.
fn push_as_utf8(out: &mut Vec<u8>, bytes: &[u8]) {
    if bytes.is_ascii() {
        return out.extend_from_slice(bytes);
    }
    for chunk in bytes.utf8_chunks() {
        out.extend_from_slice(chunk.valid().as_bytes());
        chunk.invalid().iter().for_each(|_| out.extend_from_slice("\u{FFFD}".as_bytes()));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(text: &str) -> Result<Value, String> {
        parse(text.as_bytes(), Numbers::Kubernetes).map_err(|error| error.to_string())
    }

    #[test]
    fn numbers_are_typed_as_asked() {
        assert_eq!(read("[1, 1.0, 9223372036854775808]").unwrap(), json!([1, 1.0, 9_223_372_036_854_775_808.0]).into());
        assert_eq!(parse(b"1", Numbers::Float).unwrap(), Value::Float(1.0));
    }

    #[test]
    fn broken_characters_are_replaced() {
        assert_eq!(read(r#""\ud83d\ude00 \ud83d\u0041 \ude00\/""#).unwrap(), "😀 \u{FFFD}A \u{FFFD}/".into());
        assert_eq!(parse(b"\"\xe2\x82\"", Numbers::Float).unwrap(), "\u{FFFD}\u{FFFD}".into());
    }

    #[test]
    fn errors_have_the_words_of_go() {
        for (text, message) in [
            ("", "unexpected end of JSON input"),
            ("{\"a\"", "unexpected end of JSON input"),
            ("tru", "invalid character ' ' in literal true (expecting 'e')"),
            ("[1,]", "invalid character ']' looking for beginning of value"),
            ("{'a':1}", r"invalid character '\'' looking for beginning of object key string"),
            ("01", "invalid character '1' after top-level value"),
            ("1.", "invalid character ' ' after decimal point in numeric literal"),
            ("\"a\nb\"", r"invalid character '\n' in string literal"),
            ("é", "invalid character 'Ã' looking for beginning of value"),
            ("[1e999]", "json: cannot unmarshal number 1e999 into Go value of type float64"),
            ("[1e999 1]", "invalid character '1' after array element"),
        ] {
            assert_eq!(read(text).unwrap_err(), message, "{text}");
        }
    }

    #[test]
    fn a_stream_keeps_the_place_of_each_document() {
        let documents = parse_stream(" {\"a\":1}\n[]\n", None).unwrap();
        assert_eq!(documents, [(1..8, json!({"a": 1}).into()), (9..11, json!([]).into())]);
    }

    #[test]
    fn a_long_list_survives_members_that_look_like_items() {
        let items: Vec<_> = (0..6000).map(|n| json!({"a": n, "b": vec![json!({"a": "x"}); 7]})).collect();
        let list = json!({"items": items, "more": items});
        for text in [list.to_string(), format!("{list:#}")] {
            assert_eq!(read(&text).unwrap(), Value::from(&list));
        }
    }
}
