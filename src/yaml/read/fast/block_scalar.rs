//! Literal (`|`) and folded (`>`) scalars.

use super::{Column, Reader};
use crate::json::scan;
use crate::value::Value;

/// What becomes of the line breaks at the end.
#[derive(Clone, Copy)]
enum Chomping {
    Strip,
    Clip,
    Keep,
}

impl Reader<'_> {
    pub(super) fn block_scalar(&mut self, parent: Column) -> Option<Value> {
        let start = self.at;
        let parent = usize::try_from(parent).ok()?;
        let (chomping, increment) = self.block_header()?;
        let indent = increment.map_or_else(|| self.detect_indent().max(parent + 1), |increment| parent + increment);
        let trailing_breaks = self.push_block_lines(indent, self.byte(start) == b'>');
        let kept = match chomping {
            Chomping::Strip => 0,
            Chomping::Clip if self.unfolded.is_empty() => 0,
            Chomping::Clip => trailing_breaks.min(1),
            Chomping::Keep => trailing_breaks,
        };
        self.unfolded.resize(self.unfolded.len() + kept, b'\n');
        let value = self.string(&self.unfolded, start..self.at).into();
        self.seek_content(self.at)?;
        Some(value)
    }

    /// Reads the first line, and moves to the start of the next.
    fn block_header(&mut self) -> Option<(Chomping, Option<usize>)> {
        let mut chomping = Chomping::Clip;
        let mut increment = None;
        loop {
            self.at += 1;
            match (self.byte(self.at), chomping, increment) {
                (b'-', Chomping::Clip, _) => chomping = Chomping::Strip,
                (b'+', Chomping::Clip, _) => chomping = Chomping::Keep,
                (digit @ b'1'..=b'9', _, None) => increment = Some(usize::from(digit - b'0')),
                _ => break,
            }
        }
        self.skip_spaces();
        if !self.is_at_line_end() {
            return None;
        }
        self.at = self.text.len().min(self.line_end(self.at) + 1);
        Some((chomping, increment))
    }

    /// The widest indentation up to the first line that is not blank.
    ///
    /// A tab there is an error, so it counts as wider than any line and is left for `seek_content` to decline.
    fn detect_indent(&self) -> usize {
        let mut line_start = self.at;
        let mut widest = 0;
        loop {
            let content = scan::skip_spaces(self.text, line_start);
            widest = widest.max(content - line_start);
            match self.text.get(content) {
                Some(b'\n') => line_start = content + 1,
                Some(b'\t') => return self.text.len(),
                _ => return widest,
            }
        }
    }

    /// Collects the lines, and moves to the start of the first that is not one. Gives the breaks after the last.
    fn push_block_lines(&mut self, indent: usize, is_folded: bool) -> usize {
        self.unfolded.clear();
        let mut breaks = 0;
        let mut previous_folds = false;
        loop {
            let content = scan::skip_spaces(self.text, self.at).min(self.at + indent);
            match self.text.get(content) {
                Some(b'\n') => {
                    self.at = content + 1;
                    breaks += 1;
                }
                Some(first) if content == self.at + indent => {
                    let folds = is_folded && !matches!(first, b' ' | b'\t');
                    match (folds && previous_folds, breaks) {
                        (true, 1) => self.unfolded.push(b' '),
                        (joins, _) => self.unfolded.resize(self.unfolded.len() + breaks - usize::from(joins), b'\n'),
                    }
                    self.at = self.line_end(content);
                    self.unfolded.extend_from_slice(&self.text[content..self.at]);
                    breaks = 0;
                    previous_folds = folds;
                }
                _ => return breaks,
            }
        }
    }
}
