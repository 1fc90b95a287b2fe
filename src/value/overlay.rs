//! What one render has written to maps.
//!
//! In Go every alias of a map sees a write, which copy-on-write would break. Here the map stays as it is, for other
//! threads to share, and its new contents are kept by its identity. Cycles that a template ties with `set` run
//! through the overlay only, so they are freed with it.

use rustc_hash::FxHashMap;

use super::{CollectionType, Identity, List, Map, Origin, Str, Value};

#[derive(Default)]
pub struct Overlay {
    written: FxHashMap<Identity, Written>,
    /// The map that each conversion stands for.
    originals: FxHashMap<Identity, Map>,
    /// By the original and the name of the new type.
    conversions: FxHashMap<(Identity, &'static str), Map>,
    origin: Origin,
}

struct Written {
    /// Held so that no other map can be given its identity.
    _original: Map,
    entries: FxHashMap<Str, Value>,
}

impl Overlay {
    fn original<'a>(&'a self, map: &'a Map) -> &'a Map {
        self.originals.get(&map.identity()).unwrap_or(map)
    }

    #[inline]
    fn entries_of(&self, map: &Map) -> Option<&FxHashMap<Str, Value>> {
        if map.is_written() { self.search(map) } else { None }
    }

    /// Out of line, so that reading any other map costs one test.
    #[inline(never)]
    fn search(&self, map: &Map) -> Option<&FxHashMap<Str, Value>> {
        self.written.get(&self.original(map).identity()).map(|written| &written.entries)
    }

    fn entries_mut(&mut self, map: &Map) -> &mut FxHashMap<Str, Value> {
        let map = self.originals.get(&map.identity()).unwrap_or(map);
        let written = self.written.entry(map.identity()).or_insert_with(|| {
            map.note_written();
            Written { _original: map.clone(), entries: map.entries().iter().cloned().collect() }
        });
        &mut written.entries
    }

    /// Go's conversion of a map to another type: a write to either shows in both. Also tells whether it had to be made.
    pub fn convert(&mut self, map: &Map, to: &'static CollectionType) -> (Map, bool) {
        let original = self.original(map).clone();
        if original.collection_type() == to {
            return (original, false);
        }
        let key = (original.identity(), to.name);
        if let Some(known) = self.conversions.get(&key) {
            return (known.clone(), false);
        }
        let converted = if original.is_nil() { Map::nil(to) } else { Map::typed(to, original.entries().to_vec()) };
        // So that reading it looks for writes to the original, whenever those come.
        converted.note_written();
        self.originals.insert(converted.identity(), original);
        self.conversions.insert(key, converted.clone());
        (converted, true)
    }

    /// Whether nothing has been written.
    pub fn is_empty(&self) -> bool {
        self.written.is_empty()
    }

    /// Whether this render has written to `map`.
    #[inline]
    pub fn has_written(&self, map: &Map) -> bool {
        self.entries_of(map).is_some()
    }

    /// The origins of everything written, which a map's own [`Map::origin`] cannot know.
    pub const fn origin(&self) -> Origin {
        self.origin
    }

    #[inline]
    pub fn get<'a>(&'a self, map: &'a Map, key: &[u8]) -> Option<&'a Value> {
        match self.entries_of(map) {
            Some(entries) => entries.get(key),
            None => map.get(key),
        }
    }

    #[inline]
    pub fn len(&self, map: &Map) -> usize {
        self.entries_of(map).map_or(map.len(), FxHashMap::len)
    }

    pub fn set(&mut self, map: &Map, key: Str, value: Value) {
        self.origin = self.origin.join(key.origin()).join(value.origin());
        self.entries_mut(map).insert(key, value);
    }

    pub fn remove(&mut self, map: &Map, key: &[u8]) {
        self.entries_mut(map).remove(key);
    }

    /// The entries that `map` has now, for reading only. Maps inside it must still be read through the overlay.
    pub fn current(&self, map: &Map) -> Map {
        let Some(entries) = self.entries_of(map) else { return map.clone() };
        Map::typed(map.collection_type(), entries.iter().map(|(key, value)| (key.clone(), value.clone())).collect())
    }

    /// `value` as it is now at every depth, for code that knows nothing of overlays.
    ///
    /// `visit` sees each node and its depth. It must fail past some depth and some count, as a value may be a cycle,
    /// or share its parts so often that it is far larger than the memory it takes.
    pub fn resolve<E>(
        &self,
        value: &Value,
        visit: &mut impl FnMut(&Value, usize) -> Result<(), E>,
    ) -> Result<Value, E> {
        Ok(self.rebuilt(value, 0, visit)?.unwrap_or_else(|| value.clone()))
    }

    /// `None` when nothing in `value` was written to.
    fn rebuilt<E>(
        &self,
        value: &Value,
        depth: usize,
        visit: &mut impl FnMut(&Value, usize) -> Result<(), E>,
    ) -> Result<Option<Value>, E> {
        visit(value, depth)?;
        match value {
            Value::List(list) => {
                let mut copy = None;
                for (index, item) in list.iter().enumerate() {
                    if let Some(item) = self.rebuilt(item, depth + 1, visit)? {
                        copy.get_or_insert_with(|| list.to_vec())[index] = item;
                    }
                }
                Ok(copy.map(|items| List::typed(list.collection_type(), items).into()))
            }
            Value::Map(map) => {
                let current = self.current(map);
                let mut copy = None;
                for (index, (_, entry)) in current.entries().iter().enumerate() {
                    if let Some(entry) = self.rebuilt(entry, depth + 1, visit)? {
                        copy.get_or_insert_with(|| current.entries().to_vec())[index].1 = entry;
                    }
                }
                let copy = copy.map(|entries| Map::typed(map.collection_type(), entries));
                Ok(copy.or_else(|| self.has_written(map).then_some(current)).map(Value::Map))
            }
            _ => Ok(None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map;

    fn shallow(_: &Value, depth: usize) -> Result<(), &'static str> {
        if depth > 10 { Err("too deep") } else { Ok(()) }
    }

    #[test]
    fn every_alias_sees_a_write_and_no_other_render_does() {
        let shared = map! { "a" => 1 };
        let holder = Value::from(vec![Value::from(shared.clone())]);
        let mut ours = Overlay::default();
        let theirs = Overlay::default();
        ours.set(&shared, "b".into(), 2.into());
        ours.remove(&shared, b"a");
        assert_eq!(ours.resolve(&holder, &mut shallow).unwrap().items(), [map! { "b" => 2 }.into()]);
        assert_eq!(theirs.resolve(&holder, &mut shallow).unwrap().items(), [map! { "a" => 1 }.into()]);
    }

    #[test]
    fn a_cycle_ends_at_the_visitor() {
        let map = Map::default();
        let mut overlay = Overlay::default();
        overlay.set(&map, "self".into(), map.clone().into());
        assert_eq!(overlay.resolve(&map.into(), &mut shallow), Err("too deep"));
    }
}
