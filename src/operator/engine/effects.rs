//! What the instances write and remove, on the way from the prior state to the settled one.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::write::Sender;
use super::{Refusal, View, Write};
use crate::cluster::rbac::Denial;
use crate::cluster::{Object, ObjectId, Request};
use crate::operator::controllers::referenced_owner;
use crate::operator::{Activity, Controller, Disposal, Failure, Instance, OwnedObjects, RemovalReason, stored_id};

#[derive(Default)]
pub struct Effects {
    /// In the order of rendering, refused updates last. An object that is sent again as it was has none.
    pub writes: Vec<Write>,
    pub removals: Vec<Removal>,
    /// How many objects stay and have no write.
    pub untouched: usize,
    pub handovers: Vec<Handover>,
    pub moves: Vec<Move>,
}

/// An object that passes from one instance to another of the same operator. The first deletes it if it runs sooner.
pub struct Move {
    pub object: Arc<Object>,
    pub from: ObjectId,
    pub to: ObjectId,
    pub controller: &'static dyn Controller,
}

/// An object that one operator takes over from another, whose `ownerReference` stays on it.
pub struct Handover {
    pub object: Arc<Object>,
    /// The instance that it would be deleted along with.
    pub from: ObjectId,
}

/// An object that is no longer rendered or installed.
pub struct Removal {
    /// As it was.
    pub object: Arc<Object>,
    /// The instance that rendered it. `None` for what the input installed.
    pub instance: Option<Arc<Object>>,
    pub reason: RemovalReason,
    pub disposal: Disposal,
    /// Why it stays after all.
    pub denial: Option<Denial>,
}

/// Objects with their owners. Of two with one identity, the later is the one in the cluster.
struct Inventory<'a, Owner> {
    entries: Vec<(&'a Owner, &'a Arc<Object>)>,
    positions: FxHashMap<&'a ObjectId, usize>,
}

impl<'a, Owner> Inventory<'a, Owner> {
    fn of(owners: impl Iterator<Item = (&'a Owner, &'a [Arc<Object>])> + Clone) -> Self {
        let count = owners.clone().map(|(_, objects)| objects.len()).sum();
        let mut entries = Vec::with_capacity(count);
        let mut positions = FxHashMap::with_capacity_and_hasher(count, Default::default());
        for (owner, object) in owners.flat_map(|(owner, objects)| objects.iter().map(move |object| (owner, object))) {
            let position = *positions.entry(object.id()).or_insert(entries.len());
            match entries.get_mut(position) {
                Some(earlier) => *earlier = (owner, object),
                None => entries.push((owner, object)),
            }
        }
        Self { entries, positions }
    }

    fn get(&self, id: &ObjectId) -> Option<(&'a Owner, &'a Arc<Object>)> {
        self.positions.get(id).map(|&position| self.entries[position])
    }
}

impl View {
    /// `installed` is all that the input installs, refused objects too.
    pub(super) fn effects(&self, installed: &[Arc<Object>]) -> Effects {
        let owners = self.prior.affected(|instance| self.tree.get(instance).is_some());
        let applied = self.tree.instances.iter().filter(|instance| instance.activity == Activity::Render);
        let (before, written) = rayon::join(
            || Inventory::of(owners.iter().map(|owned| (*owned, &owned.objects[..]))),
            || Inventory::of(applied.map(|instance| (instance, instance.reconciliation.written()))),
        );
        let handovers = self.handovers(&written, &before);
        let handed_over: FxHashSet<_> = handovers.iter().map(|handover| handover.object.id()).collect();
        let write = |&(instance, object): &(&Instance, &Arc<Object>)| {
            let id = object.id();
            let of_other_operator = || self.prior.object(instance.id(), id).filter(|_| handed_over.contains(id));
            self.write(instance, object, before.get(id).or_else(of_other_operator))
        };
        let mut writes: Vec<_> = written.entries.par_iter().filter_map(write).collect();
        let rewritten = written.entries.len() - writes.len();

        let kept = self.kept(&owners, installed);
        let unwritten = before.entries.par_iter().filter(|(_, object)| written.get(object.id()).is_none());
        let (staying, gone): (Vec<_>, Vec<_>) = unwritten.copied().partition(|(_, object)| kept.contains(object.id()));
        let removals = gone.into_iter().filter_map(|(owner, object)| self.removal(owner, object)).collect();

        let refused = self.tree.instances.iter().flat_map(|instance| self.refused_updates(instance, &before));
        let refused: Vec<_> = refused.collect();
        let untouched = (rewritten + staying.len()).saturating_sub(refused.len());
        writes.extend(refused);
        Effects { writes, removals, untouched, handovers, moves: self.moves(&written, &before) }
    }

    fn handovers(&self, written: &Inventory<Instance>, before: &Inventory<OwnedObjects>) -> Vec<Handover> {
        let handover = |&(instance, object): &(&Instance, &Arc<Object>)| {
            let controller = instance.reconciliation.controller;
            let from = match self.prior.live_copy(object.id()) {
                Some(live) => referenced_owner(live, controller)?,
                None => {
                    let (owner, _) = before.get(object.id())?;
                    let earlier = owner.controller.profile();
                    let is_foreign = earlier.owns_by_reference && earlier.name != controller.profile().name;
                    is_foreign.then(|| owner.instance.id().clone())?
                }
            };
            Some(Handover { object: Arc::clone(object), from: stored_id(&from) })
        };
        written.entries.par_iter().filter_map(handover).collect()
    }

    fn moves(&self, written: &Inventory<Instance>, before: &Inventory<OwnedObjects>) -> Vec<Move> {
        let moved = |&(instance, object): &(&Instance, &Arc<Object>)| {
            let (owner, earlier) = before.get(object.id()).filter(|(owner, _)| owner.instance.id() != instance.id())?;
            let (from, controller) = (owner.instance.id(), owner.controller);
            let still_renders = |old: &Instance| old.reconciliation.written().iter().any(|it| it.id() == object.id());
            let is_at_risk = controller.profile().name == instance.reconciliation.controller.profile().name
                && self
                    .removal(owner, earlier)
                    .is_some_and(|it| it.disposal == Disposal::Delete && it.denial.is_none())
                && !self.tree.get(from).is_some_and(still_renders);
            is_at_risk.then(|| Move {
                object: Arc::clone(object),
                from: stored_id(from),
                to: stored_id(instance.id()),
                controller,
            })
        };
        written.entries.par_iter().filter_map(moved).collect()
    }

    fn write(
        &self,
        instance: &Instance,
        object: &Arc<Object>,
        before: Option<(&OwnedObjects, &Arc<Object>)>,
    ) -> Option<Write> {
        if before.is_some_and(|(_, earlier)| !self.prior.is_live && earlier.value() == object.value()) {
            return None;
        }
        let existing =
            before.map(|(owner, earlier)| self.owned_before(owner, earlier, Sender::of(&instance.reconciliation)));
        Some(Write {
            object: Arc::clone(object),
            instance: Some(Arc::clone(&instance.owned.instance)),
            update: existing.map(|existing| self.update(&instance.reconciliation, object, &existing)),
            refusal: None,
        })
    }

    /// The objects of an instance that would be valid as new ones, and that the server refuses as updates.
    fn refused_updates(&self, instance: &Instance, before: &Inventory<OwnedObjects>) -> Vec<Write> {
        let mut writes: Vec<Write> = Vec::new();
        let sender = Sender::of(&instance.reconciliation);
        for failure in instance.failures() {
            let Failure::Refused { object, problem, response } = failure else { continue };
            let Some(earlier) = before.get(object.id()) else { continue };
            let is_listed = writes.last().is_some_and(|last| Arc::ptr_eq(&last.object, object));
            let sent = sender.stamped(object, None);
            if is_listed || self.environment.server.judge(Request::create(&sent, sender.method())).is_refused() {
                continue;
            }
            let refusal = Refusal { message: response.to_string(), problem: Some(*problem.clone()) };
            let write = self.write(instance, object, Some(earlier));
            writes.extend(write.map(|write| Write { refusal: Some(refusal), ..write }));
        }
        writes
    }

    /// The objects of instances that fail or are frozen, and all below an installed instance that the server refuses.
    fn kept<'a>(&self, owners: &[&'a OwnedObjects], installed: &[Arc<Object>]) -> FxHashSet<&'a ObjectId> {
        let installed: FxHashSet<_> = installed.iter().map(|object| object.id()).collect();
        let mut kept = FxHashSet::default();
        for owned in owners {
            let id = owned.instance.id();
            let stored = stored_id(id);
            let is_unreconciled =
                self.tree.get(&stored).is_none() && (installed.contains(&stored) || kept.contains(&stored));
            if is_unreconciled || self.tree.removal_reason(id).is_none() {
                kept.extend(owned.objects.iter().map(|object| object.id()));
            }
        }
        kept
    }

    fn removal(&self, owner: &OwnedObjects, object: &Arc<Object>) -> Option<Removal> {
        let reason = self.tree.removal_reason(owner.instance.id())?;
        let disposal = owner.controller.disposal(object, reason, self.environment.options.release);
        Some(Removal {
            object: Arc::clone(object),
            instance: Some(Arc::clone(&owner.instance)),
            reason,
            disposal,
            denial: self.removal_denial(owner.controller, object, disposal),
        })
    }
}
