//! What the operator checks of each source, and of the rendered object, before it touches them.

use std::sync::Arc;

use crate::cluster::{GroupKind, Object};
use crate::operator::{Failure, Reconciliation};
use crate::path;

/// Why the template may not use an object of `kind` in `namespace`, as that is written.
pub(super) fn violation(kind: &GroupKind, namespace: &str, reconciliation: &Reconciliation) -> Option<&'static str> {
    match (reconciliation.instance.namespace(), namespace, reconciliation.environment.server.kinds.is_namespaced(kind))
    {
        ("", "", true) => Some("Object doesn't have a namespace and no default is provided."),
        ("", ..) | (_, "", true) => None,
        (_, "", false) => Some("Must be namespaced scoped when part of an non-cluster-scoped API."),
        (own, other, _) => (own != other).then_some("Must stay within the same namespace."),
    }
}

pub(super) fn check_output(object: &Arc<Object>, reconciliation: &Reconciliation) -> Result<(), Failure> {
    let refuse = |path, violation| Err(Failure::Preflight { object: Arc::clone(object), path, violation });
    if !object.metadata()["ownerReferences"].items().is_empty() {
        return refuse(path!["metadata", "ownerReferences"], "Object must not have a owner reference.");
    }
    violation(&object.id().kind, object.namespace(), reconciliation)
        .map_or(Ok(()), |text| refuse(path!["metadata", "namespace"], text))
}
