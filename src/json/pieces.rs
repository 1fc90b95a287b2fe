//! Reading the items of one long list on several threads.
//!
//! Where an item starts is only guessed, from the text that precedes it. A guess is confirmed when the reader of the
//! piece before it stops exactly there, so a wrong one costs time and never changes the result.

use memchr::memmem;
use rayon::prelude::*;

use crate::value::Value;

/// About this much text goes to one task.
const PIECE_BYTES: usize = 128 << 10;

/// Some consecutive items.
pub struct Piece {
    pub items: Vec<Value>,
    /// Where the next item starts, or where the list ends.
    pub end: usize,
    pub is_last: bool,
}

/// Whether a list that may fill `bytes` is long enough to share out.
pub fn is_worthwhile(bytes: usize) -> bool {
    bytes > 2 * PIECE_BYTES
}

/// Reads the list whose first item is at `first`.
///
/// Another item probably starts `lead` bytes into each `marker`. `read(start, stop)` reads items from `start` until
/// the list ends or the next item starts at or after `stop`.
pub fn read_list(
    text: &[u8],
    first: usize,
    (marker, lead): (&[u8], usize),
    read: impl Fn(usize, usize) -> Option<Piece> + Sync,
) -> Option<Piece> {
    let finder = memmem::Finder::new(marker);
    let next_guess = |&previous: &usize| {
        let from = previous + PIECE_BYTES;
        Some(from + finder.find(text.get(from..)?)? + lead)
    };
    let bounds: Vec<usize> = std::iter::successors(Some(first), next_guess).chain([usize::MAX]).collect();
    let guessed: Vec<_> = bounds.par_windows(2).map(|pair| (pair[0], pair[1], read(pair[0], pair[1]))).collect();

    let mut list = Piece { items: Vec::new(), end: first, is_last: false };
    for (start, stop, guess) in guessed {
        if list.is_last || list.end >= stop {
            continue;
        }
        let Piece { mut items, end, is_last } = if start == list.end { guess? } else { read(list.end, stop)? };
        list.items.append(&mut items);
        (list.end, list.is_last) = (end, is_last);
    }
    Some(list)
}
