//! The one model of an API server: this write is sent over this stored object; what is stored, or why is it refused?

use super::admission::{self, Policies, Problem, StoredObjects, Verdict};
use super::schema::Schemas;
use super::storage::{self, Update};
use super::{GroupKind, Kinds, Object, Request};
use crate::value::Value;

/// An API server, less its objects. Authorisation is [`super::rbac`]'s.
#[derive(Debug, Default)]
pub struct Server {
    pub kinds: Kinds,
    pub schemas: Schemas,
    pub policies: Policies,
}

impl Server {
    pub fn new(kinds: Kinds, schemas: Schemas) -> Self {
        Self { kinds, schemas, policies: Policies::default() }
    }

    /// Why a client finds no such kind at this version, if it finds none.
    pub fn unserved(&self, api_version: &str, kind: &GroupKind) -> Option<Problem> {
        admission::unserved(api_version, kind, &self.kinds, &self.schemas).filter(Problem::is_refused)
    }

    /// Whether the write is valid. The path of each problem leads into the object as it was sent.
    pub fn judge(&self, request: Request) -> Verdict {
        admission::judge(request, &self.kinds, &self.schemas)
    }

    /// What the admission policies say to a valid write. They read Namespaces and parameters from `cluster`.
    pub fn judge_by_policies(&self, request: Request, cluster: &dyn StoredObjects) -> Verdict {
        self.policies.judge(request, &self.stored(request), &self.kinds, cluster)
    }

    /// What the server stores if it takes the write. It adds no uid, version or timestamp.
    pub fn stored(&self, Request { object, method, prior }: Request) -> Value {
        match prior {
            Some(prior) => Update::new(object, method, prior, &self.schemas).after,
            None => storage::created(object, self.schemas.definition(object.api_version(), &object.id().kind)),
        }
    }

    /// A stored or hand-written object, less its status and the server's metadata. Between this for the prior object
    /// and for the result of a write, the difference is what the write changes.
    pub fn comparable(&self, object: &Object) -> Value {
        storage::comparable(object, self.schemas.definition(object.api_version(), &object.id().kind))
    }

    /// The same object as it is served at another version. `None` when that version cannot say all of it.
    pub fn converted(&self, object: &Object, api_version: &str) -> Option<Object> {
        Some(object.with_value(storage::converted(object.value(), api_version)?))
    }
}
