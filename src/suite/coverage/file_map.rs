//! Follows every line of a template back to its file, in time that is linear in its length.

use std::sync::Arc;

use crate::source::{Source, Span};

/// For each line of a text, the same text in a file, if it was copied from one. Indentation is left out.
pub struct FileMap(Vec<Option<Span>>);

impl FileMap {
    /// [`Span::in_file`] reads the whole text, so it is asked only where a line does not follow the one before it.
    pub fn of(source: &Arc<Source>) -> Self {
        let mut originals: Vec<Option<Span>> = Vec::new();
        for line in (1..).map_while(|number| source.line(number)).map(|line| trimmed(&line)) {
            let previous = originals.last().and_then(Option::as_ref);
            let next = previous.and_then(|previous| previous.source().line(previous.line() + 1));
            originals.push(match next.as_ref().map(trimmed) {
                Some(next) if next.text() == line.text() => Some(next),
                _ if line.text().is_empty() => None,
                _ => line.exact_in_file(),
            });
        }
        Self(originals)
    }

    /// As [`Span::in_file`], for a part of one line of the text.
    pub fn in_file(&self, span: &Span) -> Span {
        let Some(Some(original)) = self.0.get(span.line() - 1) else { return span.in_file() };
        let offset = span.range().start.saturating_sub(trimmed(&span.enclosing_line()).range().start);
        original.part(offset..offset + span.text().len())
    }

    /// As [`Span::exact_in_file`], but a span of several lines may be indented otherwise in the file.
    pub fn exact_in_file(&self, span: &Span) -> Option<Span> {
        let last_line = span.part(span.text().rfind('\n').map_or(0, |end| end + 1)..usize::MAX);
        let (first, last) = (self.in_file(&span.first_line()), self.in_file(&trimmed(&last_line)));
        let found = first.source().span(first.range().start..last.range().end);
        let is_copy = found.text().split_whitespace().eq(span.text().split_whitespace());
        (is_copy && found.source().is_file()).then_some(found)
    }
}

pub fn trimmed(span: &Span) -> Span {
    let start = span.text().len() - span.text().trim_start().len();
    span.part(start..start + span.text().trim().len())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn asks_the_slow_way_once_for_lines_that_follow_each_other() {
        static ASKED: AtomicUsize = AtomicUsize::new(0);
        let file = Source::file("f", "x: |\n  a: 1\n\n  b:\n    c: 2\n");
        let copy = Source::derived("copy", "a: 1\n\nb:\n  c: 2\n", move |_: &Span| {
            ASKED.fetch_add(1, Ordering::Relaxed);
            Some(file.span(7..11))
        });
        let map = FileMap::of(&copy);
        assert_eq!(map.in_file(&copy.span(14..15)).to_string(), "f:5:8");
        assert_eq!(map.exact_in_file(&copy.span(6..13)).unwrap().text(), "b:\n    c:");
        assert_eq!(ASKED.load(Ordering::Relaxed), 1);
    }
}
