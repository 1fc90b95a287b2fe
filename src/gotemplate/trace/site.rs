//! From a place in the output back to the template text that wrote it.

use std::ops::Range;

use super::{Included, Write};
use crate::gotemplate::fmt::offset_in_literal;
use crate::source::Span;

pub(super) fn write_at(writes: &[Write], offset: usize) -> Option<&Write> {
    let position = writes.partition_point(|write| write.output.end <= offset);
    writes.get(position).or(writes.last().filter(|last| last.output.end == offset))
}

pub(super) fn site_of(writes: &[Write], output: Range<usize>) -> Option<Span> {
    let write = write_at(writes, output.start)?;
    let inside = |offset: usize| offset.clamp(write.output.start, write.output.end) - write.output.start;
    let start = inside(output.start);
    let end = inside(output.end);
    Some(match (&write.printed, &write.literal) {
        (None, _) => write.span.part(start..end),
        (_, Some(literal)) => {
            literal.part(offset_in_literal(literal.text(), start)..offset_in_literal(literal.text(), end))
        }
        (_, None) => site_in_included(write, start..end).unwrap_or_else(|| write.span.clone()),
    })
}

/// Works where the action only indented or trimmed what it included, which leaves the lines that have text in order.
fn site_in_included(write: &Write, range: Range<usize>) -> Option<Span> {
    let included = write.included.as_ref().filter(|it| is_block(it))?;
    let printed = write.printed.as_ref()?.as_string()?;
    let mut pairs = lines_with_text(printed).zip(lines_with_text(&included.output));
    let ((start, line), (original_start, original)) =
        pairs.find(|((start, line), _)| range.start < start + line.len())?;
    let moved = |offset: usize| original_start + offset.saturating_sub(start).min(line.len());
    if line == original { site_of(&included.writes, moved(range.start)..moved(range.end)) } else { None }
}

/// Whether a template wrote lines, keys or template text, and did not only compute a value for its caller.
pub(super) fn is_block(included: &Included) -> bool {
    let writes_structure = |write: &Write| match (&write.printed, &write.included) {
        (None, _) => write.span.text().contains(": ") || write.span.text().trim_start().starts_with("- "),
        (_, Some(inner)) => is_block(inner),
        (_, None) => write.literal.is_some(),
    };
    lines_with_text(&included.output).nth(1).is_some() || included.writes.iter().any(writes_structure)
}

/// Whether two texts differ in indentation and blank lines at most.
pub(super) fn has_same_lines(one: &[u8], other: &[u8]) -> bool {
    lines_with_text(one).map(|(_, line)| line).eq(lines_with_text(other).map(|(_, line)| line))
}

/// Each line that is not blank, trimmed, with the offset at which it then starts.
fn lines_with_text(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let lines = text.split_inclusive(|&byte| byte == b'\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.trim_ascii_start().len(), line.trim_ascii()))
    });
    lines.filter(|(_, line)| !line.is_empty())
}
