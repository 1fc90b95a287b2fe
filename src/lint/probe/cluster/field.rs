//! A place in an object.

use std::hash::Hash;

use crate::cluster::ObjectId;
use crate::value::{FieldPath, Step};

/// A place in one object of a cluster. There need be nothing at it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectField {
    pub object: ObjectId,
    pub path: FieldPath,
}

impl ObjectField {
    pub fn new(object: &ObjectId, path: FieldPath) -> Self {
        Self { object: object.clone(), path }
    }

    #[must_use]
    pub fn child(&self, step: impl Into<Step>) -> Self {
        Self::new(&self.object, self.path.child(step))
    }

    pub fn parent(&self) -> Option<Self> {
        self.path.split_last().map(|(_, parent)| Self::new(&self.object, FieldPath(parent.to_vec())))
    }

    /// Its path as words, for matching with a slice pattern. An index is `[]`.
    pub fn words(&self) -> Vec<&str> {
        let words = self.path.iter().map(|step| match step {
            Step::Key(key) => key.as_str().unwrap_or_default(),
            Step::Index(_) => "[]",
        });
        words.collect()
    }

    /// Whether both are the same field of the same kind, whichever object and item they lie in.
    pub fn is_like(&self, other: &Self) -> bool {
        self.object.kind == other.object.kind && self.words() == other.words()
    }

    pub fn is_name(&self) -> bool {
        self.words() == ["metadata", "name"]
    }

    pub fn is_label(&self) -> bool {
        matches!(self.words()[..], ["metadata", "labels", _])
    }

    /// Whether its text is stored in base64.
    pub fn is_encoded(&self) -> bool {
        self.object.kind.is("", "Secret") && matches!(self.words()[..], ["data", _])
    }
}
