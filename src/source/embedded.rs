//! Finds the file that a text was copied from, indentation aside.
//!
//! One template action can write a whole embedded file, so the trace of a render says no more than which action it
//! was. The text itself says the rest.

use std::sync::Arc;

use super::{Source, Span};

/// How many lines on each side are compared, which bounds the cost on a large text.
const REACH: usize = 200;

/// A match this short could be chance, unless it is all that there is.
const CONVINCING_BYTES: usize = 24;

/// The place among `candidates` where the lines around `copy` stand.
pub fn find_embedded<'a>(copy: &Span, candidates: impl IntoIterator<Item = &'a Arc<Source>>) -> Option<Span> {
    let line = copy.enclosing_line();
    let wanted = line.text().trim();
    let mut best: Option<(usize, Span)> = None;
    for candidate in candidates {
        for (index, text) in candidate.text().lines().enumerate().filter(|(_, text)| text.trim() == wanted) {
            let found = candidate.line(index + 1)?;
            let score = wanted.len() + agreement(&line, &found, -1) + agreement(&line, &found, 1);
            let is_whole_file = text.trim().len() == candidate.text().trim().len();
            if (score >= CONVINCING_BYTES || is_whole_file) && best.as_ref().is_none_or(|(most, _)| score > *most) {
                best = Some((score, found));
            }
        }
    }
    let (_, found) = best?;
    let column = copy.range().start.saturating_sub(line.range().start + indentation(&line));
    let start = found.range().start + indentation(&found) + column;
    Some(found.source().span(start..start + copy.first_line().text().len()))
}

/// The bytes in the unbroken run of equal lines that lies next to two lines, in one direction.
fn agreement(left: &Span, right: &Span, direction: isize) -> usize {
    let neighbour = |line: &Span, distance| line.source().line(line.line().checked_add_signed(distance)?);
    (1..)
        .take(REACH)
        .map_while(|step| neighbour(left, step * direction).zip(neighbour(right, step * direction)))
        .take_while(|(left, right)| left.text().trim() == right.text().trim())
        .map(|(left, _)| left.text().trim().len())
        .sum()
}

fn indentation(line: &Span) -> usize {
    line.text().len() - line.text().trim_start().len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_decide_between_equal_lines() {
        let files = [
            Source::file("a.tpl", "kind: Secret\nname: {{ .parameters.name }}\n"),
            Source::file("b.tpl", "# b\nkind: ConfigMap\n  name: {{ .parameters.name }}\n"),
        ];
        let copy = Source::file("out", "x: |\n    kind: ConfigMap\n      name: {{ .parameters.name }}\n");
        let start = copy.text().find(".parameters").unwrap();
        let found = find_embedded(&copy.span(start..start + 11), &files).unwrap();
        assert_eq!((found.to_string().as_str(), found.text()), ("b.tpl:3:12", ".parameters"));
    }

    #[test]
    fn a_short_line_alone_is_no_match() {
        let files = [Source::file("a.tpl", "spec:\n  a: 1\n")];
        assert_eq!(find_embedded(&Source::file("out", "spec:\n  b: 2\n").span(0..4), &files), None);
    }
}
