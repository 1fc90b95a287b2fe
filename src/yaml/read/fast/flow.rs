//! Flow collections, which JSON is made of too.

use std::ops::Range;

use super::Reader;
use crate::value::{List, Str, Value};

impl Reader<'_> {
    pub(super) fn flow_node(&mut self, depth: usize) -> Option<Value> {
        match self.byte(self.at) {
            b'[' => self.flow_sequence(self.deeper(depth)?),
            b'{' => self.flow_mapping(self.deeper(depth)?),
            b'"' | b'\'' => self.quoted().map(Value::Str),
            _ => self.flow_plain().and_then(|place| self.plain_value(place)),
        }
    }

    fn flow_sequence(&mut self, depth: usize) -> Option<Value> {
        let start = self.items.len();
        self.flow_members(b']', |reader| reader.flow_node(depth).map(|item| reader.items.push(item)))?;
        Some(List::from_tail(&mut self.items, start).into())
    }

    fn flow_mapping(&mut self, depth: usize) -> Option<Value> {
        let start = self.entries.len();
        self.flow_members(b'}', |reader| {
            let key = reader.flow_key()?;
            reader.next_flow_token()?;
            reader.flow_node(depth).map(|value| reader.entries.push((key, value)))
        })?;
        self.close_mapping(start)
    }

    /// Reads from an opening bracket to its `closing` one.
    fn flow_members(&mut self, closing: u8, read_member: impl Fn(&mut Self) -> Option<()>) -> Option<()> {
        while self.byte(self.at) != closing {
            self.at += 1;
            if self.next_flow_token()? != closing {
                read_member(self)?;
                self.next_flow_token().filter(|&next| next == b',' || next == closing)?;
            }
        }
        self.at += 1;
        Some(())
    }

    /// Skips white space and comments, and gives the byte after them.
    #[inline]
    fn next_flow_token(&mut self) -> Option<u8> {
        self.skip_spaces();
        if self.is_at_line_end() {
            self.finish_line()?;
        }
        self.text.get(self.at).copied()
    }

    /// Reads a key and its colon.
    fn flow_key(&mut self) -> Option<Str> {
        let start = self.at;
        let key = match self.byte(start) {
            b'"' | b'\'' => self.quoted_key()?,
            _ => self.flow_plain().and_then(|place| self.plain_key(place))?,
        };
        if self.byte(self.at) != b':' {
            return None;
        }
        self.skip_colon(start).map(|()| key)
    }

    /// Skips a plain scalar of one line.
    fn flow_plain(&mut self) -> Option<Range<usize>> {
        let start = self.at;
        if !self.starts_plain() {
            return None;
        }
        loop {
            self.at += 1;
            match self.byte(self.at) {
                b',' | b'?' | b'[' | b']' | b'{' | b'}' | b'\t' | b'\n' => break,
                b':' if self.is_indicator(self.at, b':') => break,
                b'#' if self.byte(self.at - 1) == b' ' => break,
                _ => {}
            }
        }
        Some(start..start + self.text[start..self.at].trim_ascii_end().len())
    }
}
