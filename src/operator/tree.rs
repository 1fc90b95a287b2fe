//! The instances of one round: parents before their children.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Controller, Failure, Reconciliation};
use crate::cluster::{GroupKind, Object, ObjectId};

/// A reconciled instance.
#[derive(Clone)]
pub struct Instance {
    pub reconciliation: Arc<Reconciliation>,
    /// Its objects in the cluster. When it failed or is frozen, they are those that it had at the start.
    pub owned: OwnedObjects,
    /// Whether it was frozen from the start, so that nothing was rendered.
    pub is_skipped: bool,
    /// The instance as its file or its parent wrote it.
    pub written: Arc<Object>,
    pub(super) unsettled: Option<Failure>,
    pub(super) parent: Option<usize>,
    pub(super) children: Vec<usize>,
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

    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.reconciliation.failures.iter().chain(&self.unsettled)
    }

    /// The failure that its status reports.
    pub fn failure(&self) -> Option<&Failure> {
        self.failures().next()
    }

    pub fn phase(&self) -> Phase {
        if self.failure().is_some() { Phase::Failed } else { Phase::Ready }
    }

    /// The objects that it holds of the kinds that are `wanted`.
    pub(super) fn held_of(&self, wanted: impl Fn(&GroupKind) -> bool) -> impl Iterator<Item = &Arc<Object>> {
        let has_none = self.is_applied() && !self.reconciliation.kinds.iter().any(&wanted);
        let objects = if has_none { &[] } else { &self.owned.objects[..] };
        objects.iter().filter(move |object| wanted(&object.id().kind))
    }

    /// Whether what it holds is what it has just rendered, so that anything else of its own is disposed of.
    pub fn is_applied(&self) -> bool {
        !self.is_skipped && self.reconciliation.is_applied()
    }
}

#[derive(Clone, Default)]
pub(super) struct Tree {
    pub instances: Vec<Instance>,
    pub positions: FxHashMap<ObjectId, usize>,
}

impl Tree {
    pub fn get(&self, id: &ObjectId) -> Option<&Instance> {
        self.positions.get(id).map(|&position| &self.instances[position])
    }

    pub fn push(&mut self, instance: Instance) {
        let position = self.instances.len();
        if let Some(parent) = instance.parent {
            self.instances[parent].children.push(position);
        }
        self.positions.insert(instance.id().clone(), position);
        self.instances.push(instance);
    }

    /// An instance, its parent, and so on up.
    pub fn lineage<'a>(&'a self, instance: &'a Instance) -> impl Iterator<Item = &'a Instance> {
        std::iter::successors(Some(instance), |instance| instance.parent.map(|parent| &self.instances[parent]))
    }
}
