//! Keys, plain scalars and quoted scalars.

use std::ops::Range;

use super::{Column, Reader};
use crate::json::scan;
use crate::value::{Str, Value};
use crate::yaml::scalar::escape;
use crate::yaml::scalar::resolve::Typed;

/// libyaml gives up on a key whose colon is more than 1024 characters away.
const MAX_KEY_LENGTH: usize = 1000;

impl Reader<'_> {
    #[inline]
    pub(super) fn string(&self, value: &[u8], place: Range<usize>) -> Str {
        self.options.string(value, self.base + place.start..self.base + place.end)
    }

    #[inline]
    fn plain_string(&self, place: Range<usize>) -> Str {
        let text = &self.text[place.clone()];
        if self.options.origins.is_empty() { Str::interned(text) } else { self.string(text, place) }
    }

    /// Reads a key in a block mapping, and its colon.
    #[inline]
    pub(super) fn key(&mut self) -> Option<Str> {
        let start = self.at;
        let key = if matches!(self.byte(start), b'"' | b'\'') {
            self.quoted_key()?
        } else {
            if !self.starts_plain() {
                return None;
            }
            let end = self.plain_line();
            self.plain_key(start..end)?
        };
        if !self.is_indicator(self.at, b':') {
            return None;
        }
        self.skip_colon(start).map(|()| key)
    }

    #[inline]
    pub(super) fn skip_colon(&mut self, key_start: usize) -> Option<()> {
        self.at += 1;
        if self.at - key_start > MAX_KEY_LENGTH { None } else { Some(()) }
    }

    pub(super) fn quoted_key(&mut self) -> Option<Str> {
        let start = self.at;
        self.quoted().filter(|_| !self.text[start..self.at].contains(&b'\n'))
    }

    #[inline]
    pub(super) fn plain_key(&self, place: Range<usize>) -> Option<Str> {
        let text = &self.text[place.clone()];
        match Typed::of(text) {
            None if text == b"<<" => None,
            None => Some(self.plain_string(place)),
            Some(typed) => Some(self.string(typed.to_key()?.as_bytes(), place)),
        }
    }

    #[inline]
    pub(super) fn plain_value(&self, place: Range<usize>) -> Option<Value> {
        let text = &self.text[place.clone()];
        match Typed::of(text) {
            None => Some(self.plain_string(place).into()),
            Some(typed) => typed.to_value(self.options.numbers).ok(),
        }
    }

    #[inline]
    pub(super) fn starts_plain(&self) -> bool {
        match self.byte(self.at) {
            b'-' => !matches!(self.byte(self.at + 1), b' ' | b'\t' | b'\n'),
            b'?' | b':' | b',' | b'[' | b']' | b'{' | b'}' | b'#' | b'&' | b'*' | b'!' | b'|' | b'>' => false,
            b'\'' | b'"' | b'%' | b'@' | b'`' | b' ' | b'\t' | b'\n' => false,
            _ => true,
        }
    }

    /// Moves to the line end, tab, comment or colon that ends plain text. Gives the end of the text itself.
    #[inline]
    fn plain_line(&mut self) -> usize {
        let start = self.at;
        loop {
            self.at = scan::find(self.text, self.at, |chunk| chunk.below(b' ') | chunk.equal(b':') | chunk.equal(b'#'));
            match self.byte(self.at) {
                b':' if !matches!(self.byte(self.at + 1), b' ' | b'\n') => self.at += 1,
                b'#' if self.byte(self.at - 1) != b' ' => self.at += 1,
                _ => return start + self.text[start..self.at].trim_ascii_end().len(),
            }
        }
    }

    /// A plain scalar in block style, with any lines that continue it.
    #[inline]
    pub(super) fn plain(&mut self, parent: Column) -> Option<Value> {
        let start = self.at;
        if !self.starts_plain() {
            return None;
        }
        let end = self.plain_line();
        self.finish_line()?;
        if self.indent > parent { self.folded_plain(start..end, parent) } else { self.plain_value(start..end) }
    }

    fn folded_plain(&mut self, Range { start, mut end }: Range<usize>, parent: Column) -> Option<Value> {
        self.unfolded.clear();
        self.unfolded.extend_from_slice(&self.text[start..end]);
        while self.indent > parent {
            let gap = &self.text[end..self.at];
            let line_start = self.at;
            if gap.contains(&b'#') {
                return None;
            }
            self.fold(gap);
            end = self.plain_line();
            self.unfolded.extend_from_slice(&self.text[line_start..end]);
            self.finish_line()?;
        }
        Some(self.string(&self.unfolded, start..end).into())
    }

    /// White space with one line break in it stands for a space, and with more, for one break fewer.
    fn fold(&mut self, gap: &[u8]) {
        match count_breaks(gap) {
            0 | 1 => self.unfolded.push(b' '),
            breaks => self.unfolded.resize(self.unfolded.len() + breaks - 1, b'\n'),
        }
    }

    #[inline]
    pub(super) fn quoted(&mut self) -> Option<Str> {
        let start = self.at;
        let quote = self.byte(self.at);
        let end = self.quoted_run(start + 1, quote);
        if self.byte(end) == quote && self.byte(end + 1) != quote {
            self.at = end + 1;
            return Some(self.string(&self.text[start + 1..end], start..self.at));
        }
        self.at += 1;
        self.unfolded.clear();
        while !self.push_quoted_run(quote)? {}
        Some(self.string(&self.unfolded, start..self.at))
    }

    #[inline]
    fn quoted_run(&self, start: usize, quote: u8) -> usize {
        let escape = if quote == b'"' { b'\\' } else { quote };
        scan::find(self.text, start, |chunk| chunk.equal(quote) | chunk.equal(escape) | chunk.equal(b'\n'))
    }

    /// Takes ordinary text and the line break, escape or quote after it. Tells whether that was the closing quote.
    fn push_quoted_run(&mut self, quote: u8) -> Option<bool> {
        let end = self.quoted_run(self.at, quote);
        let run = &self.text[self.at..end];
        let rest = &self.text[end..];
        self.unfolded.extend_from_slice(if rest.starts_with(b"\n") { run.trim_ascii_end() } else { run });
        match rest {
            [b'\n', ..] => {
                self.at = self.after_breaks(end)?;
                self.fold(&self.text[end..self.at]);
            }
            [b'\\', b'\n', ..] => {
                self.at = self.after_breaks(end + 1)?;
                self.unfolded.resize(self.unfolded.len() + count_breaks(&self.text[end..self.at]) - 1, b'\n');
            }
            [b'\\', escaped @ ..] => {
                let (character, length) = escape::decode(escaped)?;
                self.unfolded.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
                self.at = end + 1 + length;
            }
            [b'\'', b'\'', ..] => {
                self.unfolded.push(b'\'');
                self.at = end + 2;
            }
            [_, ..] => {
                self.at = end + 1;
                return Some(true);
            }
            [] => return None,
        }
        Some(false)
    }

    /// The end of the white space that starts with the line break at `at`.
    fn after_breaks(&self, at: usize) -> Option<usize> {
        let end = self.text.len() - self.text[at..].trim_ascii_start().len();
        (self.byte(end - 1) != b'\n' || !self.is_marker(end)).then_some(end)
    }
}

fn count_breaks(gap: &[u8]) -> usize {
    gap.iter().filter(|&&byte| byte == b'\n').count()
}
