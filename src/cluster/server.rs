//! The one model of an API server: this write is sent over this stored object; what is stored, or why is it refused?

use super::admission::{self, Verdict, Write};
use super::schema::Schemas;
use super::{Kinds, Object};
use crate::path;
use crate::value::Value;

/// The metadata that the server writes, whatever it is sent.
const SERVER_METADATA: [&str; 6] =
    ["creationTimestamp", "generation", "managedFields", "resourceVersion", "selfLink", "uid"];

/// An API server, less its objects. Authorisation is [`super::rbac`]'s.
#[derive(Debug, Default)]
pub struct Server {
    pub kinds: Kinds,
    pub schemas: Schemas,
}

/// How an object is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A forced server-side apply.
    Apply { manager: &'static str },
    /// A POST if the object is new, or else a PUT of all of it.
    Put,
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

impl Server {
    pub const fn new(kinds: Kinds, schemas: Schemas) -> Self {
        Self { kinds, schemas }
    }

    /// Whether the server takes the write. The path of each problem leads into the object as it was sent.
    pub fn judge(&self, request: Request) -> Verdict {
        let write = if request.method == Method::Put { Write::Create } else { Write::Apply };
        let verdict = admission::admit(request.object, write, &self.schemas);
        match request.prior.filter(|_| !verdict.is_refused()) {
            Some(prior) => {
                let refusals = admission::refused_update(prior.object, request.object, &self.schemas);
                [verdict.problems, refusals].concat().into()
            }
            None => verdict,
        }
    }

    /// What the server stores if it takes the write. It adds no uid, version or timestamp.
    pub fn stored(&self, request: Request) -> Value {
        let stored = admission::stored(request.object, &self.schemas);
        match request.prior.and_then(|prior| prior.object.value().get("status")) {
            Some(status) => stored.with_at(&path!["status"], status.clone()),
            None => stored,
        }
    }

    /// A stored or hand-written object, less its status and the server's metadata. Between this for the prior object
    /// and for the result of a write, the difference is what the write changes.
    pub fn comparable(&self, object: &Object) -> Value {
        let stored = admission::stored(object, &self.schemas).without_at(&path!["status"]);
        SERVER_METADATA.into_iter().fold(stored, |value, key| value.without_at(&path!["metadata", key]))
    }
}
