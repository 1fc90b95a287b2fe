//! Why a text is not JSON, in Go's words and with the likely cause.

use std::fmt;

use crate::source::{Diagnostic, Span};

/// A fault in JSON text. It prints as Go's message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct Error {
    /// The byte at fault, or the length of a text that stops short.
    pub offset: usize,
    pub kind: ErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ErrorKind {
    #[error("unexpected end of JSON input")]
    UnexpectedEnd,
    #[error("invalid character {} {context}", QuotedByte(*.byte))]
    InvalidCharacter { byte: u8, context: &'static str },
    #[error("invalid character {} in literal {literal} (expecting {})", QuotedByte(*.byte), QuotedByte(*.expected))]
    Misspelled { byte: u8, literal: &'static str, expected: u8 },
    #[error("json: cannot unmarshal number {0} into Go value of type float64")]
    NumberOutOfRange(Box<str>),
}

impl Error {
    /// `text` is what was parsed.
    pub fn to_diagnostic(&self, text: &Span) -> Diagnostic {
        let (before, rest) = text.text().split_at(text.text().floor_char_boundary(self.offset));
        let at = if rest.is_empty() { before.trim_end().len().saturating_sub(1) } else { before.len() };
        let diagnostic = Diagnostic::error(format!("invalid JSON: {self}")).at(&text.part(at..at + 1));
        match likely_cause(before, rest) {
            Some(cause) => diagnostic.help(cause),
            None => diagnostic,
        }
    }
}

fn likely_cause(before: &str, rest: &str) -> Option<&'static str> {
    let previous = before.trim_end().chars().next_back();
    let (above, line) = before.rsplit_once('\n').unwrap_or(("", before));
    let starts_as_json = |first: char| first.is_whitespace() || "{}[],\"/#".contains(first);
    let is_trailer =
        above.trim_end().ends_with(['}', ']']) && !line.chars().chain(rest.chars()).next().is_none_or(starts_as_json);
    Some(match rest.chars().next() {
        None => "the text stops in the middle of a value; if the file was truncated, save or export it again",
        _ if rest.starts_with("<<<<<<<") => "this is a merge conflict marker: resolve the conflict",
        _ if is_trailer => "remove this line, which is not JSON: a shell prompt may have been copied with the text",
        Some('“' | '”' | '‘' | '’') => "replace the curly quotes with straight ones (\")",
        Some('\'') => "JSON strings take double quotes",
        Some('/' | '#') => "JSON has no comments: remove this one",
        Some('}' | ']') if previous == Some(',') => "remove the comma after the last entry",
        Some('"') if !matches!(previous, Some(',' | ':' | '{' | '[')) => "a comma or a colon is missing before this",
        Some('\n') => "close the string on its line, and write a line break in it as `\\n`",
        Some('\t') => "write a tab in a string as `\\t`",
        _ => return None,
    })
}

/// A byte as Go's scanner shows it: as if it were Latin-1, escaped where that cannot be printed.
struct QuotedByte(u8);

impl fmt::Display for QuotedByte {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            byte @ (b'\'' | b'\\') => write!(f, "'\\{}'", char::from(byte)),
            byte @ 0x07..=0x0D => write!(f, "'\\{}'", char::from(b"abtnvfr"[usize::from(byte - 0x07)])),
            byte @ (0..0x20 | 0x7F) => write!(f, "'\\x{byte:02x}'"),
            byte @ (0x80..=0xA0 | 0xAD) => write!(f, "'\\u{byte:04x}'"),
            byte => write!(f, "'{}'", char::from(byte)),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::json::parse_stream;
    use crate::source::Source;

    #[test]
    fn names_the_place_and_the_likely_cause() {
        for (text, place, cause) in [
            ("{\n  \"a\": [1,\n", "f:2:10", "truncated"),
            ("{\"a\": 1,\n}", "f:2:1", "remove the comma"),
            ("{}\nnina@box:~$ ", "f:2:2", "shell prompt"),
            ("{“a”: 1}", "f:1:2", "curly quotes"),
            ("{\"a\": 1\n \"b\": 2}", "f:2:2", "comma or a colon is missing"),
        ] {
            let diagnostic = parse_stream(text, None).unwrap_err().to_diagnostic(&Source::file("f", text).whole());
            assert_eq!(diagnostic.span().unwrap().to_string(), place);
            assert!(diagnostic.help[0].to_string().contains(cause), "{text}: {:?}", diagnostic.help);
        }
    }
}
