//! A one-pass reader for the YAML that tools print and templates render.
//!
//! It never reports an error: `None`, from any function here, hands the whole document to libyaml. That happens on
//! anchors, tags, merges, `?` keys, carriage returns, tabs outside quotes, comments and block scalars, and on anything
//! that is not plainly valid.

mod block_scalar;
mod flow;
mod scalar;

use super::Options;
use crate::json::pieces::{self, ItemHook, Piece};
use crate::json::scan;
use crate::limits::Limit;
use crate::value::{List, Map, Str, Value};

type Column = isize;

/// Left of every column: that of the document itself, and of the end of the text.
const OUTSIDE: Column = -1;

/// `base` is the offset of `text` in its source.
pub fn read(text: &str, base: usize, options: &Options) -> Option<Value> {
    if !has_only_ordinary_characters(text) {
        return None;
    }
    let mut reader = Reader::new(text.as_bytes(), base, options);
    reader.open_document()?;
    let value = if reader.indent == OUTSIDE { Value::Nil } else { reader.node(OUTSIDE, 0)? };
    (reader.indent == OUTSIDE).then_some(value)
}

/// Printable, and with no line break but `\n`.
fn has_only_ordinary_characters(text: &str) -> bool {
    const STRIDE: usize = 64;
    let is_ordinary = |character| match character {
        '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}' => false,
        _ => matches!(character, '\t' | '\n' | ' '..='~' | '\u{A0}'..),
    };
    text.as_bytes().chunks(STRIDE).enumerate().all(|(index, chunk)| {
        // With no early exit, this compiles to vector instructions.
        let is_ascii_text = chunk.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\n'));
        let start = index * STRIDE;
        is_ascii_text
            || text[text.floor_char_boundary(start)..text.ceil_char_boundary(start + chunk.len())]
                .chars()
                .all(is_ordinary)
    })
}

struct Reader<'a> {
    text: &'a [u8],
    base: usize,
    options: &'a Options<'a>,
    at: usize,
    /// The column of `at` whenever a node is about to be read, and after one has been.
    indent: Column,
    /// The members of every open list and map.
    items: Vec<Value>,
    entries: Vec<(Str, Value)>,
    /// The value of a scalar that is not simply a slice of the text.
    unfolded: Vec<u8>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a [u8], base: usize, options: &'a Options<'a>) -> Self {
        Self {
            text,
            base,
            options,
            at: 0,
            indent: 0,
            items: Vec::new(),
            entries: Vec::with_capacity(16),
            unfolded: Vec::new(),
        }
    }

    /// The end of the text reads as a line end.
    #[inline]
    fn byte(&self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(b'\n')
    }

    /// Whether `indicator` is at `at`, with a space or a line end after it.
    #[inline]
    fn is_indicator(&self, at: usize, indicator: u8) -> bool {
        self.byte(at) == indicator && matches!(self.byte(at + 1), b' ' | b'\n')
    }

    #[inline]
    fn skip_spaces(&mut self) {
        while self.byte(self.at) == b' ' {
            self.at += 1;
        }
    }

    fn line_end(&self, at: usize) -> usize {
        scan::find(self.text, at, |chunk| chunk.equal(b'\n'))
    }

    /// Whether the line that starts here could be a document marker or a directive.
    #[inline]
    fn is_marker(&self, line_start: usize) -> bool {
        matches!(self.text.get(line_start..), Some([b'-', b'-', b'-', ..] | [b'.', b'.', b'.', ..] | [b'%', ..]))
    }

    fn deeper(&self, depth: usize) -> Option<usize> {
        self.options.limits.check(Limit::Depth, depth + 1).ok().map(|()| depth + 1)
    }

    /// Skips the comments and the one `---` that may stand above the content.
    fn open_document(&mut self) -> Option<()> {
        if self.seek_content(0).is_some() {
            return Some(());
        }
        if !self.text[self.at..].starts_with(b"---") || !self.is_indicator(self.at + 2, b'-') {
            return None;
        }
        self.at += "---".len();
        self.finish_line()
    }

    /// Skips the rest of a line, which may hold only a comment, and moves to the next content.
    #[inline]
    fn finish_line(&mut self) -> Option<()> {
        self.skip_spaces();
        match self.byte(self.at) {
            b'\n' => self.seek_content(self.at + 1),
            b'#' => self.seek_content(self.line_end(self.at) + 1),
            _ => None,
        }
    }

    #[inline]
    fn seek_content(&mut self, mut line_start: usize) -> Option<()> {
        loop {
            self.at = scan::skip_spaces(self.text, line_start);
            match self.text.get(self.at) {
                Some(b'\n') => line_start = self.at + 1,
                Some(b'#') => line_start = self.line_end(self.at) + 1,
                Some(b'\t') => return None,
                Some(_) => {
                    self.indent = (self.at - line_start) as Column;
                    return if self.indent == 0 && self.is_marker(line_start) { None } else { Some(()) };
                }
                None => {
                    self.indent = OUTSIDE;
                    return Some(());
                }
            }
        }
    }

    /// A node that starts a line or follows a dash, inside a collection at column `parent`.
    fn node(&mut self, parent: Column, depth: usize) -> Option<Value> {
        if self.is_indicator(self.at, b'-') {
            return self.sequence(depth);
        }
        let start = self.at;
        match self.key() {
            Some(key) => self.mapping(key, depth),
            None => {
                self.at = start;
                self.leaf(parent, depth)
            }
        }
    }

    /// A scalar or a flow collection.
    #[inline]
    fn leaf(&mut self, parent: Column, depth: usize) -> Option<Value> {
        let value = match self.byte(self.at) {
            b'"' | b'\'' => Value::Str(self.quoted()?),
            b'[' | b'{' => self.flow_node(depth)?,
            b'|' | b'>' => return self.block_scalar(parent),
            _ => return self.plain(parent),
        };
        self.finish_line()?;
        Some(value)
    }

    fn is_at_line_end(&self) -> bool {
        matches!(self.byte(self.at), b'\n' | b'#')
    }

    fn mapping(&mut self, mut key: Str, depth: usize) -> Option<Value> {
        let column = self.indent;
        let start = self.entries.len();
        let depth = self.deeper(depth)?;
        loop {
            self.skip_spaces();
            let value =
                if self.is_at_line_end() { self.value_below(&key, column, depth)? } else { self.leaf(column, depth)? };
            self.entries.push((key, value));
            if self.indent != column {
                return if self.indent < column { self.close_mapping(start) } else { None };
            }
            key = self.key()?;
        }
    }

    /// The mapping of the entries from `start` on.
    #[inline]
    fn close_mapping(&mut self, start: usize) -> Option<Value> {
        let count = self.entries.len() - start;
        let map = Map::from_tail(&mut self.entries, start);
        (map.len() == count || !self.options.declines_repeated_keys).then(|| map.into())
    }

    /// The value of a key that ends its line. A list may stand in the key's own column.
    fn value_below(&mut self, key: &Str, column: Column, depth: usize) -> Option<Value> {
        self.finish_line()?;
        if self.indent >= column && self.is_indicator(self.at, b'-') {
            let is_long_list = depth == 1 && *key == "items" && pieces::is_worth_splitting(self.text.len() - self.at);
            return if is_long_list { self.long_sequence(depth) } else { self.sequence(depth) };
        }
        if self.indent > column { self.node(column, depth) } else { Some(Value::Nil) }
    }

    fn sequence(&mut self, depth: usize) -> Option<Value> {
        let start = self.items.len();
        self.push_items(depth, usize::MAX, None)?;
        Some(List::from_tail(&mut self.items, start).into())
    }

    /// Reads items until one starts at or after `stop`. Tells whether the list ended first.
    fn push_items(&mut self, depth: usize, stop: usize, on_item: Option<ItemHook>) -> Option<bool> {
        let column = self.indent;
        let depth = self.deeper(depth)?;
        while self.at < stop {
            let start = self.at;
            let item = self.item(column, depth)?;
            self.items.push(match on_item {
                Some(hook) => {
                    let end =
                        if self.indent == OUTSIDE { self.text.len() } else { self.at - self.indent.unsigned_abs() };
                    hook(item, self.base + start - column.unsigned_abs()..self.base + end)
                }
                None => item,
            });
            if self.indent != column || !self.is_indicator(self.at, b'-') {
                return (self.indent <= column).then_some(true);
            }
        }
        Some(false)
    }

    fn item(&mut self, column: Column, depth: usize) -> Option<Value> {
        let dash = self.at;
        self.at += 1;
        self.skip_spaces();
        if self.is_at_line_end() {
            self.finish_line()?;
        } else {
            self.indent = column + (self.at - dash) as Column;
        }
        if self.indent > column { self.node(column, depth) } else { Some(Value::Nil) }
    }

    /// Reads the objects of a long Kubernetes List in parallel.
    fn long_sequence(&mut self, depth: usize) -> Option<Value> {
        let marker = format!("\n{}- ", " ".repeat(self.indent.unsigned_abs()));
        let list = pieces::read_list(self.text, self.at, (marker.as_bytes(), marker.len() - 2), |text, at, stop| {
            let mut reader = Reader { at, indent: self.indent, ..Reader::new(text, self.base, self.options) };
            let is_last = reader.push_items(depth, stop, self.options.on_item)?;
            Some(Piece { items: reader.items, end: reader.at, is_last })
        })?;
        let has_more = list.end < self.text.len();
        let line_start = memchr::memrchr(b'\n', &self.text[..list.end]).filter(|_| has_more);
        self.seek_content(line_start.map_or(list.end, |line_end| line_end + 1))?;
        Some(list.items.into())
    }
}

#[cfg(test)]
mod tests {
    use crate::source::Source;
    use crate::yaml::readers_agree;

    fn agreement(text: &str) -> Option<bool> {
        readers_agree(&Source::file("f", text).whole())
    }

    #[test]
    fn takes_what_tools_print_and_templates_render() {
        for text in [
            "",
            "# only a comment",
            "# Source: a.yaml\n---\na: 1 # note\n\n  \nb:\n- c: yes\n  d:\n-   - ~\n-\n  e\n",
            "\"quoted key\": 'it''s'\n80: \"a\\n\\u00e9\"\nurl: http://a/b#c\nname: café",
            "message: a long line\n  that kubectl folded\nquoted: \"and this \\\n  \\ one\n  too\"\n",
            "a: |\n  x\n\n  \ty\nb: >-\n  one\n  two\n\n    three\nc: |2+\n   x\n\n",
            "a: {}\nb: [x, 'y', {c: 1, \"d\":[null]},]\nc: {\n  \"json\": true\n}\n",
        ] {
            assert_eq!(agreement(text), Some(true), "{text}");
        }
    }

    #[test]
    fn a_long_list_survives_text_that_looks_like_items() {
        for indent in ["", "  "] {
            let item = format!("{indent}- a: \"x{}\"\n", format!("\n{indent}- not an item, but a string").repeat(9));
            let items = item.repeat(1000);
            assert_eq!(agreement(&format!("items:\n{items}more:\n{items}")), Some(true));
            assert_eq!(agreement(&format!("items:\n{items}# the end")), Some(true));
        }
    }
}
