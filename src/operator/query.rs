//! What an instance asks of the cluster.

use std::sync::Arc;

use crate::cluster::{GroupKind, Kinds, Object, ObjectId};
use crate::text::shell_word;
use crate::value::{FieldPath, List, Str};

/// A GET or a LIST.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Query {
    pub kind: GroupKind,
    pub api_version: Str,
    /// Empty for a cluster-scoped kind, and for a LIST of all namespaces.
    pub namespace: Str,
    /// `None` for a LIST.
    pub name: Option<Str>,
}

impl Query {
    pub fn list(api_version: &str, kind: &str, namespace: &str) -> Self {
        Self {
            kind: GroupKind::of(api_version, kind),
            api_version: api_version.into(),
            namespace: namespace.into(),
            name: None,
        }
    }

    pub fn get(api_version: &str, kind: &str, namespace: &str, name: &str) -> Self {
        Self { name: Some(name.into()), ..Self::list(api_version, kind, namespace) }
    }

    /// The GET of one object.
    pub fn of(id: &ObjectId, api_version: &str) -> Self {
        let ObjectId { kind, namespace, name } = id.clone();
        Self { kind, api_version: api_version.into(), namespace, name: Some(name) }
    }

    /// The object that a GET names.
    pub fn id(&self) -> Option<ObjectId> {
        Some(ObjectId { kind: self.kind.clone(), namespace: self.namespace.clone(), name: self.name.clone()? })
    }

    /// The command that would add its answer to a snapshot, safe to paste into a shell.
    pub fn kubectl(&self, kinds: &Kinds) -> String {
        let mut words = vec!["kubectl".into(), "get".into(), shell_word(&kinds.qualified_plural(&self.kind))];
        words.extend(self.name.iter().map(|name| shell_word(&name.to_str())));
        if !self.namespace.is_empty() {
            words.extend(["-n".into(), shell_word(&self.namespace.to_str())]);
        } else if kinds.is_namespaced(&self.kind) {
            words.push("-A".into());
        }
        words.join(" ") + " -o yaml"
    }
}

/// The command that deletes an object and leaves what it owns, safe to paste into a shell.
pub fn orphaning_delete(id: &ObjectId, kinds: &Kinds) -> String {
    let (resource, name) = (shell_word(&kinds.qualified_plural(&id.kind)), shell_word(&id.name.to_str()));
    let namespace =
        if id.namespace.is_empty() { String::new() } else { format!(" -n {}", shell_word(&id.namespace.to_str())) };
    format!("kubectl delete {resource} {name}{namespace} --cascade=orphan")
}

/// The answer to a query.
#[derive(Debug)]
pub struct Found {
    /// As served, in the version asked for. A GET finds at most one.
    pub objects: Vec<Arc<Object>>,
    /// Their values, built once for all who ask.
    pub items: List,
    /// Those of them that are stored in another version, as stored.
    pub converted: Vec<Arc<Object>>,
}

/// A query that an instance made, and its answer.
#[derive(Clone, Debug)]
pub struct Read {
    pub query: Query,
    pub found: Arc<Found>,
    /// The field of the instance that asks for it. `None` for what the operator reads on its own account.
    pub at: Option<FieldPath>,
}
