//! How a document is read.

use std::ops::Range;

use crate::json::Numbers;
use crate::json::pieces::ItemHook;
use crate::limits::Limits;
use crate::value::{Origin, Str};

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    pub numbers: Numbers,
    pub limits: Limits,
    /// Sorted and disjoint ranges of the document's source. A string or a key gets the origins that it overlaps.
    pub origins: &'a [(Range<usize>, Origin)],
    /// For the `items` of a long List. The bytes are those of whole lines of the source, and read as a list of one.
    pub on_item: Option<ItemHook<'a>>,
    /// Whether the fast path declines a mapping that has a key twice.
    pub declines_repeated_keys: bool,
}

impl Options<'_> {
    /// `text` with the origins of the bytes at `place` in the source.
    #[inline]
    pub(super) fn string(&self, text: &[u8], place: Range<usize>) -> Str {
        if self.origins.is_empty() { Str::new(text) } else { Str::new(text).marked(self.origin_of(place)) }
    }

    fn origin_of(&self, place: Range<usize>) -> Origin {
        let first = self.origins.partition_point(|(range, _)| range.end <= place.start);
        let overlapping = self.origins[first..].iter().take_while(|(range, _)| range.start < place.end);
        overlapping.fold(Origin::NONE, |joined, (_, origin)| joined.join(*origin))
    }
}
