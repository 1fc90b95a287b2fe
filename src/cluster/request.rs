//! A write, as it reaches the server.

use super::Object;
use crate::value::Value;

/// How an object is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Method {
    /// A forced server-side apply. It refuses unknown fields.
    Apply { manager: &'static str },
    /// A POST if the object is new, or else a PUT of all of it. Both drop unknown fields.
    Put,
}

impl Method {
    pub const fn is_apply(self) -> bool {
        matches!(self, Self::Apply { .. })
    }
}

/// The object that a write finds in its place.
#[derive(Clone, Copy, Debug)]
pub struct Prior<'a> {
    /// As the server stores it.
    pub object: &'a Object,
    /// What this manager sent last, where that is known. Otherwise the object's `managedFields` say what it owns.
    pub last_applied: Option<&'a Value>,
}

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// As it is sent. One of a cluster-scoped kind must have been made [`Object::cluster_scoped`].
    pub object: &'a Object,
    pub method: Method,
    pub prior: Option<Prior<'a>>,
}

impl<'a> Request<'a> {
    /// The write of an object that does not exist yet.
    pub const fn create(object: &'a Object, method: Method) -> Self {
        Self { object, method, prior: None }
    }
}
