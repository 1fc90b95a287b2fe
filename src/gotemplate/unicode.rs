//! Characters as Go sees them.

use std::sync::LazyLock;

use regex_syntax::hir::{Class, ClassUnicode, HirKind};

/// The Unicode release of Go 1.26. Characters assigned since are neither letters nor printable there.
const UNICODE_VERSION: &str = "15.0";

/// The characters of `text` with their bytes, as Go's `range` yields them: U+FFFD for each byte that is not UTF-8.
pub fn runes(text: &[u8]) -> impl Iterator<Item = (char, &[u8])> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (rune, width) = match rest {
            [] => return None,
            [byte @ ..0x80, ..] => (char::from(*byte), 1),
            _ => {
                let valid = rest[..rest.len().min(4)].utf8_chunks().next()?.valid();
                valid.chars().next().map_or((char::REPLACEMENT_CHARACTER, 1), |rune| (rune, rune.len_utf8()))
            }
        };
        Some((rune, rest.split_off(..width)?))
    })
}

/// `unicode.IsPrint`.
pub fn is_print(rune: char) -> bool {
    static PRINTABLE: LazyLock<CharacterSet> = LazyLock::new(|| CharacterSet::of(r"\pL\pM\pN\pP\pS"));
    if rune.is_ascii() { matches!(rune, ' '..='~') } else { PRINTABLE.contains(rune) }
}

/// `unicode.IsLetter`.
pub fn is_letter(rune: char) -> bool {
    static LETTERS: LazyLock<CharacterSet> = LazyLock::new(|| CharacterSet::of(r"\pL"));
    if rune.is_ascii() { rune.is_ascii_alphabetic() } else { LETTERS.contains(rune) }
}

/// `unicode.IsDigit`.
pub fn is_digit(rune: char) -> bool {
    static DIGITS: LazyLock<CharacterSet> = LazyLock::new(|| CharacterSet::of(r"\p{Nd}"));
    if rune.is_ascii() { rune.is_ascii_digit() } else { DIGITS.contains(rune) }
}

/// General categories, from the tables that the `regex` crate brings anyway.
pub struct CharacterSet(ClassUnicode);

impl CharacterSet {
    /// The union of categories written as in a regular expression, such as `\p{Lu}\p{Lt}`.
    pub fn of(categories: &str) -> Self {
        let pattern = format!(r"[[{categories}]&&\p{{Age:{UNICODE_VERSION}}}]");
        match regex_syntax::parse(&pattern).map(|class| class.into_kind()) {
            Ok(HirKind::Class(Class::Unicode(class))) => Self(class),
            _ => Self(ClassUnicode::empty()),
        }
    }

    pub fn contains(&self, rune: char) -> bool {
        let ranges = self.0.ranges();
        ranges.get(ranges.partition_point(|range| range.end() < rune)).is_some_and(|range| range.start() <= rune)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_broken_byte_is_a_rune_of_its_own() {
        assert_eq!(runes(b"a\xe2\x82\xc3\xa9").map(|(rune, _)| rune).collect::<String>(), "a\u{fffd}\u{fffd}é");
    }

    #[test]
    fn the_sets_are_as_large_as_in_go() {
        let count = |belongs: fn(char) -> bool| (char::MIN..=char::MAX).filter(|&rune| belongs(rune)).count();
        assert_eq!((count(is_print), count(is_letter), count(is_digit)), (148998, 136104, 680));
    }
}
