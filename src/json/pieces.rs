//! Reading the items of one long list on several threads.
//!
//! Where an item starts is only guessed, from the text that precedes it. A guess is confirmed when the reader of the
//! piece before it stops exactly there, so a wrong one costs time and never changes the result.

use std::ops::Range;

use memchr::memmem;
use rayon::prelude::*;

use crate::value::Value;

/// About this much text goes to one task.
const PIECE_BYTES: usize = 64 << 10;

/// Takes each item of a long list as it is read, with the bytes that hold it, and gives what is kept in its place.
pub type ItemHook<'a> = &'a (dyn Fn(Value, Range<usize>) -> Value + Sync);

/// Some consecutive items.
pub struct Piece {
    pub items: Vec<Value>,
    /// Where the next item starts, or where the list ends.
    pub end: usize,
    pub is_last: bool,
}

/// Whether a list that may fill `bytes` is long enough to read in parallel.
pub fn is_worth_splitting(bytes: usize) -> bool {
    bytes > 2 * PIECE_BYTES
}

/// Reads the list whose first item is at `first`.
///
/// Another item probably starts `lead` bytes into each `marker`. `read(text, start, stop)` reads items from `start`
/// until the list ends or the next item starts at or after `stop`.
pub fn read_list(
    text: &[u8],
    first: usize,
    (marker, lead): (&[u8], usize),
    read: impl Fn(&[u8], usize, usize) -> Option<Piece> + Sync,
) -> Option<Piece> {
    let finder = memmem::Finder::new(marker);
    let next_guess = |&previous: &usize| {
        let from = previous + PIECE_BYTES;
        Some(from + finder.find(text.get(from..)?)? + lead)
    };
    // A guess sees only its own piece, so that wrong ones cannot each read all the rest.
    let try_piece = |start: usize, stop: usize| {
        let visible = text.get(..stop.saturating_add(marker.len() - lead)).unwrap_or(text);
        read(visible, start, stop).filter(|piece| piece.end <= stop)
    };

    let mut list = read(text, first, first + PIECE_BYTES)?;
    // The list may end long before the text does, so each round looks only a few times as far as the last.
    let mut pieces = 1;
    while !list.is_last {
        pieces *= 4;
        let starts = std::iter::successors(Some(list.end), next_guess);
        let bounds: Vec<usize> = starts.chain([usize::MAX]).take(pieces + 1).collect();
        let guesses: Vec<_> =
            bounds.par_windows(2).with_max_len(1).map(|pair| (pair[0], pair[1], try_piece(pair[0], pair[1]))).collect();
        for (start, stop, guess) in guesses {
            if !list.is_last && list.end < stop {
                let mut piece = guess.filter(|_| start == list.end).or_else(|| read(text, list.end, stop))?;
                list.items.append(&mut piece.items);
                list.end = piece.end;
                list.is_last = piece.is_last;
            }
        }
    }
    Some(list)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    /// How many bytes are read in all, when each `,` seems to start an item but only a `;` ends one, and `]` the list.
    fn work(text: &[u8]) -> usize {
        let total = AtomicUsize::new(0);
        let list = read_list(text, 0, (b",", 1), |text, start, stop| {
            let is_end = |at: usize| text[at] == b']' || (text[at] == b';' && at + 1 >= stop);
            let end = (start..text.len()).find(|&at| is_end(at));
            total.fetch_add(end.unwrap_or(text.len()) - start, Ordering::Relaxed);
            end.map(|at| Piece { items: Vec::new(), end: at + 1, is_last: text[at] == b']' })
        });
        assert_eq!(list.map(|list| list.end), memchr::memchr(b']', text).map(|at| at + 1));
        total.into_inner()
    }

    #[test]
    fn wrong_guesses_and_text_after_the_list_cost_little() {
        let (item, filler) = ([&[b'x'; PIECE_BYTES][..], b";"].concat(), b"x,".repeat(10 * PIECE_BYTES));
        assert!(work(&[&item, &filler[..], b"]"].concat()) < 2 * filler.len());
        assert!(work(&[&item, &b"]"[..], &filler].concat()) < filler.len() / 2);
    }
}
