//! Where text stands after edits, and which fix is at a place.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::source::{Edit, Position, Span};

/// A stretch of a file, with both its ends. Unlike a span it can be compared with one from another load.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub file: String,
    pub start: Position,
    pub end: Position,
}

impl Region {
    pub fn of(span: &Span) -> Self {
        Self { file: span.source().name().to_owned(), start: span.start(), end: span.end() }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.file == other.file && self.start < other.end && other.start < self.end
    }
}

/// Things that have a region, by file and line.
pub struct ByLine<T>(FxHashMap<String, BTreeMap<usize, Vec<(Region, T)>>>);

impl<T: Clone> ByLine<T> {
    pub fn new(things: impl IntoIterator<Item = (Region, T)>) -> Self {
        let mut files: FxHashMap<_, BTreeMap<_, Vec<_>>> = FxHashMap::default();
        for (region, thing) in things {
            let lines = files.entry(region.file.clone()).or_default();
            for line in region.start.line..=region.end.line {
                lines.entry(line).or_default().push((region.clone(), thing.clone()));
            }
        }
        Self(files)
    }

    /// Those that share a line with `region`.
    pub fn beside(&self, region: &Region) -> impl Iterator<Item = &(Region, T)> {
        let lines = self.0.get(&region.file).map(|lines| lines.range(region.start.line..=region.end.line));
        lines.into_iter().flatten().flat_map(|(_, things)| things)
    }

    pub fn overlapping<'s>(&'s self, region: &'s Region) -> impl Iterator<Item = &'s T> {
        self.beside(region).filter(|(own, _)| own.overlaps(region)).map(|(_, thing)| thing)
    }
}

/// For each file, its edits in order.
pub struct Moves(FxHashMap<String, Vec<Move>>);

struct Move {
    old: [Position; 2],
    new: [Position; 2],
}

impl Moves {
    pub fn of(edits: &[&Edit]) -> Self {
        let mut edits: Vec<_> = edits.iter().map(|edit| (Region::of(edit.span()), edit.text())).collect();
        edits.sort_by_key(|(region, _)| (region.start, region.end));
        let mut files: FxHashMap<_, Vec<Move>> = FxHashMap::default();
        for (region, text) in edits {
            let moves = files.entry(region.file).or_default();
            let start = moves.last().map_or(region.start, |last| last.shift(region.start));
            let end = match text.rsplit_once('\n') {
                Some((_, last)) => {
                    Position { line: start.line + text.matches('\n').count(), column: last.chars().count() + 1 }
                }
                None => Position { column: start.column + text.chars().count(), ..start },
            };
            moves.push(Move { old: [region.start, region.end], new: [start, end] });
        }
        Self(files)
    }

    /// Where `old` stands now, with all the new text of the edits that touch it.
    pub fn region(&self, old: &Region) -> Region {
        let moves = self.0.get(&old.file).map_or(&[][..], Vec::as_slice);
        let earlier = moves.partition_point(|it| it.old[1] < old.start);
        let start = match moves.get(earlier) {
            Some(touching) if touching.old[0] <= old.start => touching.new[0],
            _ => moves[..earlier].last().map_or(old.start, |last| last.shift(old.start)),
        };
        let begun = &moves[..moves.partition_point(|it| it.old[0] <= old.end)];
        let end = begun.last().map_or(old.end, |last| last.shift(old.end.max(last.old[1])));
        Region { file: old.file.clone(), start, end }
    }
}

impl Move {
    /// For a position at or after the end of this edit, and before the next.
    fn shift(&self, position: Position) -> Position {
        let ([_, old], [_, new]) = (self.old, self.new);
        if position.line == old.line {
            Position { column: new.column + position.column.saturating_sub(old.column), ..new }
        } else {
            Position { line: new.line + position.line.saturating_sub(old.line), ..position }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{Source, apply_edits};

    #[test]
    fn a_region_follows_its_text_and_takes_in_the_edits_that_touch_it() {
        let old = Source::file("f", "é one two\nthree four\nfive");
        let span = |source: &std::sync::Arc<Source>, text: &str| {
            let start = source.text().find(text).unwrap();
            source.span(start..start + text.len())
        };
        let edits =
            [("one", "1\nuno"), ("\nthree", ""), ("ou", "øø")].map(|(a, b)| Edit::new(&span(&old, a), b).unwrap());
        let new = Source::file(
            "f",
            String::from_utf8(apply_edits(old.text().as_bytes(), &edits.each_ref()).unwrap()).unwrap(),
        );
        let moves = Moves::of(&edits.each_ref());
        for (before, after) in [("é", "é"), ("one", "1\nuno"), ("tw", "tw"), ("fo", "føø"), ("five", "five")] {
            assert_eq!(moves.region(&Region::of(&span(&old, before))), Region::of(&span(&new, after)), "{before}");
        }
    }
}
