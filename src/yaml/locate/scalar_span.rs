//! From a place in a string's value back to the text of its scalar.
//!
//! In every style, all characters but white space appear in the text in order, so the two are walked side by side.

use std::iter::Peekable;
use std::ops::Range;

use crate::source::Span;
use crate::yaml::read::tree;
use crate::yaml::scalar::escape;

/// The part of `scalar`, a [`super::Located::value`], that gave these bytes of its value `decoded`.
pub fn span_in_scalar(scalar: &Span, decoded: &str, range: Range<usize>) -> Span {
    let mut written = SourceCharacters::of(scalar.text()).peekable();
    let mut reached = written.peek().map_or(0, |(place, _)| place.start);
    let mut start = None;
    for (offset, character) in decoded.char_indices() {
        if offset >= range.end && start.is_some() {
            break;
        }
        let place = place_of(character, &mut written).unwrap_or(reached..reached);
        if offset + character.len_utf8() > range.start {
            start.get_or_insert(place.start);
        }
        reached = if offset < range.end { place.end } else { place.start };
    }
    scalar.part(start.unwrap_or(reached)..reached)
}

/// White space may have been folded, and then has no place of its own.
fn place_of(wanted: char, written: &mut Peekable<SourceCharacters>) -> Option<Range<usize>> {
    let is_blank = |character: char| matches!(character, ' ' | '\t' | '\r');
    let (place, _) = match wanted {
        '\n' => {
            while written.next_if(|&(_, character)| is_blank(character)).is_some() {}
            written.next_if(|&(_, character)| character == '\n')?
        }
        _ if is_blank(wanted) => written.next_if(|&(_, character)| is_blank(character) || character == '\n')?,
        _ => written.find(|&(_, character)| character == wanted)?,
    };
    Some(place)
}

/// The characters of a scalar with their places: escapes decoded, but nothing folded.
struct SourceCharacters<'a> {
    text: &'a str,
    at: usize,
    /// What the scalar starts with, which tells its style.
    indicator: Option<char>,
}

impl<'a> SourceCharacters<'a> {
    fn of(text: &'a str) -> Self {
        let body = tree::without_properties(text);
        let indicator = body.chars().next();
        let content = match indicator {
            Some('|' | '>') => body.split_once('\n').map_or("", |(_, content)| content),
            Some('"' | '\'') => &body[1..],
            _ => body,
        };
        Self { text, at: text.len() - content.len(), indicator }
    }
}

impl Iterator for SourceCharacters<'_> {
    type Item = (Range<usize>, char);

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.text.get(self.at..)?;
        let (character, length) = match (self.indicator, rest.as_bytes()) {
            (Some('\''), [b'\'', b'\'', ..]) => ('\'', 2),
            (Some('"'), [b'\\', b'\n' | b'\r', ..]) => (' ', 2),
            (Some('"'), [b'\\', b'/', ..]) => ('/', 2),
            (Some('"'), [b'\\', escaped @ ..]) => {
                let decoded = escape::decode(escaped).or_else(|| surrogate_pair(rest));
                decoded.map_or(('\\', 1), |(character, length)| (character, length + 1))
            }
            _ => rest.chars().next().map(|character| (character, character.len_utf8()))?,
        };
        self.at += length;
        Some((self.at - length..self.at, character))
    }
}

/// JSON's `\ud83d\ude00`, and its length after the first backslash.
fn surrogate_pair(text: &str) -> Option<(char, usize)> {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    Some((char::decode_utf16([unit(0)?, unit(6)?]).next()?.ok()?, 11))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::path;
    use crate::source::Source;
    use crate::yaml::{Options, locate, read};

    #[test]
    fn finds_a_part_in_every_style() {
        for (text, part, written, place) in [
            ("v: |\n  x x\n\n    {{ .x }}\n", ".x", ".x", "f:4:8"),
            ("v: &x !!str |- # .x\n  .x\n", ".x", ".x", "f:2:3"),
            ("v: >\n  é é\n  é .x\n", "é .x", "é .x", "f:3:3"),
            ("v: one\n  two three\n", "e tw", "e\n  tw", "f:1:6"),
            ("v: 'it''s ''x'''\n", "'x'", "''x''", "f:1:11"),
            ("v: \"n\\n\\u00e9 \\\n  \\ \\\"n\\\"\"\n", "\"n\"", "\\\"n\\\"", "f:2:5"),
            ("v: |\n  a\n  b\n", "a\nb", "a\n  b", "f:2:3"),
        ] {
            let document = Source::file("f", text).whole();
            let value = read(&document, &Options::default()).unwrap();
            let decoded = value["v"].as_str().unwrap();
            let start = decoded.find(part).unwrap();
            let span = span_in_scalar(&locate(&document, &path!["v"]).value, decoded, start..start + part.len());
            assert_eq!((span.text(), span.to_string().as_str()), (written, place), "{text}");
        }
    }

    #[test]
    fn an_empty_range_and_the_end_have_places_too() {
        let scalar = Source::file("f", "\"\\ud83d\\ude00ab\"").whole();
        assert_eq!(span_in_scalar(&scalar, "😀ab", 5..5).range(), 14..14);
        assert_eq!(span_in_scalar(&scalar, "😀ab", 6..9).range(), 15..15);
    }
}
