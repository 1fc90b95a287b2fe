//! Sources and spans.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::FileId;

/// A text that is parsed: a file, or something derived from one, such as a block scalar or a render's output.
pub struct Source {
    name: String,
    id: Option<FileId>,
    text: String,
    derivation: Option<Box<dyn Derivation>>,
    line_starts: OnceLock<Vec<usize>>,
}

/// Says where a part of a derived text came from. It is asked only when something is reported, so it may be slow.
pub trait Derivation: Send + Sync {
    /// The nearest known place in the text that `derived` was made from, which may itself be derived.
    fn origin_of(&self, derived: &Span) -> Option<Span>;
}

impl<F: Fn(&Span) -> Option<Span> + Send + Sync> Derivation for F {
    fn origin_of(&self, derived: &Span) -> Option<Span> {
        self(derived)
    }
}

impl Source {
    /// A text that was made from no other, and that nobody can edit. Messages call it `name`.
    pub fn file(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::identified(None, name, text)
    }

    /// As [`Self::file`], with the file on disk that holds it if there is one.
    pub fn identified(id: Option<FileId>, name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::new(id, name.into(), text.into(), None)
    }

    /// A text made from another. `name` is shown only beside the derived text itself.
    pub fn derived(name: impl Into<String>, text: impl Into<String>, from: impl Derivation + 'static) -> Arc<Self> {
        Self::new(None, name.into(), text.into(), Some(Box::new(from)))
    }

    fn new(id: Option<FileId>, name: String, text: String, derivation: Option<Box<dyn Derivation>>) -> Arc<Self> {
        Arc::new(Self { name, id, text, derivation, line_starts: OnceLock::new() })
    }

    /// `None` for derived text, standard input, and the files of archives and git revisions.
    pub const fn id(&self) -> Option<&FileId> {
        self.id.as_ref()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_file(&self) -> bool {
        self.derivation.is_none()
    }

    /// The span of these bytes, pulled inside the text and onto character boundaries.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        let end = self.text.ceil_char_boundary(range.end.clamp(start, self.text.len()));
        Span { source: Arc::clone(self), start, end }
    }

    pub fn whole(self: &Arc<Self>) -> Span {
        self.span(0..self.text.len())
    }

    /// The line with this number, counted from 1, without its line end.
    pub fn line(self: &Arc<Self>, number: usize) -> Option<Span> {
        let starts = self.line_starts();
        let start = *starts.get(number.checked_sub(1)?)?;
        Some(self.span(start..starts.get(number).map_or(self.text.len(), |next| next - 1)))
    }

    /// The number, from 1, of the line that holds this byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|end| end + 1)).collect()
        })
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({})", self.name)
    }
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Some bytes of a [`Source`]. Spans are equal when they cover the same bytes of the very same source.
#[derive(Clone)]
pub struct Span {
    source: Arc<Source>,
    start: usize,
    end: usize,
}

impl Span {
    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    /// A part of this span, given by offsets from its start.
    #[must_use]
    pub fn part(&self, range: Range<usize>) -> Self {
        let inside = |offset: usize| self.start.saturating_add(offset).min(self.end);
        self.source.span(inside(range.start)..inside(range.end))
    }

    /// This span, cut at the end of its first line.
    #[must_use]
    pub fn first_line(&self) -> Self {
        self.part(0..self.text().find('\n').unwrap_or(usize::MAX))
    }

    /// The whole line on which this span starts.
    #[must_use]
    pub fn enclosing_line(&self) -> Self {
        self.source.line(self.line()).unwrap_or_else(|| self.clone())
    }

    pub fn line(&self) -> usize {
        self.source.line_of(self.start)
    }

    pub fn start(&self) -> Position {
        self.position(self.start)
    }

    pub fn end(&self) -> Position {
        self.position(self.end)
    }

    fn position(&self, offset: usize) -> Position {
        let line = self.source.line_of(offset);
        let line_start = self.source.line_starts()[line - 1];
        Position { line, column: self.source.text[line_start..offset].chars().count() + 1 }
    }

    /// One step towards the file; `None` in a file, or where the way back is unknown.
    pub fn origin(&self) -> Option<Self> {
        self.source.derivation.as_ref()?.origin_of(self)
    }

    /// The place that a person would edit: this span, followed through every derivation.
    #[must_use]
    pub fn in_file(&self) -> Self {
        std::iter::successors(Some(self.clone()), Self::origin).last().unwrap_or_else(|| self.clone())
    }

    /// The bytes of a file that this span is a copy of, which are the only ones that can be edited in its stead.
    ///
    /// `None` where [`Self::in_file`] is only near: at the action that computed the text, at a scalar with escapes,
    /// or at lines that are indented differently. An empty span is placed by a character beside it on its line.
    pub fn exact_in_file(&self) -> Option<Self> {
        if self.source.is_file() {
            return Some(self.clone());
        }
        if self.start < self.end {
            return Some(self.in_file()).filter(|found| found.source.is_file() && found.text() == self.text());
        }
        let neighbour = |range| {
            let character = self.source.span(range);
            if matches!(character.text(), "" | "\n") { None } else { character.exact_in_file() }
        };
        match neighbour(self.start..self.start + 1) {
            Some(next) => Some(next.part(0..0)),
            None => neighbour(self.start.checked_sub(1)?..self.start).map(|last| last.source.span(last.end..last.end)),
        }
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.range() == other.range()
    }
}

impl Eq for Span {}

impl Hash for Span {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (Arc::as_ptr(&self.source), self.start, self.end).hash(state);
    }
}

/// `FILE:LINE:COLUMN`.
impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { line, column } = self.start();
        write!(f, "{}:{line}:{column}", self.source.name)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters() {
        assert_eq!(Source::file("a.yaml", "x\ncafé: y\n").span(9..10).to_string(), "a.yaml:2:7");
    }

    #[test]
    fn a_span_never_splits_a_character_or_leaves_the_text() {
        let source = Source::file("a", "é");
        assert_eq!(source.span(1..1).text(), "é");
        assert_eq!(source.span(7..9).text(), "");
    }

    #[test]
    fn derivations_compose() {
        let file = Source::file("a", "one\ntwo three\n");
        let line = Source::derived("line", "two three", move |at: &Span| Some(file.span(4..13).part(at.range())));
        let word = Source::derived("word", "three", move |at: &Span| Some(line.span(4..9).part(at.range())));
        assert_eq!(word.span(1..3).in_file().to_string(), "a:2:6");
    }

    #[test]
    fn only_copied_text_has_an_exact_place() {
        let file = Source::file("a", "x: {{ .x }}!");
        let output = Source::derived("output", "x: 1!", move |at: &Span| match at.range().start {
            0..3 => Some(file.span(at.range())),
            3 => Some(file.span(3..11)),
            _ => Some(file.span(11..12)),
        });
        let exact = |range| output.span(range).exact_in_file().map(|span| span.range());
        assert_eq!([exact(0..2), exact(3..4), exact(4..5)], [Some(0..2), None, Some(11..12)]);
        assert_eq!([exact(0..0), exact(3..3), exact(5..5)], [Some(0..0), Some(3..3), Some(12..12)]);
        assert_eq!(Source::derived("flag", "x", |_: &Span| None).whole().exact_in_file(), None);
    }
}
