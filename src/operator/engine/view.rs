//! The cluster as readers see it: what was there, under what the instances have applied.
//!
//! A kind is put together only when somebody reads it. Most rendered objects are never read, so they are never
//! stamped, stored or indexed.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::Environment;
use super::prior_state::PriorCluster;
use super::tree::Tree;
use crate::cluster::{GroupKind, KindIndex, Object, ObjectId, Store, mto};
use crate::memo::Memo;
use crate::operator::{Disposal, Found, Instance, Query, Read, Status, is_instance, owner_of, stored_id};
use crate::path;

/// How far a chain of owners in a snapshot is followed. The bound ends a cycle.
pub(super) const MAX_OWNERS: usize = 64;

pub struct View {
    pub(in crate::operator) environment: Arc<Environment>,
    /// The snapshot under what is installed.
    pub(in crate::operator) base: Store,
    pub(in crate::operator) tree: Tree,
    pub(in crate::operator) prior: Arc<PriorCluster>,
    /// The objects that were installed before the change, and that it deletes.
    pub(super) uninstalled: FxHashSet<ObjectId>,
    indexes: Memo<GroupKind, Arc<KindIndex>>,
    answers: Memo<Query, Arc<Found>>,
    /// By the address of an earlier answer, which an instance of `tree` keeps alive: whether it still holds.
    unchanged: Memo<usize, bool>,
    statuses: Vec<OnceLock<Status>>,
    of_base: BaseFacts,
}

/// What is known of the base alone, and so holds for every round.
#[derive(Default)]
struct BaseFacts {
    has_owned_objects: Memo<GroupKind, bool>,
    answers: Memo<Query, Arc<Found>>,
}

impl View {
    /// A cluster with no instance.
    pub(super) fn new(
        environment: Arc<Environment>,
        base: Store,
        prior: Arc<PriorCluster>,
        uninstalled: FxHashSet<ObjectId>,
    ) -> Self {
        let (tree, indexes, answers, unchanged, statuses, of_base) = Default::default();
        Self { environment, base, tree, prior, uninstalled, indexes, answers, unchanged, statuses, of_base }
    }

    /// The same base, under the instances of the next round.
    pub(super) fn with_tree(self, tree: Tree) -> Self {
        let statuses = vec![OnceLock::new(); tree.instances.len()];
        Self { tree, statuses, indexes: Memo::default(), answers: Memo::default(), unchanged: Memo::default(), ..self }
    }

    pub(super) fn answer(&self, query: &Query) -> Arc<Found> {
        self.answers.get_or_insert_with(query, || {
            let index = self.of_kind(&query.kind);
            let search = || Arc::new(search(&index, query));
            let is_base = self.base.of_kind(&query.kind).is_some_and(|base| Arc::ptr_eq(base, &index));
            if is_base { self.of_base.answers.get_or_insert_with(query, search) } else { search() }
        })
    }

    /// Whether a read of the round before would find the same. Instances that shared an answer share the comparison.
    pub(super) fn still_answers(&self, read: &Read) -> bool {
        self.unchanged.get_or_insert_with(&Arc::as_ptr(&read.found).addr(), || {
            let (before, now) = (&read.found.items, &self.answer(&read.query).items);
            before == now && before.origin() == now.origin()
        })
    }

    /// The stored objects of one kind.
    pub(super) fn of_kind(&self, kind: &GroupKind) -> Arc<KindIndex> {
        self.indexes.get_or_insert_with(kind, || {
            let applied = self.tree.instances.iter().flat_map(|instance| {
                let objects = instance.owned_of(|owned| owned == kind);
                objects.map(|object| Arc::new(self.stored(&instance.owned, object)))
            });
            let applied: Vec<_> = applied.collect();
            let find_owned = || self.base.list(kind).any(|object| owner_of(object).is_some());
            if applied.is_empty()
                && !is_instance(kind)
                && !self.of_base.has_owned_objects.get_or_insert_with(kind, find_owned)
            {
                return self.base.of_kind(kind).cloned().unwrap_or_default();
            }
            let untouched = self.base.list(kind).filter(|object| !self.is_deleted(object)).cloned();
            Arc::new(untouched.chain(applied).map(|object| self.with_status(object)).collect())
        })
    }

    /// Whether its owner deletes an object of the snapshot, unless that renders it again.
    fn is_deleted(&self, object: &Object) -> bool {
        let mut object = object;
        for _ in 0..MAX_OWNERS {
            let Some((owner, controller)) = owner_of(object) else { return false };
            let Some(reason) = self.tree.removal_reason(&owner.instance) else { return false };
            if controller.disposal(object, reason, self.environment.options.release) == Disposal::Orphan {
                return false;
            }
            let owner = stored_id(&owner.instance);
            if self.tree.get(&owner).is_some() || self.uninstalled.contains(&owner) {
                return true;
            }
            // An owner that is not reconciled goes only if its own owner deletes it.
            let Some(stored) = self.base.get(&owner) else { return false };
            object = stored;
        }
        false
    }

    /// `object`, and if it is a reconciled instance, with the status that it gets.
    pub(in crate::operator) fn with_status(&self, object: Arc<Object>) -> Arc<Object> {
        match self.tree.get(object.id()).filter(|_| is_instance(&object.id().kind)) {
            Some(instance) => {
                let status = self.status(instance).value.clone();
                Arc::new(object.with_value(object.value().with_at(&path!["status"], status)))
            }
            None => object,
        }
    }

    pub(in crate::operator) fn children<'a>(&'a self, parent: &'a Instance) -> impl Iterator<Item = &'a Instance> {
        parent.children.iter().map(|&position| &self.tree.instances[position])
    }

    /// `instance` must be one of this view's.
    pub(super) fn status(&self, instance: &Instance) -> &Status {
        let position = self.tree.positions.get(instance.id()).copied().unwrap_or_default();
        self.statuses[position].get_or_init(|| instance.reconciliation.controller.status(instance, self))
    }
}

fn search(index: &KindIndex, query: &Query) -> Found {
    let stored: Vec<_> = match query.id() {
        Some(id) => index.get(&id).into_iter().collect(),
        None if query.namespace.is_empty() => index.iter().collect(),
        None => index.in_namespace(&query.namespace.to_str()).collect(),
    };
    let mut originals = Vec::new();
    let serve = |object: &Arc<Object>| {
        if object.value()["apiVersion"].as_string() == Some(&query.api_version) {
            return Arc::clone(object);
        }
        originals.push(Arc::clone(object));
        Arc::new(converted(object, &query.api_version.to_str()))
    };
    let objects: Vec<_> = stored.into_iter().map(serve).collect();
    Found { items: objects.iter().map(|object| object.value().clone()).collect(), objects, converted: originals }
}

/// Only a Tenant's versions are known to differ. For any other kind the server would change `apiVersion` alone.
fn converted(object: &Object, api_version: &str) -> Object {
    match mto::convert(object, api_version) {
        Some(conversion) => object.with_value(conversion.value),
        None => object.with_value(object.value().with_at(&path!["apiVersion"], api_version)),
    }
}
