//! What an instance asks of the cluster. It renders again only when an answer changes.

use std::sync::Arc;

use super::view::View;
use crate::cluster::{GroupKind, Kinds, Object, ObjectId};
use crate::text::shell_word;
use crate::value::{FieldPath, List, Str, Value};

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

impl Read {
    pub(super) fn is_current(&self, cluster: &View) -> bool {
        let now = cluster.answer(&self.query);
        now.items == self.found.items && now.items.origin() == self.found.items.origin()
    }
}

/// The only way in which a controller sees the cluster, so that no read goes unrecorded.
pub struct Reader<'a> {
    cluster: &'a View,
    reads: Vec<Read>,
}

impl<'a> Reader<'a> {
    pub(super) const fn new(cluster: &'a View) -> Self {
        Self { cluster, reads: Vec::new() }
    }

    pub(super) fn ask(&mut self, query: Query, at: Option<&FieldPath>) -> Arc<Found> {
        let found = self.cluster.answer(&query);
        self.reads.push(Read { query, found: Arc::clone(&found), at: at.cloned() });
        found
    }

    pub(super) fn get(&mut self, query: Query, at: Option<&FieldPath>) -> Option<Arc<Object>> {
        self.ask(query, at).objects.first().cloned()
    }

    pub(super) fn into_reads(self) -> Vec<Read> {
        self.reads
    }
}

/// A string field, or the empty string.
pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
