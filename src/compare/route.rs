//! The way to a field that differs.

use std::fmt;

use crate::value::{FieldPath, Step, Str};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Hop {
    Key(Str),
    /// An item of a list. It has a `name` where the items were matched by theirs.
    Item {
        index: usize,
        name: Option<Str>,
    },
    /// From a string into the JSON that it holds.
    Json,
}

/// A [`FieldPath`] that knows more: it prints as `.spec.parameters[name=groups].value(json)[2]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Route(pub Vec<Hop>);

impl Route {
    /// The field of the object itself: the route up to any JSON inside a string.
    pub fn path(&self) -> FieldPath {
        let steps = self.0.iter().map_while(|hop| match hop {
            Hop::Key(key) => Some(Step::from(key)),
            Hop::Item { index, .. } => Some(Step::Index(*index)),
            Hop::Json => None,
        });
        FieldPath(steps.collect())
    }

    /// The same route, with `change` applied to its keys and names.
    #[must_use]
    pub fn map_texts(&self, change: impl Fn(&Str) -> Str) -> Self {
        let hops = self.0.iter().map(|hop| match hop {
            Hop::Key(key) => Hop::Key(change(key)),
            Hop::Item { index, name } => Hop::Item { index: *index, name: name.as_ref().map(&change) },
            Hop::Json => Hop::Json,
        });
        Self(hops.collect())
    }
}

impl From<&FieldPath> for Route {
    fn from(path: &FieldPath) -> Self {
        let hops = path.iter().map(|step| match step {
            Step::Key(key) => Hop::Key(key.clone()),
            Step::Index(index) => Hop::Item { index: *index, name: None },
        });
        Self(hops.collect())
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str(".");
        }
        let is_plain = |name: &Str| name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-./:@".contains(byte));
        self.0.iter().try_for_each(|hop| match hop {
            Hop::Key(key) => crate::path![key].fmt(f),
            Hop::Item { name: Some(name), .. } if is_plain(name) => write!(f, "[name={name}]"),
            Hop::Item { name: Some(name), .. } => write!(f, "[name={name:?}]"),
            Hop::Item { index, .. } => write!(f, "[{index}]"),
            Hop::Json => f.write_str("(json)"),
        })
    }
}
