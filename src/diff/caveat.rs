//! What a plan's list of changes does not show.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::cluster::Object;
use crate::source::{Diagnostic, Severity};
use crate::text::some_of;
use crate::value::FieldPath;

/// Something about a field that is no change, or not the one that its author would expect.
pub(super) struct Caveat {
    pub kind: CaveatKind,
    pub object: Arc<Object>,
    pub path: FieldPath,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CaveatKind {
    /// The object is new to its instance, but not to the cluster.
    Exists,
    /// The field is no longer rendered, and stays all the same.
    LeftBehind,
    /// The sync policy ignores all that differs, so nothing is applied.
    NotApplied,
    /// The operator never updates the object.
    Exempt,
    /// The snapshot has a placeholder in place of the value.
    NotCompared,
    /// The live object does not say which fields are the operator's.
    NoOwnership,
    /// The object is installed, and the snapshot has nothing to compare it with.
    NotInSnapshot,
}

impl Caveat {
    pub fn new(kind: CaveatKind, object: &Arc<Object>, path: FieldPath) -> Self {
        Self { kind, object: Arc::clone(object), path }
    }
}

/// One for each kind of caveat.
pub(super) fn diagnostics(all: &[Caveat]) -> impl Iterator<Item = Diagnostic> {
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    all.iter().for_each(|caveat| by_kind.entry(caveat.kind).or_default().push(caveat));
    by_kind.into_values().filter_map(|caveats| {
        let Caveat { kind, object, path } = caveats.first()?;
        let mut objects: Vec<_> = caveats.iter().map(|caveat| caveat.object.id()).collect();
        objects.dedup();
        let (severity, what, why) = wording(*kind);
        let message = format!("{what}: {}", some_of(objects, 3));
        Some(Diagnostic::new(severity, message).at(&object.span_of(path)).note(why))
    })
}

const fn wording(kind: CaveatKind) -> (Severity, &'static str, &'static str) {
    match kind {
        CaveatKind::Exists => (
            Severity::Warning,
            "to be created, but the snapshot has it already",
            "a TemplateInstance takes such an object over in silence, and later deletes it; an ObjectTemplate may fail on it",
        ),
        CaveatKind::LeftBehind => (
            Severity::Warning,
            "a field is no longer rendered, but stays in the cluster",
            "the server keeps a key of a Secret's `stringData`, an address that it allocated, and what another manager also \
             sets; an ObjectTemplate removes no label or annotation, and v1alpha1 only a field that is set to null",
        ),
        CaveatKind::NotApplied => (
            Severity::Note,
            "only fields in the Template's `sync.ignoreFields` differ, so nothing is applied",
            "they are applied as soon as any other field differs",
        ),
        CaveatKind::Exempt => (
            Severity::Warning,
            "rendered differently, but never updated",
            "a ClusterTemplateInstance leaves alone a ServiceAccount, and an object with the label \
             `multi-tenant-operator/ignore-resource-updates`; delete it to have it made again",
        ),
        CaveatKind::NotCompared => (
            Severity::Note,
            "a value was not compared",
            "the snapshot holds a placeholder in place of the Secret's value, so it may differ or not",
        ),
        CaveatKind::NoOwnership => (
            Severity::Note,
            "without `managedFields`, a field or a list item that is no longer set does not show as removed",
            "`fanout snapshot` saves them, and so does `kubectl get --show-managed-fields`",
        ),
        CaveatKind::NotInSnapshot => (
            Severity::Note,
            "installed, but not compared",
            "the snapshot has no object of that kind, so it does not show whether the cluster has this one",
        ),
    }
}
