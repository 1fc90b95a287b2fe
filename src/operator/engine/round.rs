//! One round: every instance, generation by generation, against the cluster that the round before left.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::Tree;
use super::view::MAX_OWNERS;
use super::{View, parts};
use crate::cluster::{Object, ObjectId};
use crate::limits::{Exceeded, Limit};
use crate::operator::{
    Activity, Controller, Disposal, Failure, Instance, OwnedObjects, Reconciliation, Unsettled, stored_id,
};
use crate::operator::{controller_of, is_definition, is_instance, owner_of, twin_of, whole_of};

/// Instances are reconciled this many at a time, so that a runaway is noticed before its children fill the memory.
const BATCH: usize = 512;

pub(super) struct Round<'a> {
    cluster: &'a View,
    tree: Tree,
    /// Every instance that is reconciled or waiting to be.
    admitted: FxHashSet<ObjectId>,
    is_cut_short: bool,
}

/// An instance that is waiting to be reconciled.
struct Waiting {
    written: Arc<Object>,
    parent: Option<usize>,
}

impl<'a> Round<'a> {
    /// The new tree, and whether a limit cut it short.
    pub fn run(cluster: &'a View, installed: &[Arc<Object>]) -> (Tree, bool) {
        let mut round = Self { cluster, tree: Tree::default(), admitted: FxHashSet::default(), is_cut_short: false };
        round.tree.reserve(cluster.tree.instances.len());
        round.admitted.reserve(cluster.tree.instances.len());
        round.descend(installed.iter().filter(|object| is_instance(&object.id().kind)).cloned());
        round.descend(round.adopted(installed));
        for owned in cluster.prior.affected(|instance| round.admitted.contains(instance)) {
            let released = owned.objects.iter().filter(|object| round.is_released_child(owned, object));
            round.descend(released.cloned().collect::<Vec<_>>());
            if cluster.prior.released.contains(owned.instance.id()) {
                round.descend([Arc::clone(&owned.instance)]);
            }
        }
        (round.tree, round.is_cut_short)
    }

    /// Reconciles these instances and all that descend from them.
    fn descend(&mut self, roots: impl IntoIterator<Item = Arc<Object>>) {
        let roots = roots.into_iter().filter(|root| self.admitted.insert(root.id().clone()));
        let mut generation: Vec<_> = roots.map(|written| Waiting { written, parent: None }).collect();
        let mut depth = 0;
        while !generation.is_empty() {
            depth += 1;
            let mut next = Vec::new();
            for batch in generation.chunks(BATCH) {
                let reconciled: Vec<_> =
                    batch.par_iter().with_max_len(1).filter_map(|waiting| self.reconcile(waiting)).collect();
                for instance in reconciled {
                    self.tree.push(instance);
                    next.extend(self.children_of_last(depth));
                }
                if self.is_cut_short {
                    return;
                }
            }
            generation = next;
        }
    }

    fn reconcile(&self, waiting: &Waiting) -> Option<Instance> {
        if self.cluster.environment.options.cancellation.is_cancelled() {
            return None;
        }
        let Waiting { written, parent } = waiting;
        let controller = controller_of(written)?;
        let object = self.as_stored(waiting);
        let before = self.cluster.prior.instance(written.id());
        let sync = if controller.profile().syncs_by_instance { controller.instance_spec(&object).sync } else { None };
        let freezes = sync.as_ref().map_or_else(|| self.freezes(controller, &object), |sync| !sync.is_on);
        let gives_up = sync.as_ref().is_some_and(|sync| !sync.is_on && !sync.retries);
        let lasting_failure = before.filter(|_| gives_up).and_then(|before| before.failure.clone());
        let had_applied = before.is_some_and(|before| before.has_applied) || lasting_failure.is_some();
        let activity = if self.is_being_deleted(waiting) {
            Activity::TearDown
        } else if freezes && had_applied {
            Activity::Skip
        } else {
            Activity::Render
        };
        let reconciliation = self.reconciliation(&object, controller, activity);
        let is_clean = activity == Activity::Render && reconciliation.failures.is_empty();
        let can_freeze = sync.is_some() || self.cluster.environment.options.release.off_freezes;
        let has_applied = can_freeze && (had_applied || is_clean);
        let objects = owned_after(&reconciliation, activity, before.map(|before| &before.owned));
        Some(Instance {
            reconciliation,
            owned: OwnedObjects { instance: object, controller, objects, is_frozen: freezes && has_applied },
            activity,
            written: Arc::clone(written),
            has_applied,
            is_reusable: true,
            late_failures: lasting_failure.filter(|_| activity == Activity::Skip).into_iter().collect(),
            parent: *parent,
            children: Vec::new(),
        })
    }

    /// A child gets its parent's marks, and a part does not.
    fn as_stored(&self, Waiting { written, parent }: &Waiting) -> Arc<Object> {
        let Some(parent) = parent.filter(|_| whole_of(written.id()).is_none()) else { return Arc::clone(written) };
        match self.cluster.tree.get(written.id()) {
            Some(previous) if Arc::ptr_eq(&previous.written, written) => Arc::clone(&previous.reconciliation.instance),
            _ => Arc::new(self.cluster.stored(&self.tree.instances[parent].owned, written)),
        }
    }

    fn is_being_deleted(&self, waiting: &Waiting) -> bool {
        self.cluster.base.get(waiting.written.id()).is_some_and(|stored| stored.is_terminating())
    }

    /// That of the round before, if nothing that it read has changed.
    fn reconciliation(
        &self,
        instance: &Arc<Object>,
        controller: &'static dyn Controller,
        activity: Activity,
    ) -> Arc<Reconciliation> {
        let previous = self.cluster.tree.get(instance.id()).filter(|it| it.activity == activity && it.is_reusable);
        match previous.map(|previous| &previous.reconciliation) {
            Some(previous) if previous.is_current(instance, self.cluster) => Arc::clone(previous),
            _ if activity == Activity::Render => {
                Reconciliation::run(Arc::clone(instance), controller, self.cluster).into()
            }
            _ => Reconciliation::idle(Arc::clone(instance), controller, self.cluster).into(),
        }
    }

    fn freezes(&self, controller: &'static dyn Controller, instance: &Arc<Object>) -> bool {
        let release = self.cluster.environment.options.release;
        let definition = || Reconciliation::idle(Arc::clone(instance), controller, self.cluster).definition;
        release.off_freezes
            && definition().is_some_and(|it| it.spec.sync.as_ref().is_some_and(|sync| sync.freezes(release)))
    }

    /// The parts of the newest instance, which lies at `depth`, and the instances among its objects.
    fn children_of_last(&mut self, depth: usize) -> Vec<Waiting> {
        let position = self.tree.instances.len() - 1;
        let newest = &self.tree.instances[position];
        let rendered: Vec<_> =
            newest.owned_of(is_instance).cloned().chain(parts::of(newest, &self.cluster.prior)).collect();
        let last_written: FxHashMap<_, _> = rendered.iter().map(|child| (child.id(), child)).collect();
        let mut children = Vec::new();
        for child in rendered.iter().map(|child| last_written[child.id()]) {
            let unsettled = if let Some(exceeded) = self.exceeded(depth) {
                self.is_cut_short = true;
                Unsettled::Limit(exceeded)
            } else if self.admitted.insert(child.id().clone()) {
                children.push(Waiting { written: Arc::clone(child), parent: Some(position) });
                continue;
            } else if self.overwrites_ancestor(position, child) {
                Unsettled::OverwritesAncestor(Arc::clone(child))
            } else {
                continue;
            };
            self.tree.instances[position].late_failures = vec![Failure::Unsettled(unsettled)];
        }
        children
    }

    fn exceeded(&self, depth: usize) -> Option<Exceeded> {
        let limits = &self.cluster.environment.options.limits;
        limits.check(Limit::Generations, depth).and(limits.check(Limit::Instances, self.admitted.len() + 1)).err()
    }

    fn overwrites_ancestor(&self, position: usize, child: &Object) -> bool {
        let mut lineage = self.tree.lineage(&self.tree.instances[position]);
        lineage.any(|ancestor| ancestor.id() == child.id() && ancestor.written.spec() != child.spec())
    }

    /// The snapshot's instances of a definition that is installed or rendered, but for those that have an owner here.
    fn adopted(&self, installed: &[Arc<Object>]) -> Vec<Arc<Object>> {
        let base = &self.cluster.base;
        let stored = base.kinds().filter(|kind| is_instance(kind)).flat_map(|kind| base.list(kind));
        let stored: Vec<_> = stored.filter(|instance| !self.admitted.contains(instance.id())).collect();
        if stored.is_empty() {
            return Vec::new();
        }
        // What the last round rendered counts too, so that an adopted instance may itself render definitions.
        let rendered = self.tree.owned_of(is_definition).chain(self.cluster.tree.owned_of(is_definition));
        let ours = installed.iter().chain(rendered).chain(&self.cluster.prior.installed);
        let definitions = ours.map(|object| object.id()).filter(|id| is_definition(&id.kind));
        let definitions: FxHashSet<_> = definitions.flat_map(|id| [Some(id.clone()), twin_of(id)]).flatten().collect();
        let is_ours = |instance: &Object| {
            self.cluster.prior.roots.contains(instance.id())
                || controller_of(instance)
                    .is_some_and(|controller| definitions.contains(&controller.definition_of(instance)))
        };
        let has_owner_here = |instance: &Object| {
            let owner = |object: &Object| owner_of(object).map(|(owner, _)| stored_id(&owner.instance));
            let owners = std::iter::successors(owner(instance), |id| owner(base.get(id)?));
            owners.take(MAX_OWNERS).take_while(|id| id != instance.id()).any(|id| {
                self.admitted.contains(&id)
                    || self.cluster.uninstalled.contains(&id)
                    || base.get(&id).is_some_and(|owner| is_ours(owner))
            })
        };
        stored.into_iter().filter(|instance| is_ours(instance) && !has_owner_here(instance)).cloned().collect()
    }

    /// A child that its parent let go of keeps running.
    fn is_released_child(&self, parent: &OwnedObjects, object: &Object) -> bool {
        let release = self.cluster.environment.options.release;
        let is_released = |reason| parent.controller.disposal(object, reason, release) == Disposal::Orphan;
        is_instance(&object.id().kind)
            && !self.admitted.contains(object.id())
            && self.tree.removal_reason(parent.instance.id()).is_some_and(is_released)
    }
}

/// What an instance keeps in the cluster: what it has just written, and if it fails or is frozen, what it had.
fn owned_after(
    reconciliation: &Reconciliation,
    activity: Activity,
    before: Option<&OwnedObjects>,
) -> Arc<[Arc<Object>]> {
    let earlier = || before.map(|before| Arc::clone(&before.objects)).unwrap_or_default();
    match activity {
        Activity::TearDown => Arc::default(),
        Activity::Render if reconciliation.is_applied() => Arc::clone(&reconciliation.objects),
        _ if reconciliation.written().is_empty() => earlier(),
        _ => {
            let written: FxHashSet<_> = reconciliation.written().iter().map(|object| object.id()).collect();
            let earlier = earlier();
            let untouched = earlier.iter().filter(|object| !written.contains(object.id()));
            reconciliation.written().iter().chain(untouched).cloned().collect()
        }
    }
}
