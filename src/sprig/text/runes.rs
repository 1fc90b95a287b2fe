//! Go's cases and categories of runes. The tests on `char` use derived properties, which are wider.

use std::sync::LazyLock;

use crate::gotemplate::unicode::{CharacterSet, runes};

pub fn chars(text: &[u8]) -> impl Iterator<Item = char> {
    runes(text).map(|(rune, _)| rune)
}

/// `text` without the runes at either end that pass `test`.
pub fn trim_matching(text: &[u8], test: impl Fn(char) -> bool) -> &[u8] {
    let mut text = &text[runes(text).take_while(|&(rune, _)| test(rune)).map(|(_, bytes)| bytes.len()).sum()..];
    while let Some((rune, bytes)) = runes(&text[text.len().saturating_sub(char::MAX_LEN_UTF8)..]).last()
        && test(rune)
    {
        text = &text[..text.len() - bytes.len()];
    }
    text
}

pub fn is_upper(rune: char) -> bool {
    static UPPER: LazyLock<CharacterSet> = LazyLock::new(|| CharacterSet::of(r"\p{Lu}"));
    if rune.is_ascii() { rune.is_ascii_uppercase() } else { UPPER.contains(rune) }
}

pub fn is_lower(rune: char) -> bool {
    static LOWER: LazyLock<CharacterSet> = LazyLock::new(|| CharacterSet::of(r"\p{Ll}"));
    if rune.is_ascii() { rune.is_ascii_lowercase() } else { LOWER.contains(rune) }
}

pub fn is_title(rune: char) -> bool {
    static TITLE: LazyLock<CharacterSet> = LazyLock::new(|| CharacterSet::of(r"\p{Lt}"));
    !rune.is_ascii() && TITLE.contains(rune)
}

pub fn is_punctuation(rune: char) -> bool {
    static PUNCTUATION: LazyLock<CharacterSet> = LazyLock::new(|| CharacterSet::of(r"\pP"));
    PUNCTUATION.contains(rune)
}

/// Go maps one rune to one rune, so `ß` stays as it is.
pub fn to_upper(rune: char) -> char {
    let shifted = |by| char::from_u32(u32::from(rune) + by).unwrap_or(rune);
    let mut full = rune.to_uppercase();
    match rune {
        // Greek letters with a subscript iota have a one-rune form as well.
        'ᾀ'..='ᾇ' | 'ᾐ'..='ᾗ' | 'ᾠ'..='ᾧ' => shifted(8),
        'ᾳ' | 'ῃ' | 'ῳ' => shifted(9),
        _ if full.len() > 1 => rune,
        _ => full.next().unwrap_or(rune),
    }
}

pub fn to_lower(rune: char) -> char {
    rune.to_lowercase().next().unwrap_or(rune)
}

/// The upper case, but for four digraphs and for Georgian.
pub fn to_title(rune: char) -> char {
    match rune {
        'Ǆ'..='ǆ' => 'ǅ',
        'Ǉ'..='ǉ' => 'ǈ',
        'Ǌ'..='ǌ' => 'ǋ',
        'Ǳ'..='ǳ' => 'ǲ',
        'ა'..='ჿ' => rune,
        _ => to_upper(rune),
    }
}
