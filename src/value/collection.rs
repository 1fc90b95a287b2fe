//! Go's slices and maps.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use triomphe::{Arc, HeaderSlice};

use super::collection_type::TypeCode;
use super::string::short_len;
use super::{CollectionType, Origin, Str, Value};

/// What is known of a collection without walking it.
struct Header<Extra = ()> {
    type_code: TypeCode,
    origin: Origin,
    depth: u16,
    /// Whether any render has written to this map, so that reading any other skips the overlay.
    is_written: AtomicBool,
    extra: Extra,
}

impl<Extra: Default> Header<Extra> {
    fn new(type_code: TypeCode) -> Self {
        Self { type_code, origin: Origin::NONE, depth: 1, is_written: AtomicBool::new(false), extra: Extra::default() }
    }

    #[inline]
    fn including(mut self, value: &Value) -> Self {
        let (origin, depth) = match value {
            Value::Str(string) => (string.origin(), 0),
            Value::List(List(list)) => (list.header.origin, list.header.depth),
            Value::Map(Map(map)) => (map.header.origin, map.header.depth),
            _ => return self,
        };
        self.origin = self.origin.join(origin);
        self.depth = self.depth.max(depth.saturating_add(1));
        self
    }
}

/// Tells one list or map from another with the same contents, for as long as both exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity(usize);

/// What lists and maps have in common.
macro_rules! collection {
    ($name:ident, $contents:ident) => {
        impl $name {
            /// The nil collection of a type: empty, but `null` in JSON.
            pub fn nil(collection_type: &'static CollectionType) -> Self {
                Self(Arc::from_header_and_vec(Header::new(TypeCode::of(collection_type).nil()), Vec::new()))
            }

            pub fn is_nil(&self) -> bool {
                self.0.header.type_code.is_nil()
            }

            #[inline]
            pub fn collection_type(&self) -> &'static CollectionType {
                self.0.header.type_code.get()
            }

            pub fn origin(&self) -> Origin {
                self.0.header.origin
            }

            pub fn depth(&self) -> usize {
                self.0.header.depth.into()
            }

            /// Whether nothing else shares it.
            #[inline]
            pub fn is_unique(&self) -> bool {
                self.0.is_unique()
            }

            pub fn identity(&self) -> Identity {
                Identity(std::ptr::from_ref(&self.0.header).addr())
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                Arc::ptr_eq(&self.0, &other.0)
                    || (self.0.header.type_code == other.0.header.type_code && self.$contents() == other.$contents())
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::from(Vec::new())
            }
        }
    };
}

/// A Go slice.
#[derive(Clone)]
pub struct List(Arc<HeaderSlice<Header<Reordered>, [Value]>>);

/// The items of a list since it was sorted in place.
type Reordered = OnceLock<List>;

collection!(List, contents);

impl List {
    pub fn typed(collection_type: &'static CollectionType, items: Vec<Value>) -> Self {
        let header = items.iter().fold(Header::new(TypeCode::of(collection_type)), Header::including);
        Self(Arc::from_header_and_vec(header, items))
    }

    /// A Go `[]byte`.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self::typed(CollectionType::BYTES, bytes.iter().copied().map(Value::Uint8).collect())
    }

    /// The contents of a Go `[]byte`.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.iter().filter_map(|byte| byte.as_i64()?.try_into().ok()).collect()
    }

    /// Moves the items from `start` on out of a parser's stack, which saves a vector for each list.
    pub fn from_tail(stack: &mut Vec<Value>, start: usize) -> Self {
        let header = stack[start..].iter().fold(Header::new(TypeCode::LIST), Header::including);
        Self(Arc::from_header_and_iter(header, stack.drain(start..)))
    }

    /// Makes every alias of the list read as `sorted`, as Sprig's `sortAlpha` does to a
    /// `[]string`. Such a list never leaves the render that made it, so this needs no overlay. Only one call counts.
    pub fn reorder(&self, sorted: Self) {
        _ = self.0.header.extra.set(sorted);
    }

    #[inline]
    fn contents(&self) -> &[Value] {
        &self.0.header.extra.get().unwrap_or(self).0.slice
    }

    /// A new list of the same type.
    #[must_use]
    pub fn map_items(&self, change: impl FnMut(&Value) -> Value) -> Self {
        if self.is_nil() {
            self.clone()
        } else {
            Self::typed(self.collection_type(), self.iter().map(change).collect())
        }
    }
}

impl std::ops::Deref for List {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        self.contents()
    }
}

impl From<Vec<Value>> for List {
    fn from(items: Vec<Value>) -> Self {
        Self::typed(CollectionType::LIST, items)
    }
}

impl<V: Into<Value>> FromIterator<V> for List {
    fn from_iter<I: IntoIterator<Item = V>>(items: I) -> Self {
        Self::from(items.into_iter().map(Into::into).collect::<Vec<_>>())
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// A Go map with string keys, kept in the byte order in which Go ranges over and prints it.
///
/// During a render, read it through the [`super::Overlay`], or what `set` wrote is missed.
#[derive(Clone)]
pub struct Map(Arc<HeaderSlice<Header, [(Str, Value)]>>);

collection!(Map, entries);

impl Map {
    /// Of entries with the same key, the last is kept.
    pub fn typed(collection_type: &'static CollectionType, mut entries: Vec<(Str, Value)>) -> Self {
        Self::take(TypeCode::of(collection_type), &mut entries, 0)
    }

    /// Moves the entries from `start` on out of a parser's stack. A result shorter than that tail had a key twice.
    pub fn from_tail(stack: &mut Vec<(Str, Value)>, start: usize) -> Self {
        Self::take(TypeCode::MAP, stack, start)
    }

    fn take(type_code: TypeCode, stack: &mut Vec<(Str, Value)>, start: usize) -> Self {
        let is_strictly_sorted = |entries: &[(Str, Value)]| entries.is_sorted_by(|a, b| a.0 < b.0);
        if !is_strictly_sorted(&stack[start..]) {
            stack[start..].sort_by(|a, b| a.0.cmp(&b.0));
            if stack[start..].windows(2).any(|pair| pair[0].0 == pair[1].0) {
                let mut last_first: Vec<_> = stack.drain(start..).rev().collect();
                last_first.dedup_by(|a, b| a.0 == b.0);
                stack.extend(last_first.into_iter().rev());
            }
        }
        let header = stack[start..].iter().fold(Header::new(type_code), |mut header, (key, value)| {
            header.origin = header.origin.join(key.origin());
            header.including(value)
        });
        Self(Arc::from_header_and_iter(header, stack.drain(start..)))
    }

    #[inline]
    pub fn entries(&self) -> &[(Str, Value)] {
        &self.0.slice
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &Str> + Clone {
        self.entries().iter().map(|(key, _)| key)
    }

    pub fn len(&self) -> usize {
        self.entries().len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries().is_empty()
    }

    #[inline]
    pub fn get(&self, key: impl AsRef<[u8]>) -> Option<&Value> {
        find_by_key(self.entries(), key.as_ref())
    }

    /// A new map with this entry added or replaced.
    #[must_use]
    pub fn with(&self, key: impl Into<Str>, value: impl Into<Value>) -> Self {
        self.with_all([(key.into(), value.into())])
    }

    /// A new map with these entries added or replaced.
    #[must_use]
    pub fn with_all(&self, entries: impl IntoIterator<Item = (Str, Value)>) -> Self {
        Self::typed(self.collection_type(), self.entries().iter().cloned().chain(entries).collect())
    }

    /// A new map without this key.
    #[must_use]
    pub fn without(&self, key: impl AsRef<[u8]>) -> Self {
        let others = self.entries().iter().filter(|(name, _)| name.as_bytes() != key.as_ref());
        Self::typed(self.collection_type(), others.cloned().collect())
    }

    /// A new map of the same type and keys.
    #[must_use]
    pub fn map_values(&self, mut change: impl FnMut(&Value) -> Value) -> Self {
        if self.is_nil() {
            return self.clone();
        }
        let entries = self.entries().iter().map(|(key, value)| (key.clone(), change(value)));
        Self::typed(self.collection_type(), entries.collect())
    }

    // Only the writing thread's own overlay can hold the write, so no ordering between threads is needed.
    #[inline]
    pub(super) fn is_written(&self) -> bool {
        self.0.header.is_written.load(Ordering::Relaxed)
    }

    pub(super) fn note_written(&self) {
        self.0.header.is_written.store(true, Ordering::Relaxed);
    }
}

/// Searches entries that are sorted by key.
#[inline]
pub fn find_by_key<'a, T>(entries: &'a [(Str, T)], key: &[u8]) -> Option<&'a T> {
    // Among a few, most keys are told apart by their length alone.
    const MAX_LINEAR_SEARCH: usize = 20;
    if entries.len() <= MAX_LINEAR_SEARCH {
        let len = short_len(key);
        return entries.iter().find(|(name, _)| name.short_len() == len && name.is(key)).map(|(_, value)| value);
    }
    search_by_key(entries, key)
}

#[inline(never)]
fn search_by_key<'a, T>(entries: &'a [(Str, T)], key: &[u8]) -> Option<&'a T> {
    entries.binary_search_by(|(name, _)| name.as_bytes().cmp(key)).ok().map(|index| &entries[index].1)
}

impl From<Vec<(Str, Value)>> for Map {
    fn from(entries: Vec<(Str, Value)>) -> Self {
        Self::typed(CollectionType::MAP, entries)
    }
}

impl<K: Into<Str>, V: Into<Value>> FromIterator<(K, V)> for Map {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self::from(entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect::<Vec<_>>())
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.entries().iter().map(|(key, value)| (key, value))).finish()
    }
}

/// A [`Map`] from `key => value` pairs.
#[macro_export]
macro_rules! map {
    ($($key:expr => $value:expr),* $(,)?) => {
        $crate::value::Map::from(vec![$(($crate::value::Str::from($key), $crate::value::Value::from($value))),*])
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_sorted_and_the_last_duplicate_wins() {
        let map = map! { "b" => 1, "a" => 2, "b" => 3, "B" => 4 };
        assert_eq!(format!("{map:?}"), r#"{"B": Int64(4), "a": Int64(2), "b": Int64(3)}"#);
    }

    #[test]
    fn long_maps_are_searched_too() {
        let map: Map = (0..100_i64).map(|number| (number.to_string(), number)).collect();
        assert_eq!((map.get("42"), map.get("100")), (Some(&Value::Int64(42)), None));
    }

    #[test]
    fn a_collection_keeps_its_type_and_whether_it_is_nil() {
        for kind in [CollectionType::LIST, CollectionType::STRINGS, CollectionType::BYTES] {
            let (empty, nil) = (List::typed(kind, Vec::new()), List::nil(kind));
            assert_eq!((empty.collection_type(), nil.collection_type()), (kind, kind));
            assert!(nil.is_nil() && !empty.is_nil() && nil != empty);
        }
        assert_ne!(Map::default(), Map::typed(CollectionType::STRING_MAP, Vec::new()));
    }

    #[test]
    fn empty_maps_have_identities_of_their_own() {
        let first = Map::default();
        let second = Map::default();
        assert_ne!(first.identity(), second.identity());
    }
}
