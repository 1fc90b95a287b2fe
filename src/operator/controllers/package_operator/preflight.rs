//! What the operator checks of each source, and of the rendered object, before it touches them.

use std::sync::Arc;

use crate::cluster::Object;
use crate::operator::engine::Reader;
use crate::operator::{Failure, Query, Reconciliation};
use crate::path;
use crate::value::FieldPath;

/// Why the template may not use a kind that the cluster lacks, and the field at fault: `apiVersion` or `kind`.
pub(super) fn unregistered(query: &Query, cluster: &Reader) -> Option<(FieldPath, String)> {
    let problem = cluster.unserved(query)?;
    let slash = if query.kind.group.is_empty() { "/" } else { "" };
    let text = format!("{slash}{}, Kind={} not registered on the api server.", query.api_version, query.kind.kind);
    Some((problem.path, text))
}

/// Why the template may not use an object in the namespace of `query`, as that is written.
pub(super) fn misplaced(query: &Query, reconciliation: &Reconciliation) -> Option<&'static str> {
    let is_namespaced = reconciliation.environment.server.kinds.is_namespaced(&query.kind);
    match (reconciliation.instance.namespace(), &*query.namespace.to_str(), is_namespaced) {
        ("", "", true) => Some("Object doesn't have a namespace and no default is provided."),
        ("", ..) | (_, "", true) => None,
        (_, "", false) => Some("Must be namespaced scoped when part of an non-cluster-scoped API."),
        (own, other, _) => (own != other).then_some("Must stay within the same namespace."),
    }
}

pub(super) fn check_output(
    object: &Arc<Object>,
    reconciliation: &Reconciliation,
    cluster: &Reader,
) -> Result<(), Failure> {
    let refuse = |path, violation| Err(Failure::Preflight { object: Arc::clone(object), path, violation });
    let query = Query::of(object.id(), object.api_version());
    if let Some((path, text)) = unregistered(&query, cluster) {
        return refuse(path, text);
    }
    if !object.metadata()["ownerReferences"].items().is_empty() {
        return refuse(path!["metadata", "ownerReferences"], "Object must not have a owner reference.".into());
    }
    misplaced(&query, reconciliation).map_or(Ok(()), |text| refuse(path!["metadata", "namespace"], text.into()))
}
