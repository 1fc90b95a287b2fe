//! The cluster as readers see it: what was there, under what the instances have applied.
//!
//! A kind is put together only when somebody reads it. Most rendered objects are never read, so they are never
//! stamped, stored or indexed.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use sha2::{Digest, Sha256};

use super::environment::Environment;
use super::tree::Tree;
use super::{Disposal, Found, Instance, OwnedObjects, Query, Status, is_instance, owner_of};
use crate::cluster::{GroupKind, KindIndex, Object, ObjectId, Store, admission, mto};
use crate::value::{Map, Value};
use crate::{map, path};

pub struct View {
    pub(super) environment: Arc<Environment>,
    /// The snapshot under what is installed.
    pub(super) base: Store,
    pub(super) tree: Tree,
    /// Instances that were installed at the start and are no longer.
    pub(super) uninstalled: FxHashSet<ObjectId>,
    shelves: Memo<GroupKind, KindIndex>,
    answers: Memo<Query, Found>,
    statuses: Vec<OnceLock<Status>>,
    lasting: Lasting,
}

/// What is known of the base alone, and so holds for every round.
#[derive(Default)]
struct Lasting {
    has_owned_objects: Memo<GroupKind, bool>,
    answers: Memo<Query, Found>,
}

impl View {
    pub(super) fn new(
        environment: Arc<Environment>,
        base: Store,
        tree: Tree,
        uninstalled: FxHashSet<ObjectId>,
    ) -> Self {
        let (shelves, answers, lasting) = Default::default();
        let statuses = vec![OnceLock::new(); tree.instances.len()];
        Self { environment, base, tree, uninstalled, shelves, answers, statuses, lasting }
    }

    /// The same base, under the instances of the next round.
    pub(super) fn with_tree(self, tree: Tree) -> Self {
        Self { lasting: self.lasting, ..Self::new(self.environment, self.base, tree, self.uninstalled) }
    }

    pub(super) fn answer(&self, query: &Query) -> Arc<Found> {
        self.answers.get(query, || {
            let shelf = self.of_kind(&query.kind);
            let search = || Arc::new(search(&shelf, query));
            let is_base = self.base.of_kind(&query.kind).is_some_and(|base| Arc::ptr_eq(base, &shelf));
            if is_base { self.lasting.answers.get(query, search) } else { search() }
        })
    }

    /// The stored objects of one kind.
    pub(super) fn of_kind(&self, kind: &GroupKind) -> Arc<KindIndex> {
        self.shelves.get(kind, || {
            let applied = self.tree.instances.iter().flat_map(|instance| {
                let of_kind = instance.held_of(|held| held == kind);
                of_kind.map(|object| Arc::new(self.stored(&instance.owned, object)))
            });
            let applied: Vec<_> = applied.collect();
            let find_owned = || Arc::new(self.base.list(kind).any(|object| owner_of(object).is_some()));
            if applied.is_empty() && !is_instance(kind) && !*self.lasting.has_owned_objects.get(kind, find_owned) {
                return self.base.of_kind(kind).cloned().unwrap_or_default();
            }
            let untouched = self.base.list(kind).filter(|object| !self.is_disposed_of(object)).cloned();
            Arc::new(untouched.chain(applied).map(|object| self.with_status(object)).collect())
        })
    }

    /// Whether a snapshot object is deleted, unless it is rendered again.
    pub(super) fn is_disposed_of(&self, object: &Object) -> bool {
        let release = self.environment.options.release;
        let mut object = object;
        // An owner that is deleted takes its objects with it. The bound ends a cycle of owners.
        for _ in 0..MAX_OWNERS {
            let Some((owner, controller)) = owner_of(object) else { return false };
            match self.tree.get(&owner) {
                Some(instance) => {
                    return instance.is_applied() && controller.disposal(object, release) == Disposal::Delete;
                }
                None if controller.teardown(object, release) == Disposal::Orphan => return false,
                None if self.uninstalled.contains(&owner) => return true,
                None => match self.base.get(&owner) {
                    Some(stored) => object = stored,
                    None => return false,
                },
            }
        }
        false
    }

    /// An object of `holding` as the server holds it after the write.
    pub(super) fn stored(&self, owned: &OwnedObjects, object: &Object) -> Object {
        let stamped = object.with_value(owned.controller.stamp(&owned.instance, object.value()));
        let stored = admission::stored(&stamped, &self.environment.schemas);
        let live = self.base.get(object.id());
        let written = live.map(|live| owned.controller.overwrite(live, &stored)).unwrap_or(stored);
        object.with_value(with_server_fields(&written, object.id(), live, &self.environment))
    }

    /// `object`, and if it is a reconciled instance, with the status that it gets.
    pub(super) fn with_status(&self, object: Arc<Object>) -> Arc<Object> {
        match self.tree.get(object.id()).filter(|_| is_instance(&object.id().kind)) {
            Some(instance) => Arc::new(
                object.with_value(object.value().with_at(&path!["status"], self.status(instance).value.clone())),
            ),
            None => object,
        }
    }

    /// `instance` must be one of this view's.
    pub(super) fn status(&self, instance: &Instance) -> &Status {
        let position = self.tree.positions.get(instance.id()).copied().unwrap_or_default();
        self.statuses[position].get_or_init(|| instance.reconciliation.controller.status(instance, self))
    }
}

/// How far a chain of owners in a snapshot is followed.
pub(super) const MAX_OWNERS: usize = 64;

fn search(shelf: &KindIndex, query: &Query) -> Found {
    let stored: Vec<_> = match query.id() {
        Some(id) => shelf.get(&id).into_iter().collect(),
        None if query.namespace.is_empty() => shelf.iter().collect(),
        None => shelf.in_namespace(&query.namespace.to_str()).collect(),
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

/// Keeps the `uid`, `creationTimestamp` and `status` of the `live` object; a new one gets a derived uid and the clock.
pub(super) fn with_server_fields(
    value: &Value,
    id: &ObjectId,
    live: Option<&Arc<Object>>,
    environment: &Environment,
) -> Value {
    let kept = |field: &str| {
        live.and_then(|live| live.metadata().get(field)).or_else(|| value["metadata"].get(field)).cloned()
    };
    let now = || environment.options.now.strftime("%Y-%m-%dT%H:%M:%SZ").to_string().into();
    let server_fields = map! {
        "uid" => kept("uid").unwrap_or_else(|| derived_uid(id).into()),
        "creationTimestamp" => kept("creationTimestamp").unwrap_or_else(now),
    };
    let metadata = value["metadata"].as_map().map_or_else(Map::default, Map::clone);
    let metadata = if id.namespace.is_empty() { metadata.without("namespace") } else { metadata };
    let value = value.with_at(&path!["metadata"], metadata.with_all(server_fields.entries().iter().cloned()));
    match live.and_then(|live| live.value().get("status")) {
        Some(status) => value.with_at(&path!["status"], status.clone()),
        None => value,
    }
}

/// A well-formed UUID that depends on the identity alone.
fn derived_uid(id: &ObjectId) -> String {
    let digest = Sha256::digest([&*id.kind.group, &id.kind.kind, &id.namespace, &id.name].join(&0));
    let hex = format!("{:032x}", digest.iter().take(16).fold(0, |number, &byte| number << 8 | u128::from(byte)));
    format!("{}-{}-4{}-a{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
}

/// Results that are worked out once, by whichever thread asks first.
struct Memo<K, V>(Mutex<FxHashMap<K, Arc<V>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + Eq + Hash, V> Memo<K, V> {
    fn get(&self, key: &K, work_out: impl FnOnce() -> Arc<V>) -> Arc<V> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = known.get(key) {
            return Arc::clone(value);
        }
        Arc::clone(known.entry(key.clone()).or_insert(work_out()))
    }
}
