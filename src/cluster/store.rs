//! Objects, indexed by kind and then by `namespace/name`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{GroupKind, Object, ObjectId};
use crate::value::Str;

/// The objects of one kind, in the order of a LIST.
#[derive(Clone, Debug, Default)]
pub struct KindIndex(BTreeMap<Str, Arc<Object>>);

impl KindIndex {
    pub fn get(&self, id: &ObjectId) -> Option<&Arc<Object>> {
        self.0.get(&id.key())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Object>> + Clone {
        self.0.values()
    }

    pub fn in_namespace(&self, namespace: &str) -> impl Iterator<Item = &Arc<Object>> + use<'_> {
        // `0` is the character after `/`.
        let (first, past_last) = (Str::from(format!("{namespace}/")), Str::from(format!("{namespace}0")));
        self.0.range(first..past_last).map(|(_, object)| object)
    }

    /// Replaces any object of the same identity.
    pub fn insert(&mut self, object: Arc<Object>) {
        self.0.insert(object.id().key(), object);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Of objects with the same identity, the last is kept.
impl FromIterator<Arc<Object>> for KindIndex {
    fn from_iter<I: IntoIterator<Item = Arc<Object>>>(objects: I) -> Self {
        Self(objects.into_iter().map(|object| (object.id().key(), object)).collect())
    }
}

/// The objects of a cluster. A clone shares the index of each kind until it changes it.
#[derive(Clone, Debug, Default)]
pub struct Store(BTreeMap<GroupKind, Arc<KindIndex>>);

impl Store {
    pub fn of_kind(&self, kind: &GroupKind) -> Option<&Arc<KindIndex>> {
        self.0.get(kind)
    }

    pub fn get(&self, id: &ObjectId) -> Option<&Arc<Object>> {
        self.of_kind(&id.kind)?.get(id)
    }

    /// The objects of one kind, in the order of a LIST.
    pub fn list(&self, kind: &GroupKind) -> impl Iterator<Item = &Arc<Object>> + Clone + use<'_> {
        self.of_kind(kind).into_iter().flat_map(|index| index.iter())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Object>> + Clone {
        self.0.values().flat_map(|index| index.iter())
    }

    /// The kinds of which it has an object.
    pub fn kinds(&self) -> impl Iterator<Item = &GroupKind> {
        self.0.keys()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Replaces any object of the same identity.
    pub fn insert(&mut self, object: Arc<Object>) {
        Arc::make_mut(self.0.entry(object.id().kind.clone()).or_default()).insert(object);
    }

    pub fn remove(&mut self, id: &ObjectId) -> Option<Arc<Object>> {
        let index = self.0.get_mut(&id.kind)?;
        let removed = Arc::make_mut(index).0.remove(&id.key());
        if index.is_empty() {
            self.0.remove(&id.kind);
        }
        removed
    }
}

/// Of objects with the same identity, the last is kept.
impl FromIterator<Arc<Object>> for Store {
    fn from_iter<I: IntoIterator<Item = Arc<Object>>>(objects: I) -> Self {
        let mut by_kind: BTreeMap<GroupKind, Vec<Arc<Object>>> = BTreeMap::new();
        for object in objects {
            match by_kind.get_mut(&object.id().kind) {
                Some(same_kind) => same_kind.push(object),
                None => drop(by_kind.insert(object.id().kind.clone(), vec![object])),
            }
        }
        Self(by_kind.into_iter().map(|(kind, objects)| (kind, Arc::new(objects.into_iter().collect()))).collect())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn lists_by_the_single_string_of_namespace_and_name() {
        let config_map = |namespace| {
            let value =
                json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "x", "namespace": namespace}});
            Arc::new(Object::new(value.into(), None))
        };
        let store: Store = ["ab", "a", "a0", "a-b"].map(config_map).into_iter().collect();
        let index = store.of_kind(&GroupKind::new("", "ConfigMap")).unwrap();
        assert_eq!(index.iter().map(|object| object.namespace()).collect::<Vec<_>>(), ["a-b", "a", "a0", "ab"]);
        assert_eq!(index.in_namespace("a").map(|object| object.namespace()).collect::<Vec<_>>(), ["a"]);
    }
}
