//! Between spans and the protocol's positions, whose columns count UTF-16 units.

use std::sync::Arc;

use lsp_types::{Position, Range};

use crate::source::{Source, Span};

pub fn range_of(span: &Span) -> Range {
    let (source, bytes) = (span.source(), span.range());
    Range { start: position_of(source, bytes.start), end: position_of(source, bytes.end) }
}

fn position_of(source: &Arc<Source>, offset: usize) -> Position {
    let line = source.span(offset..offset).enclosing_line();
    let before = &source.text()[line.range().start..offset];
    Position { line: (line.line() - 1) as u32, character: before.encode_utf16().count() as u32 }
}

/// The empty span at `position`. A position past the end of its line, or of the text, means that end.
pub fn cursor_at(source: &Arc<Source>, position: Position) -> Span {
    let Some(line) = source.line(position.line as usize + 1) else { return source.span(usize::MAX..usize::MAX) };
    let (text, mut units) = (line.text().trim_end_matches('\r'), 0);
    let at_position = text.char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units > position.character as usize
    });
    let offset = at_position.map_or(text.len(), |(offset, _)| offset);
    line.part(offset..offset)
}

/// Whether two spans are in one file. Each read of a file makes another source, with line ends of its own, so places
/// in them are compared by line and column.
pub fn is_same_file(one: &Span, other: &Span) -> bool {
    one.source().id().is_some() && one.source().id() == other.source().id()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_beyond_the_basic_plane_takes_two_columns() {
        let source = Source::file("a", "é\r\n🚀x\r\n");
        let position = Position { line: 1, character: 2 };
        let cursor = cursor_at(&source, position);
        assert_eq!(&source.text()[cursor.range().start..], "x\r\n");
        assert_eq!(range_of(&cursor).start, position);
    }

    #[test]
    fn a_position_past_an_end_means_that_end() {
        let source = Source::file("a", "ab\r\ncd");
        assert_eq!(cursor_at(&source, Position { line: 0, character: 9 }).range(), 2..2);
        assert_eq!(cursor_at(&source, Position { line: 9, character: 0 }).range(), 6..6);
    }
}
