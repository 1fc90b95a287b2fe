//! The order in which go-yaml writes keys: punctuation, then numbers by their value, then letters.

use super::quoting::Dialect;
use crate::value::{Str, Value};

type Entry = (Str, Value);

/// A merge sort of our own, because Go's comparison is not transitive and the standard sorts may then panic.
pub fn sorted(entries: &[Entry], dialect: Dialect) -> Vec<&Entry> {
    let is_before = |a: &Entry, b: &Entry| precedes(&a.0.to_str(), &b.0.to_str(), dialect);
    if entries.is_sorted_by(is_before) {
        return entries.iter().collect();
    }
    let (left, right) = entries.split_at(entries.len() / 2);
    let mut right = sorted(right, dialect).into_iter().peekable();
    let mut merged = Vec::with_capacity(entries.len());
    for entry in sorted(left, dialect) {
        merged.extend(std::iter::from_fn(|| right.next_if(|other| is_before(other, entry))));
        merged.push(entry);
    }
    merged.extend(right);
    merged
}

fn precedes(a: &str, b: &str, dialect: Dialect) -> bool {
    let Some(((at, in_a), in_b)) = a.char_indices().zip(b.chars()).find(|((_, in_a), in_b)| in_a != in_b) else {
        return a.len() < b.len();
    };
    let shared_digits = &a[a[..at].trim_end_matches(|character: char| character.is_ascii_digit()).len()..at];
    match (in_a.is_alphabetic(), in_b.is_alphabetic()) {
        (true, true) => in_a < in_b,
        (false, false) => {
            // A zero in the middle of a number is not a leading one.
            let seed = i64::from((in_a == '0' || in_b == '0') && shared_digits.contains(|digit| digit != '0'));
            (number_at(&a[at..], seed), in_a) < (number_at(&b[at..], seed), in_b)
        }
        (a_is_letter, _) => a_is_letter == (dialect == Dialect::V3 && !shared_digits.is_empty()),
    }
}

/// The value, which wraps as Go's does, and the length of the digits that `text` starts with.
fn number_at(text: &str, seed: i64) -> (i64, usize) {
    let digits = text.bytes().take_while(u8::is_ascii_digit);
    digits.fold((seed, 0), |(value, length), digit| {
        (value.wrapping_mul(10).wrapping_add((digit - b'0').into()), length + 1)
    })
}
