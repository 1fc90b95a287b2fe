//! An instance in the settled cluster.

use std::sync::Arc;

use super::{Controller, Failure, Reconciliation, whole_of};
use crate::cluster::{GroupKind, Object, ObjectId};
use crate::path;
use crate::source::Span;
use crate::value::Step;

#[derive(Clone)]
pub struct Instance {
    pub reconciliation: Arc<Reconciliation>,
    /// Its objects in the cluster. When it failed or is frozen, they are those that it had before.
    pub owned: OwnedObjects,
    pub activity: Activity,
    /// The instance as its file or its parent wrote it.
    pub written: Arc<Object>,
    /// Whether it has had the clean reconciliation after which it can freeze.
    pub(super) has_applied: bool,
    /// Whether a later round may keep its reconciliation, where the answers to its reads are the same.
    pub(super) is_reusable: bool,
    /// The failures that show only once all instances are reconciled.
    pub(super) late_failures: Vec<Failure>,
    /// Positions in the tree.
    pub(super) parent: Option<usize>,
    pub(super) children: Vec<usize>,
}

/// What the operator does with an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Render,
    /// Nothing, as it was frozen already.
    Skip,
    /// It is being deleted, so its objects are removed.
    TearDown,
}

/// The objects that one instance keeps in the cluster.
#[derive(Clone)]
pub struct OwnedObjects {
    pub instance: Arc<Object>,
    pub controller: &'static dyn Controller,
    /// Without the operator's marks, unless they come from a snapshot. Of two with one identity, the later counts.
    pub objects: Arc<[Arc<Object>]>,
    /// Whether the instance will not render again.
    pub is_frozen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Ready,
    Failed,
}

impl Phase {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ready => "Ready",
            Self::Failed => "Failed",
        }
    }
}

impl Instance {
    pub fn id(&self) -> &ObjectId {
        self.reconciliation.instance.id()
    }

    /// Whether it renders nothing itself, as it has a part for each target namespace.
    pub fn is_split(&self) -> bool {
        self.id().namespace.is_empty() && self.reconciliation.controller.profile().splits(&self.id().kind)
    }

    /// Whether it is its parent as seen from one namespace, and no object in the cluster.
    pub fn is_part(&self) -> bool {
        whole_of(self.id()).is_some()
    }

    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.reconciliation.failures.iter().chain(&self.late_failures)
    }

    /// The failure that its status reports.
    pub fn failure(&self) -> Option<&Failure> {
        self.failures().next()
    }

    pub fn phase(&self) -> Phase {
        if self.failure().is_some() { Phase::Failed } else { Phase::Ready }
    }

    /// Whether what it has just rendered is written, and anything else of its own removed.
    pub fn is_applied(&self) -> bool {
        self.activity == Activity::Render && self.reconciliation.is_applied()
    }

    /// Where a field of the instance was written, in its file or in its parent's output.
    pub fn span_of(&self, path: &[Step]) -> Span {
        self.written.span_of(path)
    }

    /// Where its sync mode is set, or would be.
    pub fn sync_mode_span(&self) -> Span {
        if let Some(sync) = &self.reconciliation.spec().sync {
            return self.span_of(&sync.at);
        }
        let definition = self.reconciliation.definition.as_ref();
        let declared = definition.and_then(|it| Some(it.object.span_of(&it.spec.sync.as_ref()?.mode_at)));
        declared.unwrap_or_else(|| self.span_of(&path!["metadata", "name"]))
    }

    /// The objects that it owns of the kinds that are `wanted`.
    pub(super) fn owned_of(&self, wanted: impl Fn(&GroupKind) -> bool) -> impl Iterator<Item = &Arc<Object>> {
        let owns_what_it_rendered = Arc::ptr_eq(&self.owned.objects, &self.reconciliation.objects);
        let has_none = owns_what_it_rendered && !self.reconciliation.kinds.iter().any(&wanted);
        let objects = if has_none { &[] } else { &self.owned.objects[..] };
        objects.iter().filter(move |object| wanted(&object.id().kind))
    }
}
