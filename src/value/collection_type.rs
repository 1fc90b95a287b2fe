//! The Go types of slices and maps.

use std::sync::OnceLock;

/// The Go type of a list or a map. Methods of a named type are found by its name, in the function table.
#[derive(Debug, PartialEq, Eq)]
pub struct CollectionType {
    pub name: &'static str,
    pub element: Element,
}

/// The static type of a collection's elements, which decides its zero value and some error messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Interface,
    String,
    Int,
    Uint8,
    List(&'static CollectionType),
    /// A struct, or a pointer to one.
    Native,
}

impl CollectionType {
    pub const LIST: &'static Self = &Self { name: "[]interface {}", element: Element::Interface };
    pub const STRINGS: &'static Self = &Self { name: "[]string", element: Element::String };
    pub const INTS: &'static Self = &Self { name: "[]int", element: Element::Int };
    pub const BYTES: &'static Self = &Self { name: "[]uint8", element: Element::Uint8 };
    pub const MAP: &'static Self = &Self { name: "map[string]interface {}", element: Element::Interface };
    pub const STRING_MAP: &'static Self = &Self { name: "map[string]string", element: Element::String };
}

/// A collection's type, and whether it is nil, in one byte. A pointer would make the usual map a tenth larger.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TypeCode(u8);

/// The types other than plain lists and maps, in order of first use. The program has about a dozen.
static OTHER_TYPES: [OnceLock<&CollectionType>; 64] = [const { OnceLock::new() }; 64];

impl TypeCode {
    pub const LIST: Self = Self(64);
    pub const MAP: Self = Self(65);
    const NIL: u8 = 0x80;

    #[inline]
    pub fn of(wanted: &'static CollectionType) -> Self {
        let is_slot = |slot: &OnceLock<_>| *slot.get_or_init(|| wanted) == wanted;
        match wanted {
            _ if wanted == CollectionType::MAP => Self::MAP,
            _ if wanted == CollectionType::LIST => Self::LIST,
            _ => OTHER_TYPES.iter().position(is_slot).map_or(Self::LIST, |index| Self(index as u8)),
        }
    }

    #[inline]
    pub fn get(self) -> &'static CollectionType {
        match Self(self.0 & !Self::NIL) {
            Self::MAP => CollectionType::MAP,
            Self(index) => OTHER_TYPES.get(usize::from(index)).and_then(OnceLock::get).unwrap_or(&CollectionType::LIST),
        }
    }

    pub const fn nil(self) -> Self {
        Self(self.0 | Self::NIL)
    }

    pub const fn is_nil(self) -> bool {
        self.0 & Self::NIL != 0
    }
}
