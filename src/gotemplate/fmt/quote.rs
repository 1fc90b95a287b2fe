//! Go's string and character literals, written and read.

use std::fmt::Write;

use crate::gotemplate::unicode::{is_print, runes};

/// Each character that has a short escape, with the letter that follows the backslash.
const SHORT_ESCAPES: [(char, char); 8] =
    [('\x07', 'a'), ('\x08', 'b'), ('\x0c', 'f'), ('\n', 'n'), ('\r', 'r'), ('\t', 't'), ('\x0b', 'v'), ('\\', '\\')];

/// Which characters are written as escapes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Escape {
    Unprintable,
    AllButAscii,
}

/// `strconv.Quote`.
pub fn quote(text: &[u8]) -> String {
    quote_with(text, '"', Escape::Unprintable)
}

pub(super) fn quote_with(text: &[u8], delimiter: char, escape: Escape) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push(delimiter);
    for (rune, bytes) in runes(text) {
        let is_valid = rune.len_utf8() == bytes.len();
        if rune == delimiter || rune == '\\' {
            quoted.extend(['\\', rune]);
        } else if is_valid && (rune.is_ascii() || escape == Escape::Unprintable) && is_print(rune) {
            quoted.push(rune);
        } else if let Some(&(_, letter)) = SHORT_ESCAPES.iter().find(|(escaped, _)| *escaped == rune) {
            quoted.extend(['\\', letter]);
        } else {
            _ = match (bytes, u32::from(rune)) {
                ([byte], _) => write!(quoted, "\\x{byte:02x}"),
                (_, code @ ..0x1_0000) => write!(quoted, "\\u{code:04x}"),
                (_, code) => write!(quoted, "\\U{code:08x}"),
            };
        }
    }
    quoted.push(delimiter);
    quoted
}

/// Whether `text` can stand between backquotes, on one line.
pub(super) fn can_backquote(text: &[u8]) -> bool {
    let is_allowed = |rune: char| rune == '\t' || !(rune.is_ascii_control() || matches!(rune, '`' | '\u{feff}'));
    std::str::from_utf8(text).is_ok_and(|text| text.chars().all(is_allowed))
}

/// The bytes of a string literal, given with its quotes or backquotes.
pub fn unquote(literal: &str) -> Option<Vec<u8>> {
    if let Some(raw) = literal.strip_prefix('`') {
        return Some(raw.strip_suffix('`')?.replace('\r', "").into_bytes());
    }
    let mut rest = literal.strip_prefix('"')?.strip_suffix('"')?;
    let mut bytes = Vec::with_capacity(rest.len());
    while !rest.is_empty() {
        match read_character(&mut rest, '"')? {
            Character::Byte(byte) => bytes.push(byte),
            Character::Rune(rune) => bytes.extend_from_slice(rune.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    Some(bytes)
}

/// The code of the first character in a literal such as `'a'`, and what follows it.
pub fn unquote_character(literal: &str) -> Option<(u32, &str)> {
    let mut rest = literal.strip_prefix('\'')?;
    match read_character(&mut rest, '\'')? {
        Character::Byte(byte) => Some((byte.into(), rest)),
        Character::Rune(rune) => Some((rune.into(), rest)),
    }
}

/// Where in a string literal the byte at `offset` of its value is written.
pub fn offset_in_literal(literal: &str, offset: usize) -> usize {
    let Some(mut rest) = literal.strip_prefix('"') else { return offset + 1 };
    let mut decoded = 0;
    while decoded < offset {
        decoded += match read_character(&mut rest, '"') {
            Some(Character::Byte(_)) => 1,
            Some(Character::Rune(rune)) => rune.len_utf8(),
            None => break,
        };
    }
    literal.len() - rest.len()
}

enum Character {
    /// From an octal or `\x` escape, which in a string is not encoded as UTF-8.
    Byte(u8),
    Rune(char),
}

fn read_character(rest: &mut &str, delimiter: char) -> Option<Character> {
    let mut characters = rest.chars();
    let first = characters.next().filter(|&first| first != delimiter)?;
    if first != '\\' {
        *rest = characters.as_str();
        return Some(Character::Rune(first));
    }
    let from_letter = characters.as_str();
    let letter = characters.next()?;
    *rest = characters.as_str();
    Some(match letter {
        '0'..='7' => {
            *rest = from_letter;
            Character::Byte(read_digits(rest, 3, 8)?.try_into().ok()?)
        }
        'x' => Character::Byte(read_digits(rest, 2, 16)?.try_into().ok()?),
        'u' => Character::Rune(char::from_u32(read_digits(rest, 4, 16)?)?),
        'U' => Character::Rune(char::from_u32(read_digits(rest, 8, 16)?)?),
        _ if letter == delimiter => Character::Rune(letter),
        _ => Character::Rune(SHORT_ESCAPES.iter().find(|(_, short)| *short == letter)?.0),
    })
}

fn read_digits(rest: &mut &str, count: usize, radix: u32) -> Option<u32> {
    let (digits, after) = rest.split_at_checked(count)?;
    *rest = after;
    digits.chars().try_fold(0, |code, digit| Some(code * radix + digit.to_digit(radix)?))
}
