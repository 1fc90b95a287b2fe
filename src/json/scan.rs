//! Searches that look at sixteen bytes at once. Keys and values are too short for a call of `memchr` to pay off.

use wide::u8x16;

const WIDTH: usize = 16;

/// Sixteen bytes. Each test marks those that pass it, and `|` joins the marks of two tests.
#[derive(Clone, Copy)]
pub struct Chunk(u8x16);

impl Chunk {
    #[inline(always)]
    pub fn equal(self, byte: u8) -> u8x16 {
        self.0.simd_eq(u8x16::splat(byte))
    }

    #[inline(always)]
    pub fn below(self, limit: u8) -> u8x16 {
        self.0.simd_lt(u8x16::splat(limit))
    }

    /// Both ends count, and must be ASCII.
    #[inline(always)]
    pub fn between(self, first: u8, last: u8) -> u8x16 {
        self.below(last + 1) & !self.below(first)
    }

    /// A mark is the high bit, which these bytes have already.
    #[inline(always)]
    pub const fn non_ascii(self) -> u8x16 {
        self.0
    }

    /// Control characters, and all that is not ASCII.
    #[inline(always)]
    pub fn unprintable(self) -> u8x16 {
        self.below(b' ') | self.equal(0x7F) | self.non_ascii()
    }
}

/// The offset of the first byte from `start` on that `test` marks, or else the length of `bytes`.
#[inline(always)]
pub fn find(bytes: &[u8], start: usize, test: impl Fn(Chunk) -> u8x16) -> usize {
    let marks = |chunk: [u8; WIDTH]| test(Chunk(chunk.into())).to_bitmask();
    let mut at = start;
    while let Some(chunk) = bytes.get(at..at + WIDTH).and_then(<[u8]>::first_chunk) {
        match marks(*chunk) {
            0 => at += WIDTH,
            marks => return at + marks.trailing_zeros() as usize,
        }
    }
    let tail = padded(bytes.get(at..).unwrap_or_default());
    (at + marks(tail.to_le_bytes()).trailing_zeros() as usize).min(bytes.len())
}

/// Whether `test` marks some byte.
#[inline(always)]
pub fn any(bytes: &[u8], test: impl Fn(Chunk) -> u8x16) -> bool {
    find(bytes, 0, test) != bytes.len()
}

/// Whether `test` marks every byte.
#[inline(always)]
pub fn all(bytes: &[u8], test: impl Fn(Chunk) -> u8x16) -> bool {
    !any(bytes, |chunk| !test(chunk))
}

/// Fewer than sixteen bytes, and then zeros. Copying them to an array would stall the read of that array.
#[inline]
fn padded(tail: &[u8]) -> u128 {
    if let (Some(first), Some(last)) = (tail.first_chunk(), tail.last_chunk()) {
        let high = u64::from_le_bytes(*last).unbounded_shr(8 * (WIDTH - tail.len()) as u32);
        u128::from(u64::from_le_bytes(*first)) | u128::from(high) << 64
    } else if let (Some(first), Some(last)) = (tail.first_chunk(), tail.last_chunk()) {
        let [first, last] = [first, last].map(|half| u64::from(u32::from_le_bytes(*half)));
        (first | last << (8 * (tail.len() - 4))).into()
    } else {
        tail.iter().rev().fold(0, |word: u32, &byte| word << 8 | u32::from(byte)).into()
    }
}

/// The offset of the first byte from `start` on that is not a space, or else the length of `bytes`.
#[inline(always)]
pub fn skip_spaces(bytes: &[u8], start: usize) -> usize {
    find(bytes, start, |chunk| !chunk.equal(b' '))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_plain_search_at_every_offset() {
        let whole = "key:  \"caf\u{e9}\"\t!         # ;9\n!\x7f                 a:".as_bytes();
        for (text, start) in (0..=whole.len()).flat_map(|end| (0..=end).map(move |start| (&whole[..end], start))) {
            let first = |test: fn(u8) -> bool| (start..text.len()).find(|&at| test(text[at])).unwrap_or(text.len());
            assert_eq!(find(text, start, |chunk| chunk.equal(b':')), first(|byte| byte == b':'));
            assert_eq!(find(text, start, |chunk| chunk.below(b' ')), first(|byte| byte < b' '));
            assert_eq!(find(text, start, Chunk::non_ascii), first(|byte| !byte.is_ascii()));
            assert_eq!(find(text, start, Chunk::unprintable), first(|byte| !(b' '..=b'~').contains(&byte)));
            assert_eq!(skip_spaces(text, start), first(|byte| byte != b' '));
        }
    }

    #[test]
    fn a_range_holds_both_its_ends_and_no_other_byte() {
        for (byte, length) in (0..=u8::MAX).flat_map(|byte| [0, 3, 15, 16, 40].map(|length| (byte, length))) {
            let text = [vec![b'm'; length], vec![byte]].concat();
            assert_eq!(all(&text, |chunk| chunk.between(b'a', b'z')), byte.is_ascii_lowercase(), "{text:?}");
        }
    }
}
