//! Where the text of a string came from.

/// A mark that a string carries through functions, rendered text and children.
///
/// Masking reads the flags. The tag is a number of the caller's choosing, by which a probe recognises a string that
/// it planted; a string made from several tagged ones keeps the first tag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Origin(u32);

impl Origin {
    pub const NONE: Self = Self(0);
    /// Read from a Secret.
    pub const SECRET: Self = Self(1 << 31);
    /// A stand-in that `fanout snapshot` stored in place of a secret value.
    pub const PLACEHOLDER: Self = Self(1 << 30);

    const TAG_BITS: u32 = (1 << 30) - 1;

    pub const fn tagged(tag: u32) -> Self {
        Self(tag.wrapping_add(1) & Self::TAG_BITS)
    }

    pub const fn tag(self) -> Option<u32> {
        (self.0 & Self::TAG_BITS).checked_sub(1)
    }

    pub const fn is_none(self) -> bool {
        self.0 == 0
    }

    pub const fn is_secret(self) -> bool {
        self.0 & Self::SECRET.0 != 0
    }

    pub const fn is_placeholder(self) -> bool {
        self.0 & Self::PLACEHOLDER.0 != 0
    }

    /// The origin of a string made from both.
    #[must_use]
    pub const fn join(self, other: Self) -> Self {
        if other.is_none() {
            return self;
        }
        Self(self.0 | if self.tag().is_some() { other.0 & !Self::TAG_BITS } else { other.0 })
    }
}
