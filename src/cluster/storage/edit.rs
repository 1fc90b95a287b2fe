//! Edits that copy a map or a list only if they change it, so that what the server leaves alone stays shared.

use crate::value::{List, Map, Str, Value};

pub(super) enum Edit {
    Keep,
    Replace(Value),
    Remove,
}

impl From<Option<Value>> for Edit {
    fn from(changed: Option<Value>) -> Self {
        changed.map_or(Self::Keep, Self::Replace)
    }
}

/// `None` when every entry is kept.
pub(super) fn edit_entries(map: &Map, edit: impl Fn(&Str, &Value) -> Edit) -> Option<Map> {
    let edited = edit_all(map.entries(), |(key, value)| edit(key, value), |(key, _), new| (key.clone(), new));
    edited.map(Map::from)
}

/// `None` when every item is kept.
pub(super) fn edit_items(list: &List, edit: impl Fn(&Value) -> Edit) -> Option<Value> {
    edit_all(list, edit, |_, new| new).map(Value::from)
}

fn edit_all<T: Clone>(all: &[T], edit: impl Fn(&T) -> Edit, replace: impl Fn(&T, Value) -> T) -> Option<Vec<T>> {
    let mut edited: Option<Vec<T>> = None;
    for (index, element) in all.iter().enumerate() {
        let kept = match edit(element) {
            Edit::Keep if edited.is_none() => continue,
            Edit::Keep => Some(element.clone()),
            Edit::Replace(new) => Some(replace(element, new)),
            Edit::Remove => None,
        };
        edited.get_or_insert_with(|| all.iter().take(index).cloned().collect()).extend(kept);
    }
    edited
}

/// The fields of a Go struct, as a defaulting function reads and sets them. A value that is no map has none.
pub(super) struct Fields(pub Value);

impl Fields {
    /// Empty unless it is a string.
    pub fn text(&self, key: &str) -> &str {
        self.0[key].as_str().unwrap_or_default()
    }

    pub fn has(&self, key: &str) -> bool {
        !self.0[key].is_nil()
    }

    /// Setting null removes the field.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        let value = value.into();
        if let Some(map) = self.0.as_map().filter(|_| self.0[key] != value) {
            self.0 = if value.is_nil() { map.without(key) } else { map.with(key, value) }.into();
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.set(key, Value::Nil);
    }

    pub fn set_default(&mut self, key: &str, value: impl Into<Value>) {
        if !self.has(key) {
            self.set(key, value);
        }
    }

    /// Edits the struct in a field, if there is one.
    pub fn edit(&mut self, key: &str, edit: impl FnOnce(&mut Self)) {
        let mut inner = Self(self.0[key].clone());
        if inner.0.as_map().is_some() {
            edit(&mut inner);
            self.set(key, inner.0);
        }
    }

    /// Edits each struct in the list of a field.
    pub fn edit_each(&mut self, key: &str, edit: impl Fn(&mut Self)) {
        let edit_item = |item: &Value| {
            let mut fields = Self(item.clone());
            edit(&mut fields);
            if fields.0 == *item { Edit::Keep } else { Edit::Replace(fields.0) }
        };
        if let Some(edited) = self.0[key].as_list().and_then(|list| edit_items(list, edit_item)) {
            self.set(key, edited);
        }
    }

    /// Adds to the map in a field the entries of `defaults` that it lacks.
    pub fn set_default_entries(&mut self, key: &str, defaults: &Value) {
        if !defaults.entries().is_empty() {
            self.set(key, defaults.entries().iter().chain(self.0[key].entries()).cloned().collect::<Map>());
        }
    }
}

/// A field, which is null when absent.
impl std::ops::Index<&str> for Fields {
    type Output = Value;

    fn index(&self, key: &str) -> &Value {
        &self.0[key]
    }
}
