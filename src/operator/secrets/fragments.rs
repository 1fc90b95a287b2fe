//! Recognising a piece of a secret in a message.
//!
//! An error of a URL, YAML or JSON parser quotes the port, the anchor or the character at which it stopped. Such a
//! piece is no value, so it has no origin.

use std::collections::BTreeSet;
use std::ops::Range;

use memchr::memmem;
use rustc_hash::FxHashSet;

use crate::value::Str;

/// So many bytes in a row are no coincidence. A shorter piece counts only between quotes.
const RUN: usize = 6;

/// A shorter number is as likely a port or a count.
const MIN_DIGITS: usize = 5;

pub(super) struct Fragments<'a> {
    /// In lower case, as a message may have changed the case. A line end separates them.
    secrets: Vec<u8>,
    /// What the template itself says is no secret, even where a secret says it too.
    template: &'a str,
}

impl<'a> Fragments<'a> {
    pub fn new(secrets: &BTreeSet<Str>, template: &'a str) -> Self {
        let folded: Vec<_> = secrets.iter().map(|secret| secret.to_ascii_lowercase()).collect();
        Self { secrets: folded.join(&b'\n'), template }
    }

    pub fn quoted_in(&self, messages: &[String]) -> Vec<Str> {
        let folded: Vec<_> = messages.iter().map(|message| message.to_ascii_lowercase()).collect();
        let candidates: FxHashSet<_> = folded.iter().flat_map(|message| message.as_bytes().windows(RUN)).collect();
        let is_shared = |run: &&[u8]| candidates.contains(run) && !run.iter().any(u8::is_ascii_whitespace);
        let shared: FxHashSet<_> = self.secrets.windows(RUN).filter(is_shared).collect();

        let mut pieces = Vec::new();
        for (message, folded) in messages.iter().zip(&folded) {
            for range in covered_by(&shared, folded) {
                let piece = &message[message.floor_char_boundary(range.start)..message.ceil_char_boundary(range.end)];
                if !self.template.contains(piece) {
                    pieces.push(piece.into());
                }
            }
            pieces.extend(
                short_quotations(message)
                    .filter(|quotation| self.holds(&quotation[1..quotation.len() - 1]))
                    .map(Str::from),
            );
        }
        pieces
    }

    pub fn holds_number(&self, number: &str) -> bool {
        number.len() >= MIN_DIGITS && self.holds(number)
    }

    fn holds(&self, piece: &str) -> bool {
        let is_word_of_template = || self.template.split(|c: char| !c.is_alphanumeric()).any(|word| word == piece);
        memmem::find(&self.secrets, piece.to_ascii_lowercase().as_bytes()).is_some() && !is_word_of_template()
    }
}

/// The longest stretches of `text` that consist of `runs`.
fn covered_by(runs: &FxHashSet<&[u8]>, text: &str) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for (start, _) in text.as_bytes().windows(RUN).enumerate().filter(|(_, run)| runs.contains(run)) {
        match ranges.last_mut() {
            Some(last) if start < last.end => last.end = start + RUN,
            _ => ranges.push(start..start + RUN),
        }
    }
    ranges
}

/// The texts between two like quotes, with those, that a search for runs would miss.
fn short_quotations(message: &str) -> impl Iterator<Item = &str> {
    let between = ['"', '\'', '`'].into_iter().flat_map(move |quote| {
        let places: Vec<_> = message.match_indices(quote).map(|(at, _)| at).collect();
        (1..places.len()).map(move |index| &message[places[index - 1]..=places[index]])
    });
    between.filter(|quotation| {
        let inside = &quotation[1..quotation.len() - 1];
        let has_short_word = inside.split_whitespace().any(|word| word.len() < RUN);
        has_short_word && inside.trim() == inside && inside.contains(char::is_alphanumeric)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(secret: &str, message: &str) -> Vec<String> {
        let fragments = Fragments::new(&[secret.into()].into(), "{{ .password }}");
        fragments.quoted_in(&[message.into()]).iter().map(Str::to_string).collect()
    }

    #[test]
    fn finds_what_a_parser_quotes_in_any_case() {
        assert_eq!(pieces("db://u:Plum7Otter/x", r#"invalid port ":Plum7Otter" after host"#), [":Plum7Otter"]);
        assert_eq!(pieces("Plum7Otter", "no resource plum7otters"), ["plum7otter"]);
        assert_eq!(pieces("*ab1", "it's the unknown anchor 'ab1'"), ["'ab1'"]);
    }

    #[test]
    fn leaves_prose_and_the_templates_own_words() {
        assert!(pieces(r#"{"password": "it is not"}"#, "it is not a password: expected ':'").is_empty());
    }
}
