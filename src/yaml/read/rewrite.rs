//! Small changes to a text that make libyaml read it as go-yaml does.
//!
//! go-yaml is a port of libyaml that has drifted. Only a parser can tell whether a `:` or a `\'` is one that they
//! disagree on, so such a place is rewritten when libyaml stops at it, and the text is parsed again.

use std::borrow::Cow;

use super::libyaml::{Problem, Scalar, Style};

pub const UNKNOWN_ESCAPE: &str = "found unknown escape character";
pub const UNENDED_TAG: &str = "did not find expected whitespace or line break";

/// libyaml skips a byte order mark at the start of any line. To Go, all but the first are text.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";
/// A noncharacter of the same length.
const PLACEHOLDER: &str = "\u{FDD0}";

pub struct Rewritten<'a> {
    text: Cow<'a, str>,
    /// The ascending offsets in `text` before which one byte was taken out.
    removals: Vec<usize>,
    has_placeholders: bool,
}

impl<'a> Rewritten<'a> {
    pub fn new(text: &'a str) -> Self {
        let (first, rest) = text.split_at(text.ceil_char_boundary(1));
        let has_placeholders = rest.contains(BYTE_ORDER_MARK) && !text.contains(PLACEHOLDER);
        let text = if has_placeholders {
            [first, &rest.replace(BYTE_ORDER_MARK, PLACEHOLDER)].concat().into()
        } else {
            text.into()
        };
        Self { text, removals: Vec::new(), has_placeholders }
    }

    /// What libyaml is to see.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Rewrites the place of `problem` if Go accepts it, and tells whether it did.
    pub fn work_around(&mut self, problem: &Problem) -> bool {
        let at = problem.offset;
        match (problem.message.as_str(), self.text.as_bytes().get(at..)) {
            (UNKNOWN_ESCAPE, Some([b'\\', b'\'', ..])) => {
                self.text.to_mut().remove(at);
                self.removals.push(at);
            }
            // In `{a:}` the colon is the last character of a plain scalar.
            ("found unexpected ':'", Some([b':', ..])) => self.text.to_mut().replace_range(at..=at, "x"),
            // These may stand in a tag, which then means nothing whatever its exact name.
            (UNENDED_TAG | "did not find expected tag URI", Some([b',' | b'[' | b']', ..])) => {
                self.text.to_mut().replace_range(at..=at, ";");
            }
            _ => return false,
        }
        true
    }

    /// Undoes the rewrites in the value of a scalar, given how it is `written` in the original.
    pub fn restore(&self, scalar: &mut Scalar, written: &str) {
        if scalar.style == Style::Plain && written.ends_with(':') && scalar.text.pop().is_some() {
            scalar.text.push(':');
        }
        if self.has_placeholders {
            scalar.text = scalar.text.replace(PLACEHOLDER, BYTE_ORDER_MARK);
        }
    }

    pub fn original_offset(&self, offset: usize) -> usize {
        offset + self.removals.partition_point(|&removal| removal < offset)
    }

    pub fn original_problem(&self, problem: Problem) -> Problem {
        let opened_at = problem.opened_at.map(|offset| self.original_offset(offset));
        Problem { offset: self.original_offset(problem.offset), opened_at, ..problem }
    }
}
