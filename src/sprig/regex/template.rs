//! The replacement text of `regexReplaceAll`, with its `$1`, `${name}` and `$$`.

use std::ops::Range;

use regex::Captures;

use super::Regex;
use crate::gotemplate::unicode::{is_digit, is_letter, runes};

pub(super) enum TemplatePart<'a> {
    Text(&'a [u8]),
    /// A group's number or name. It runs as far as it can, so `$1x` names no group and stands for nothing.
    Group(&'a [u8]),
}

/// A `$` that starts no reference is text.
pub(super) fn template_parts(mut template: &[u8]) -> impl Iterator<Item = TemplatePart<'_>> {
    std::iter::from_fn(move || {
        let (part, rest) = match template {
            [] => return None,
            [b'$', b'$', rest @ ..] => (TemplatePart::Text(b"$"), rest),
            [b'$', rest @ ..] => reference(rest).unwrap_or((TemplatePart::Text(b"$"), rest)),
            _ => {
                let (text, rest) = template.split_at(memchr::memchr(b'$', template).unwrap_or(template.len()));
                (TemplatePart::Text(text), rest)
            }
        };
        template = rest;
        Some(part)
    })
}

fn reference(text: &[u8]) -> Option<(TemplatePart<'_>, &[u8])> {
    let braced = text.strip_prefix(b"{");
    let text = braced.unwrap_or(text);
    let name = runes(text).take_while(|&(rune, _)| rune == '_' || is_digit(rune) || is_letter(rune));
    let (name, rest) = text.split_at(name.map(|(_, bytes)| bytes.len()).sum());
    let rest = if braced.is_some() { rest.strip_prefix(b"}")? } else { rest };
    (!name.is_empty()).then_some((TemplatePart::Group(name), rest))
}

impl Regex {
    /// What the group of this number matched, or the first group of this name that did.
    pub(super) fn group(&self, captures: &Captures, name: &[u8]) -> Option<Range<usize>> {
        let name = std::str::from_utf8(name).ok()?;
        let found = match name.parse() {
            Ok(number) if name == "0" || !name.starts_with('0') => captures.get(number),
            _ => self.names.iter().filter(|(known, _)| known == name).find_map(|&(_, number)| captures.get(number)),
        };
        Some(found?.range())
    }
}
