//! From a place in a string's value back to the text of its scalar.
//!
//! In every style, all characters but white space appear in the text in order, so the two are walked side by side.

use std::iter::Peekable;
use std::ops::Range;

use crate::source::Span;
use crate::yaml::read::tree;
use crate::yaml::scalar::escape;

/// How many characters lie between two places from which a walk can go on.
const STRIDE: usize = 256;

/// For one look-up. A [`ScalarIndex`] serves many.
pub fn span_in_scalar(scalar: &Span, decoded: &str, range: Range<usize>) -> Span {
    span_from(Progress::start(scalar), scalar, decoded, range)
}

/// Makes the cost of a look-up the same anywhere in a long scalar, such as a template with many findings.
pub struct ScalarIndex {
    scalar: Span,
    stops: Vec<Progress>,
}

impl ScalarIndex {
    /// `scalar` is a [`super::Located::value`], and `decoded` its value.
    pub fn of(scalar: Span, decoded: &str) -> Self {
        let stops =
            walk(Progress::start(&scalar), &scalar, decoded).map(|(before, ..)| before).step_by(STRIDE).collect();
        Self { scalar, stops }
    }

    /// The part of the scalar that gave these bytes of its value.
    pub fn span(&self, decoded: &str, range: Range<usize>) -> Span {
        let earlier = &self.stops[..self.stops.partition_point(|stop| stop.decoded <= range.start)];
        span_from(
            earlier.last().copied().unwrap_or_else(|| Progress::start(&self.scalar)),
            &self.scalar,
            decoded,
            range,
        )
    }
}

/// How far a walk has come.
#[derive(Clone, Copy)]
struct Progress {
    decoded: usize,
    /// The start of the next character of the scalar, and the end of the last one that had a counterpart.
    written: usize,
    reached: usize,
}

impl Progress {
    fn start(scalar: &Span) -> Self {
        let mut written = SourceCharacters::of(scalar.text());
        Self { decoded: 0, written: written.at, reached: written.next().map_or(0, |(place, _)| place.start) }
    }
}

/// Each character of `decoded`, with the progress before it and its place in the scalar.
fn walk<'a>(
    from: Progress,
    scalar: &'a Span,
    decoded: &'a str,
) -> impl Iterator<Item = (Progress, char, Range<usize>)> + 'a {
    let mut written = SourceCharacters { at: from.written, ..SourceCharacters::of(scalar.text()) }.peekable();
    let mut reached = from.reached;
    decoded.get(from.decoded..).unwrap_or_default().char_indices().map(move |(offset, character)| {
        let next = written.peek().map_or(scalar.text().len(), |(place, _)| place.start);
        let before = Progress { decoded: from.decoded + offset, written: next, reached };
        let place = place_of(character, &mut written).unwrap_or(reached..reached);
        reached = place.end;
        (before, character, place)
    })
}

fn span_from(from: Progress, scalar: &Span, decoded: &str, range: Range<usize>) -> Span {
    let (mut start, mut reached) = (None, from.reached);
    for (Progress { decoded: offset, .. }, character, place) in walk(from, scalar, decoded) {
        if offset >= range.end && start.is_some() {
            break;
        }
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
    fn an_index_finds_what_a_walk_from_the_start_does() {
        for text in [
            format!("v: |\n{}", "  é {{ .x }}\n\n".repeat(60)),
            format!("v: \"{}\"", "\\u00e9 \\\"a\n  b\\n".repeat(90)),
        ] {
            let document = Source::file("f", text).whole();
            let value = read(&document, &Options::default()).unwrap();
            let (scalar, decoded) = (locate(&document, &path!["v"]).value, value["v"].as_str().unwrap());
            let index = ScalarIndex::of(scalar.clone(), decoded);
            assert!(index.stops.len() > 2);
            for range in (0..=decoded.len()).flat_map(|start| [start..start, start..start + 3]) {
                assert_eq!(index.span(decoded, range.clone()), span_in_scalar(&scalar, decoded, range));
            }
        }
    }

    #[test]
    fn an_empty_range_and_the_end_have_places_too() {
        let scalar = Source::file("f", "\"\\ud83d\\ude00ab\"").whole();
        assert_eq!(span_in_scalar(&scalar, "😀ab", 5..5).range(), 14..14);
        assert_eq!(span_in_scalar(&scalar, "😀ab", 6..9).range(), 15..15);
    }
}
