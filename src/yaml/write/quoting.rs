//! Which style a string is written in.

use crate::json::scan;
use crate::yaml::scalar::escape::is_line_break;
use crate::yaml::scalar::resolve::{self, Typed};

/// Which writer to imitate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Ours: as kubectl, but with no folding, and quoting whatever another reader or a terminal could mistake.
    Output,
    /// go-yaml 2, which is behind kubectl and Helm's `toYaml`.
    V2,
    /// go-yaml 3, which is behind Helm's `toYamlPretty`.
    V3,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Plain,
    Single,
    Double,
    Literal,
}

/// A quick test that most strings pass: plain in every dialect, and all ASCII.
#[inline]
pub fn is_surely_plain(text: &[u8]) -> bool {
    let is_special = |chunk: scan::Chunk| chunk.unprintable() | chunk.equal(b':') | chunk.equal(b'#');
    text.first().is_some_and(u8::is_ascii_alphabetic)
        && !text.ends_with(b" ")
        && !scan::any(text, is_special)
        && Typed::of(text).is_none()
}

/// The characters that are not printable ASCII, with their offsets.
pub fn unusual_characters(text: &str) -> impl Iterator<Item = (usize, char)> {
    let next_from = |start| {
        let at = scan::find(text.as_bytes(), start, scan::Chunk::unprintable);
        Some((at, text[at..].chars().next()?))
    };
    std::iter::successors(next_from(0), move |(at, character)| next_from(at + character.len_utf8()))
}

/// What in a string rules out some styles.
#[derive(Default)]
struct Analysis {
    has_unprintable: bool,
    has_tab: bool,
    has_break: bool,
    has_space_before_break: bool,
    has_space_after_break: bool,
}

impl Dialect {
    pub fn quoting(self, text: &str) -> Quoting {
        let Analysis { has_unprintable, has_tab, has_break, has_space_before_break, has_space_after_break } =
            self.analyse(text);
        if has_unprintable || has_space_before_break || (has_tab && self != Self::V3) {
            Quoting::Double
        } else if has_break && text.contains('\n') {
            if text.ends_with(' ') { Quoting::Double } else { Quoting::Literal }
        } else if has_tab || has_space_after_break || self.looks_typed(text) {
            Quoting::Double
        } else if has_break || has_syntax(text) {
            Quoting::Single
        } else {
            Quoting::Plain
        }
    }

    fn analyse(self, text: &str) -> Analysis {
        let mut analysis = Analysis::default();
        for (at, character) in unusual_characters(text) {
            if character == '\t' {
                analysis.has_tab = true;
            } else if !self.is_printable(character) {
                analysis.has_unprintable = true;
            } else if is_line_break(character) {
                analysis.has_break = true;
                analysis.has_space_before_break |= text[..at].ends_with(' ');
                analysis.has_space_after_break |= text[at + character.len_utf8()..].starts_with(' ');
            }
        }
        analysis
    }

    /// go-yaml escapes everything beyond the Basic Multilingual Plane, emoji included.
    pub const fn is_printable(self, character: char) -> bool {
        match character {
            '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => !matches!(self, Self::Output),
            '\u{FEFF}' => false,
            _ => matches!(character, '\n' | ' '..='~' | '\u{A0}'..='\u{FFFD}'),
        }
    }

    /// Whether, unquoted, it could be read as something other than a string.
    fn looks_typed(self, text: &str) -> bool {
        let is_signed_octal =
            || text.replace('_', "").strip_prefix("0o").is_some_and(|digits| i64::from_str_radix(digits, 8).is_ok());
        let starts_with_digit = text.trim_start_matches(['+', '-']).starts_with(|first: char| first.is_ascii_digit());
        Typed::of(text.as_bytes()).is_some()
            || (starts_with_digit && (resolve::is_timestamp(text) || resolve::is_sexagesimal(text)))
            || (self == Self::V3 && starts_with_digit && is_signed_octal())
            || (self == Self::Output && matches!(text, "<<" | "="))
    }
}

/// Whether, unquoted, part of this one line would be taken for YAML syntax, or be trimmed.
fn has_syntax(text: &str) -> bool {
    let starts_with_syntax = match text.as_bytes() {
        [b'-' | b'?'] | [b'-' | b'?', b' ', ..] | [b'-', b'-', b'-', ..] | [b'.', b'.', b'.', ..] => true,
        _ => text.starts_with([' ', '#', ',', '[', ']', '{', '}', '&', '*', '!', '|', '>', '\'', '"', '%', '@', '`']),
    };
    starts_with_syntax || text.ends_with([' ', ':']) || has_inner_syntax(text.as_bytes())
}

fn has_inner_syntax(text: &[u8]) -> bool {
    let mut at = 0;
    loop {
        at = scan::find(text, at, |chunk| chunk.equal(b':') | chunk.equal(b'#'));
        match text[at..] {
            [] => return false,
            [b':', b' ', ..] => return true,
            [b'#', ..] if text[..at].ends_with(b" ") => return true,
            _ => at += 1,
        }
    }
}
