//! Go's string: bytes that never change and need not be UTF-8.

use std::borrow::{Borrow, Cow};
use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;
use triomphe::Arc;

use super::Origin;

const INLINE_BYTES: usize = 22;

/// A byte string that is cheap to clone. It compares and hashes as its bytes.
#[derive(Clone)]
pub struct Str(Repr);

#[derive(Clone)]
enum Repr {
    /// Most keys and names are this short, and so cost no allocation.
    Inline { len: u8, bytes: [u8; INLINE_BYTES] },
    Shared {
        /// At most 255, however long it is.
        len: u8,
        origin: Origin,
        bytes: Arc<[u8]>,
    },
}

impl Str {
    pub const EMPTY: Self = Self(Repr::Inline { len: 0, bytes: [0; INLINE_BYTES] });

    #[inline]
    pub fn new(text: &[u8]) -> Self {
        if text.len() > INLINE_BYTES {
            return Self(Repr::Shared { len: short_len(text), origin: Origin::NONE, bytes: text.into() });
        }
        let mut bytes = [0; INLINE_BYTES];
        bytes[..text.len()].copy_from_slice(text);
        Self(Repr::Inline { len: text.len() as u8, bytes })
    }

    /// For text that is likely to recur. Objects repeat a few long keys and values, so those share one allocation.
    #[inline]
    pub fn interned(text: &[u8]) -> Self {
        const LONGEST_SHARED: usize = 128;
        thread_local! {
            static RECENT: RefCell<[Str; 256]> = const { RefCell::new([Str::EMPTY; 256]) };
        }
        if !(INLINE_BYTES + 1..=LONGEST_SHARED).contains(&text.len()) {
            return Self::new(text);
        }
        RECENT.with_borrow_mut(|recent| {
            let known = &mut recent[FxBuildHasher.hash_one(text) as usize % 256];
            if !known.is(text) {
                *known = Self::new(text);
            }
            known.clone()
        })
    }

    /// Its [`short_len`], which takes no branch to read.
    #[inline]
    pub(super) const fn short_len(&self) -> u8 {
        let (Repr::Inline { len, .. } | Repr::Shared { len, .. }) = self.0;
        len
    }

    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        match &self.0 {
            Repr::Inline { len, bytes } => &bytes[..usize::from(*len).min(INLINE_BYTES)],
            Repr::Shared { bytes, .. } => bytes,
        }
    }

    /// Whether it is `text`. Comparing two overlapping words covers most keys, and is faster than calling `memcmp`.
    #[inline]
    pub(super) fn is(&self, text: &[u8]) -> bool {
        fn same_ends<const N: usize>(left: &[u8], right: &[u8]) -> bool {
            left.first_chunk::<N>() == right.first_chunk::<N>() && left.last_chunk::<N>() == right.last_chunk::<N>()
        }
        let own = self.as_bytes();
        own.len() == text.len()
            && match text.len() {
                4..8 => same_ends::<4>(own, text),
                8..16 => same_ends::<8>(own, text),
                16..=32 => same_ends::<16>(own, text),
                _ => own == text,
            }
    }

    /// The text, when it is UTF-8.
    pub fn as_str(&self) -> Option<&str> {
        std::str::from_utf8(self).ok()
    }

    /// The text, with U+FFFD for whatever is not UTF-8.
    pub fn to_str(&self) -> Cow<'_, str> {
        self.as_str().map_or_else(|| String::from_utf8_lossy(self), Cow::Borrowed)
    }

    #[inline]
    pub const fn origin(&self) -> Origin {
        match self.0 {
            Repr::Inline { .. } => Origin::NONE,
            Repr::Shared { origin, .. } => origin,
        }
    }

    /// Whether it has an allocation that nothing else shares.
    #[inline]
    pub fn is_unique(&self) -> bool {
        matches!(&self.0, Repr::Shared { bytes, .. } if bytes.is_unique())
    }

    /// The same text, with `origin` joined to its own.
    #[must_use]
    pub fn marked(&self, origin: Origin) -> Self {
        let bytes = match &self.0 {
            _ if origin.is_none() => return self.clone(),
            Repr::Inline { .. } => self.as_bytes().into(),
            Repr::Shared { bytes, .. } => bytes.clone(),
        };
        Self(Repr::Shared { len: self.short_len(), origin: self.origin().join(origin), bytes })
    }
}

/// The length of `text`, or 255 if it is longer.
#[inline]
pub(super) fn short_len(text: &[u8]) -> u8 {
    text.len().try_into().unwrap_or(u8::MAX)
}

impl Default for Str {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl std::ops::Deref for Str {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl AsRef<[u8]> for Str {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Borrow<[u8]> for Str {
    fn borrow(&self) -> &[u8] {
        self
    }
}

impl PartialEq for Str {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            // Unused bytes are zero, and comparing a fixed length needs no call.
            (Repr::Inline { len, bytes }, Repr::Inline { len: other_len, bytes: other_bytes }) => {
                len == other_len && bytes == other_bytes
            }
            _ => self.as_bytes() == other.as_bytes(),
        }
    }
}

impl Eq for Str {}

impl PartialEq<str> for Str {
    #[inline]
    fn eq(&self, other: &str) -> bool {
        self.is(other.as_bytes())
    }
}

impl PartialEq<&str> for Str {
    #[inline]
    fn eq(&self, other: &&str) -> bool {
        self == *other
    }
}

impl Ord for Str {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // Most keys differ in their first byte, which spares a call.
        self.first().cmp(&other.first()).then_with(|| self.as_bytes().cmp(other))
    }
}

impl PartialOrd for Str {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Str {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_bytes().hash(state);
    }
}

impl fmt::Display for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_str())
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_str(), f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_in_any_byte_of_any_length_shows() {
        for length in 0..40 {
            let text = Str::new(&vec![b'a'; length]);
            assert!(text.is(&text) && !text.is(&vec![b'a'; length + 1]));
            for position in 0..length {
                let mut other = text.to_vec();
                other[position] = b'b';
                assert!(!text.is(&other), "{length} {position}");
            }
        }
    }
}
