//! Changes of case, and camel, snake and kebab case.

use super::runes::{chars, is_lower, is_punctuation, is_title, is_upper, to_lower, to_title, to_upper};
use crate::gotemplate::Functions;
use crate::gotemplate::unicode::{is_letter, runes};

pub fn register(functions: &mut Functions) {
    functions
        .add("upper", upper)
        .add("lower", lower)
        .add("title", |text: &[u8]| change_word_starts(text, separates_title_words, to_title))
        .add("untitle", |text: &[u8]| change_word_starts(text, char::is_whitespace, to_lower))
        .add("swapcase", swap_case)
        .add("camelcase", pascal_case)
        .add("snakecase", |text: &[u8]| join_words(text, b'_'))
        .add("kebabcase", |text: &[u8]| join_words(text, b'-'));
}

fn upper(text: &[u8]) -> Vec<u8> {
    if text.is_ascii() { text.to_ascii_uppercase() } else { String::from_iter(chars(text).map(to_upper)).into() }
}

fn lower(text: &[u8]) -> Vec<u8> {
    if text.is_ascii() { text.to_ascii_lowercase() } else { String::from_iter(chars(text).map(to_lower)).into() }
}

fn separates_title_words(rune: char) -> bool {
    if rune.is_ascii() { !rune.is_ascii_alphanumeric() && rune != '_' } else { rune.is_whitespace() }
}

fn change_word_starts(text: &[u8], separates_words: fn(char) -> bool, change: fn(char) -> char) -> String {
    let mut previous = ' ';
    chars(text)
        .map(|rune| if separates_words(std::mem::replace(&mut previous, rune)) { change(rune) } else { rune })
        .collect()
}

fn swap_case(text: &[u8]) -> String {
    let mut previous = ' ';
    let swap = |rune| match std::mem::replace(&mut previous, rune) {
        _ if is_upper(rune) || is_title(rune) => to_lower(rune),
        _ if !is_lower(rune) => rune,
        before if before.is_whitespace() => to_title(rune),
        _ => to_upper(rune),
    };
    chars(text).map(swap).collect()
}

fn is_connector(rune: char) -> bool {
    matches!(rune, '-' | '_') || rune.is_whitespace()
}

/// Drops one connector between words, and lowers the capitals that follow a word's own first capital.
fn pascal_case(text: &[u8]) -> String {
    let mut result = String::with_capacity(text.len());
    let mut has_word = false;
    let mut starts_word = true;
    let mut is_in_capitals = false;
    for rune in chars(text) {
        if is_connector(rune) {
            result.push(rune);
            starts_word = true;
        } else if starts_word {
            if has_word {
                result.pop();
            }
            result.push(to_upper(rune));
            has_word = true;
            starts_word = false;
            is_in_capitals = is_upper(rune);
        } else {
            is_in_capitals &= is_upper(rune);
            result.push(if is_in_capitals { to_lower(rune) } else { rune });
        }
    }
    // If the text is only connectors, Go writes the last one twice.
    if !has_word {
        result.extend(result.chars().next_back());
    }
    result
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RuneClass {
    Connector,
    Punctuation,
    Capital,
    Letter,
    Number,
    Other,
}

impl RuneClass {
    fn of(rune: char) -> Self {
        match rune {
            '\u{3400}'..='\u{4d85}' | '\u{4e00}'..='\u{9fcc}' | '\u{20000}'..='\u{2b81d}' => Self::Other,
            _ if is_connector(rune) => Self::Connector,
            _ if is_upper(rune) => Self::Capital,
            _ if is_letter(rune) => Self::Letter,
            _ if rune.is_numeric() => Self::Number,
            _ if is_punctuation(rune) => Self::Punctuation,
            _ => Self::Other,
        }
    }

    const fn is_separator(self) -> bool {
        matches!(self, Self::Connector | Self::Punctuation)
    }
}

/// The words of an identifier, each with the class of its first rune: `HTTPServer2` has `HTTP`, `Server` and `2`.
#[derive(Clone)]
struct Words<'a>(&'a [u8]);

impl<'a> Iterator for Words<'a> {
    type Item = (RuneClass, &'a [u8]);

    fn next(&mut self) -> Option<Self::Item> {
        // What is not UTF-8 belongs to the rune after it, or to the last word.
        let mut end = 0;
        let mut valid = runes(self.0)
            .map(|(rune, bytes)| {
                end += bytes.len();
                (rune, end)
            })
            .filter(|(rune, _)| *rune != char::REPLACEMENT_CHARACTER);
        let (mut class, mut length) =
            valid.next().map_or((RuneClass::Other, 0), |(rune, end)| (RuneClass::of(rune), end));
        let first_class = class;
        let mut before_last = 0;
        let boundary = valid.find_map(|(rune, end)| {
            match (class, RuneClass::of(rune)) {
                (RuneClass::Capital, RuneClass::Letter) if before_last > 0 => return Some(before_last),
                (RuneClass::Capital, RuneClass::Letter) => class = RuneClass::Letter,
                (RuneClass::Punctuation, _) if is_punctuation(rune) => {}
                (_, next) if next != class => return Some(length),
                _ => {}
            }
            before_last = std::mem::replace(&mut length, end);
            None
        });
        let word = self.0.split_off(..boundary.unwrap_or(self.0.len()))?;
        (!word.is_empty()).then_some((first_class, word))
    }
}

/// A number stays with the word before it, unless small letters follow it: `http2` but `http_2xx`.
fn join_words(text: &[u8], connector: u8) -> Vec<u8> {
    let mut result = Vec::with_capacity(text.len());
    let mut previous = RuneClass::Connector;
    let mut is_in_number = false;
    let mut words = Words(text).peekable();
    while let Some((class, word)) = words.next() {
        let is_attached = match class {
            RuneClass::Number => is_in_number || words.peek().is_none_or(|(next, _)| *next != RuneClass::Letter),
            RuneClass::Letter => is_in_number,
            _ => false,
        };
        if !is_attached && !previous.is_separator() && !class.is_separator() {
            result.push(connector);
        }
        match class {
            RuneClass::Connector => {
                for rune in chars(word) {
                    let written = if is_connector(rune) { connector.into() } else { rune };
                    result.extend(written.encode_utf8(&mut [0; char::MAX_LEN_UTF8]).bytes());
                }
            }
            RuneClass::Capital => result.extend(lower(word)),
            _ => result.extend(word),
        }
        is_in_number = class == RuneClass::Number || (is_in_number && class == RuneClass::Letter);
        previous = class;
    }
    result
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn maps_one_rune_to_one_rune() {
        assert_answers(&[
            (r#"upper "straße ᾳ""#, "STRAßE ᾼ"),
            (r#"lower "İΣ""#, "iσ"),
            (r#"title "ǆem o'neil_x a-b ა""#, "ǅem O'Neil_x A-B ა"),
            (r#"swapcase "ǆ aB ǅ""#, "ǅ Ab ǆ"),
            (r#"upper "a\xffb""#, "A�B"),
        ]);
    }

    #[test]
    fn finds_the_words_of_identifiers() {
        assert_answers(&[
            (
                r#"snakecase "HTTPServer http2xx Duration2m3s Bld4Floor3rd""#,
                "http_server_http_2xx_duration_2m3s_bld4_floor_3rd",
            ),
            (r#"kebabcase "a.-b 中文Name x_1AB""#, "a.-b-中文-name-x-1-ab"),
            (r#"snakecase "a\xffB\xff" | quote"#, r#""a_�b�""#),
            (r#"camelcase "HTTP_server""#, "HttpServer"),
            (r#"camelcase "_A_BC1DE a__b-""#, "_ABc1DEA_B-"),
            (r#"camelcase "__""#, "___"),
        ]);
    }
}
