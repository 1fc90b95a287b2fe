//! The path to one field of a value.

use std::fmt;

use super::{List, Map, Str, Value};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    Key(Str),
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

impl From<&Str> for Step {
    fn from(key: &Str) -> Self {
        Self::Key(key.clone())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// Keys and indexes from the top of a value. It prints as `.spec.ports[0].name`, or `.data["a.b"]` for an odd key.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldPath(pub Vec<Step>);

/// A [`FieldPath`] from keys and indexes.
#[macro_export]
macro_rules! path {
    ($($step:expr),* $(,)?) => {
        $crate::value::FieldPath(vec![$($crate::value::Step::from($step)),*])
    };
}

impl FieldPath {
    /// This path, one step further.
    #[must_use]
    pub fn child(&self, step: impl Into<Step>) -> Self {
        self.join(&[step.into()])
    }

    #[must_use]
    pub fn join(&self, steps: &[Step]) -> Self {
        Self([self, steps].concat())
    }

    /// With no leading dot, for messages: `metadata.annotations`.
    pub fn undotted(&self) -> String {
        let dotted = self.to_string();
        dotted.strip_prefix('.').filter(|rest| !rest.is_empty()).unwrap_or(&dotted).to_owned()
    }
}

impl std::ops::Deref for FieldPath {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.0
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str(".");
        }
        let is_plain =
            |key: &Str| !key.is_empty() && key.iter().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(b));
        self.iter().try_for_each(|step| match step {
            Step::Key(key) if is_plain(key) => write!(f, ".{key}"),
            Step::Key(key) => write!(f, "[{key:?}]"),
            Step::Index(index) => write!(f, "[{index}]"),
        })
    }
}

impl Value {
    pub fn at(&self, path: &[Step]) -> Option<&Self> {
        path.iter().try_fold(self, |value, step| match step {
            Step::Key(key) => value.get(key),
            Step::Index(index) => value.items().get(*index),
        })
    }

    /// A copy with `new` at `path`. Missing parents are made, and an index past the end appends.
    #[must_use]
    pub fn with_at(&self, path: &[Step], new: impl Into<Self>) -> Self {
        let Some((step, rest)) = path.split_first() else { return new.into() };
        let child = self.at(std::slice::from_ref(step)).unwrap_or(&Self::Nil).with_at(rest, new);
        match step {
            Step::Key(key) => self.as_map().map_or_else(Map::default, Map::clone).with(key, child).into(),
            Step::Index(index) => {
                let mut items = self.items().to_vec();
                match items.get_mut(*index) {
                    Some(item) => *item = child,
                    None => items.push(child),
                }
                items.into()
            }
        }
    }

    /// A copy without the entry or item at `path`.
    #[must_use]
    pub fn without_at(&self, path: &[Step]) -> Self {
        let Some((last, parent)) = path.split_last().filter(|_| self.at(path).is_some()) else { return self.clone() };
        match (self.at(parent), last) {
            (Some(Self::Map(map)), Step::Key(key)) => self.with_at(parent, map.without(key)),
            (Some(Self::List(list)), Step::Index(index)) => {
                self.with_at(parent, List::from([&list[..*index], &list[index + 1..]].concat()))
            }
            _ => self.clone(),
        }
    }

    /// Calls `visit` on this value and everything in it, parents first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&FieldPath, &'a Self)) {
        self.walk_from(&mut FieldPath::default(), visit);
    }

    fn walk_from<'a>(&'a self, path: &mut FieldPath, visit: &mut impl FnMut(&FieldPath, &'a Self)) {
        visit(path, self);
        let entries = self.entries().iter().map(|(key, value)| (Step::from(key), value));
        let items = self.items().iter().enumerate().map(|(index, item)| (Step::Index(index), item));
        for (step, child) in entries.chain(items) {
            path.0.push(step);
            child.walk_from(path, visit);
            path.0.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn prints_odd_keys_in_brackets() {
        assert_eq!(path!["spec", 0, "a.b/c"].to_string(), r#".spec[0]["a.b/c"]"#);
        assert_eq!(path!["metadata", "name"].undotted(), "metadata.name");
    }

    #[test]
    fn edits_make_copies() {
        let value = Value::from(json!({"a": [1, 2]}));
        assert_eq!(value.with_at(&path!["b", "c"], true), json!({"a": [1, 2], "b": {"c": true}}).into());
        assert_eq!(value.without_at(&path!["a", 0]), json!({"a": [2]}).into());
        assert_eq!(value.without_at(&path!["x", "y"]), value);
    }
}
