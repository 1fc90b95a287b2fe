//! Searches that look at eight bytes at once. Keys and values are too short for `memchr` to pay off.

const ONES: u64 = u64::from_le_bytes([0x01; 8]);
const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);

/// Eight bytes. Each test sets the high bit of the first byte that passes it, and of none before that.
#[derive(Clone, Copy)]
pub struct Word(u64);

impl Word {
    #[inline]
    pub const fn equal(self, byte: u8) -> u64 {
        Self(self.0 ^ (ONES * byte as u64)).below(1)
    }

    /// `limit` is at most 0x80.
    #[inline]
    pub const fn below(self, limit: u8) -> u64 {
        self.0.wrapping_sub(ONES * limit as u64) & !self.0 & HIGH_BITS
    }

    #[inline]
    pub const fn non_ascii(self) -> u64 {
        self.0 & HIGH_BITS
    }
}

/// The offset of the first byte from `start` on that `test` marks, or else the length of `bytes`.
#[inline]
pub fn find(bytes: &[u8], start: usize, test: impl Fn(Word) -> u64) -> usize {
    let first_marked = |word| (test(Word(word)).trailing_zeros() / 8) as usize;
    let mut at = start;
    loop {
        let rest = bytes.get(at..).unwrap_or_default();
        let Some(word) = rest.first_chunk() else {
            return (at + first_marked(padded_tail(bytes, rest))).min(bytes.len());
        };
        match first_marked(u64::from_le_bytes(*word)) {
            8 => at += 8,
            offset => return at + offset,
        }
    }
}

/// `tail`, which is the last few of `bytes`, and then zeros. Copying it to an array would stall the read of that array.
#[inline]
fn padded_tail(bytes: &[u8], tail: &[u8]) -> u64 {
    match bytes.last_chunk() {
        Some(last) => u64::from_le_bytes(*last).unbounded_shr(64 - 8 * tail.len() as u32),
        None => tail.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// The offset of the first byte from `start` on that is not a space, or else the length of `bytes`.
#[inline]
pub fn skip_spaces(bytes: &[u8], start: usize) -> usize {
    find(bytes, start, |word| word.0 ^ (ONES * u64::from(b' ')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_plain_search_at_every_offset() {
        let whole = "key:  \"caf\u{e9}\"\t!         # ;9\n!    ".as_bytes();
        for (text, start) in (0..=whole.len()).flat_map(|end| (0..=end).map(move |start| (&whole[..end], start))) {
            let first = |test: fn(u8) -> bool| (start..text.len()).find(|&at| test(text[at])).unwrap_or(text.len());
            assert_eq!(find(text, start, |word| word.equal(b':')), first(|byte| byte == b':'));
            assert_eq!(find(text, start, |word| word.below(b' ')), first(|byte| byte < b' '));
            assert_eq!(find(text, start, Word::non_ascii), first(|byte| !byte.is_ascii()));
            assert_eq!(skip_spaces(text, start), first(|byte| byte != b' '));
        }
    }
}
