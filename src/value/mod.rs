//! The one value type, shaped like Go's `interface{}`.
//!
//! Values never change, so threads share them freely and a clone is cheap. What a template writes with `set` goes
//! to that render's [`Overlay`]. The one exception is [`List::reorder`].

mod collection;
mod collection_type;
mod convert;
mod float;
mod native;
mod origin;
mod overlay;
mod path;
mod path_syntax;
mod string;

use std::borrow::Cow;
use std::sync::Arc;

pub use collection::{Identity, List, Map, find_by_key};
pub use collection_type::{CollectionType, Element};
pub use float::{format_float, format_json_float, positional, scientific};
pub use native::Native;
pub use origin::Origin;
pub use overlay::Overlay;
pub use path::{FieldPath, Step};
pub use path_syntax::Segment;
pub use string::Str;

/// A Go value. Equality is structural and tells the types apart, as `reflect.DeepEqual` does; it ignores origins.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    /// Go's `int`: template literals, `len`, `until`.
    Int(i64),
    /// Whole numbers in Kubernetes objects, and the results of Sprig's arithmetic.
    Int64(i64),
    Uint8(u8),
    Uint64(u64),
    Float(f64),
    Complex(f64, f64),
    Str(Str),
    List(List),
    Map(Map),
    /// A struct or a named type, such as `time.Time`.
    Native(Arc<dyn Native>),
}

static NIL: Value = Value::Nil;

impl Value {
    pub const fn is_nil(&self) -> bool {
        matches!(self, Self::Nil)
    }

    pub const fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// An integer of any type that fits.
    pub fn as_i64(&self) -> Option<i64> {
        match *self {
            Self::Int(number) | Self::Int64(number) => Some(number),
            Self::Uint8(number) => Some(number.into()),
            Self::Uint64(number) => number.try_into().ok(),
            _ => None,
        }
    }

    /// A real number of any type.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Float(number) => Some(number),
            Self::Uint64(number) => Some(number as f64),
            _ => self.as_i64().map(|number| number as f64),
        }
    }

    pub const fn as_string(&self) -> Option<&Str> {
        if let Self::Str(string) = self { Some(string) } else { None }
    }

    /// A string that is valid UTF-8, as all those read from YAML and JSON are.
    pub fn as_str(&self) -> Option<&str> {
        self.as_string()?.as_str()
    }

    pub const fn as_list(&self) -> Option<&List> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    pub const fn as_map(&self) -> Option<&Map> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }

    pub fn as_native<T: Native>(&self) -> Option<&T> {
        let Self::Native(native) = self else { return None };
        (native.as_ref() as &dyn std::any::Any).downcast_ref()
    }

    /// The entry of a map. Index with `value["key"]` where absent and null mean the same.
    pub fn get(&self, key: impl AsRef<[u8]>) -> Option<&Self> {
        self.as_map()?.get(key)
    }

    /// The items of a list, and none for anything else.
    pub fn items(&self) -> &[Self] {
        self.as_list().map_or(&[], |list| list)
    }

    /// The entries of a map in key order, and none for anything else.
    pub fn entries(&self) -> &[(Str, Self)] {
        self.as_map().map_or(&[], Map::entries)
    }

    /// What `%T` prints.
    pub fn type_name(&self) -> Cow<'static, str> {
        Cow::Borrowed(match self {
            Self::Nil => "<nil>",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Int64(_) => "int64",
            Self::Uint8(_) => "uint8",
            Self::Uint64(_) => "uint64",
            Self::Float(_) => "float64",
            Self::Complex(..) => "complex128",
            Self::Str(_) => "string",
            Self::List(list) => list.collection_type().name,
            Self::Map(map) => map.collection_type().name,
            Self::Native(native) => return native.type_name(),
        })
    }

    /// The type as a message about YAML or JSON calls it: `a string`, `a list`, `null`.
    pub const fn described(&self) -> &'static str {
        match self {
            Self::Nil => "null",
            Self::Bool(_) => "a boolean",
            Self::Str(_) => "a string",
            Self::List(_) => "a list",
            Self::Map(_) | Self::Native(_) => "a mapping",
            _ => "a number",
        }
    }

    /// The origins of all the strings in it, joined. Constant time.
    pub fn origin(&self) -> Origin {
        match self {
            Self::Str(string) => string.origin(),
            Self::List(list) => list.origin(),
            Self::Map(map) => map.origin(),
            _ => Origin::NONE,
        }
    }

    /// Whether it has an allocation that nothing else shares, and that is freed with it.
    #[inline]
    pub fn is_unique(&self) -> bool {
        match self {
            Self::Str(string) => string.is_unique(),
            Self::List(list) => list.is_unique(),
            Self::Map(map) => map.is_unique(),
            _ => false,
        }
    }

    /// How many lists and maps deep it is. Constant time.
    pub fn depth(&self) -> usize {
        match self {
            Self::List(list) => list.depth(),
            Self::Map(map) => map.depth(),
            _ => 0,
        }
    }

    /// A copy in which every string, keys aside, also has `origin`.
    #[must_use]
    pub fn marked(&self, origin: Origin) -> Self {
        self.map_scalars(&mut |scalar| match scalar {
            Self::Str(string) => Self::Str(string.marked(origin)),
            other => other.clone(),
        })
    }

    /// A deep copy with `change` applied to everything that is neither a list nor a map.
    #[must_use]
    pub fn map_scalars(&self, change: &mut impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::List(list) => Self::List(list.map_items(|item| item.map_scalars(change))),
            Self::Map(map) => Self::Map(map.map_values(|value| value.map_scalars(change))),
            scalar => change(scalar),
        }
    }
}

/// The entry of a map, or nil.
impl std::ops::Index<&str> for Value {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(&NIL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map;

    #[test]
    fn a_value_is_three_words() {
        assert_eq!(size_of::<Value>(), 24);
    }

    #[test]
    fn equality_tells_number_types_apart_and_ignores_origins() {
        assert_ne!(Value::Int(1), Value::Int64(1));
        let plain = Value::from(map! { "a" => vec![Value::from("x")] });
        let secret = plain.marked(Origin::SECRET);
        assert!(secret.origin().is_secret() && !plain.origin().is_secret());
        assert_eq!(plain, secret);
    }
}
