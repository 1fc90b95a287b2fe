//! One round: every instance, generation by generation, against the cluster that the round before left.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::Tree;
use super::view::{MAX_OWNERS, View};
use super::{Controller, Disposal, Failure, Instance, OwnedObjects, PriorState, Reconciliation, Unsettled};
use super::{controller_of, is_definition, is_instance, owner_of};
use crate::cluster::{Object, ObjectId};
use crate::limits::{Exceeded, Limit};

/// Instances are reconciled this many at a time, so that a runaway is noticed before its children fill the memory.
const BATCH: usize = 512;

pub(super) struct Round<'a> {
    cluster: &'a View,
    start: &'a PriorState,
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
    pub fn run(cluster: &'a View, start: &'a PriorState, installed: &[Arc<Object>]) -> (Tree, bool) {
        let mut round =
            Self { cluster, start, tree: Tree::default(), admitted: FxHashSet::default(), is_cut_short: false };
        round.descend(installed.iter().filter(|object| is_instance(&object.id().kind)).cloned());
        round.descend(round.adopted(installed));
        for owned in start.under(|instance| round.admitted.contains(instance)) {
            let released = owned.objects.iter().filter(|object| round.is_released_child(owned, object));
            round.descend(released.cloned().collect::<Vec<_>>());
            if start.released.contains(owned.instance.id()) {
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
        let Waiting { written, parent } = waiting;
        let controller = controller_of(written)?;
        let previous = self.cluster.tree.get(written.id()).filter(|previous| !previous.is_skipped);
        let object = match (parent, previous) {
            (None, _) => Arc::clone(written),
            (_, Some(previous)) if Arc::ptr_eq(&previous.written, written) => {
                Arc::clone(&previous.reconciliation.instance)
            }
            (Some(parent), _) => Arc::new(self.cluster.stored(&self.tree.instances[*parent].owned, written)),
        };
        let before = self.start.owned_by(written.id());
        let release = self.cluster.environment.options.release;
        let freezes = release.off_freezes && self.freezes(controller, &object);
        let is_skipped = freezes && before.is_some_and(|before| before.is_frozen);
        let reconciliation = match previous {
            _ if is_skipped => self.skipped(Arc::clone(&object), controller),
            Some(previous) if previous.reconciliation.is_current(&object, self.cluster) => {
                Arc::clone(&previous.reconciliation)
            }
            _ => Arc::new(Reconciliation::run(Arc::clone(&object), controller, self.cluster)),
        };
        let objects = match before {
            _ if !is_skipped && reconciliation.is_applied() => Arc::clone(&reconciliation.objects),
            Some(before) => Arc::clone(&before.objects),
            None => Arc::default(),
        };
        let owned = OwnedObjects {
            instance: object,
            controller,
            objects,
            is_frozen: freezes && reconciliation.failures.is_empty(),
        };
        let written = Arc::clone(written);
        Some(Instance {
            reconciliation,
            owned,
            is_skipped,
            written,
            unsettled: None,
            parent: *parent,
            children: Vec::new(),
        })
    }

    fn stored_definition(&self, controller: &dyn Controller, instance: &Object) -> Option<Arc<Object>> {
        let id = controller.definition_of(instance);
        self.cluster.of_kind(&id.kind).get(&id).cloned()
    }

    fn freezes(&self, controller: &dyn Controller, instance: &Object) -> bool {
        controller
            .freezes(self.stored_definition(controller, instance).as_deref(), self.cluster.environment.options.release)
    }

    /// The pass of a frozen instance, which is the same from one round to the next.
    fn skipped(&self, instance: Arc<Object>, controller: &'static dyn Controller) -> Arc<Reconciliation> {
        let definitions = &self.cluster.environment.definitions;
        let definition =
            self.stored_definition(controller, &instance).map(|object| definitions.get(&object, controller));
        let is_same = |previous: &&Instance| {
            previous.is_skipped
                && previous.reconciliation.is_current(&instance, self.cluster)
                && previous.reconciliation.definition.as_ref().map(Arc::as_ptr) == definition.as_ref().map(Arc::as_ptr)
        };
        match self.cluster.tree.get(instance.id()).filter(is_same) {
            Some(previous) => Arc::clone(&previous.reconciliation),
            None => Arc::new(Reconciliation { definition, ..Reconciliation::idle(instance, controller, self.cluster) }),
        }
    }

    /// The instances among the objects of the newest instance, which lies at `depth`.
    fn children_of_last(&mut self, depth: usize) -> Vec<Waiting> {
        let position = self.tree.instances.len() - 1;
        let rendered: Vec<_> = self.tree.instances[position].held_of(is_instance).cloned().collect();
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
            self.tree.instances[position].unsettled = Some(Failure::Unsettled(unsettled));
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
        let trees = [&self.tree, &self.cluster.tree].into_iter().flat_map(|tree| &tree.instances);
        let ours = installed.iter().chain(trees.flat_map(|instance| instance.held_of(is_definition)));
        let definitions: FxHashSet<_> = ours.map(|object| object.id()).filter(|id| is_definition(&id.kind)).collect();
        let is_ours = |instance: &Object| {
            self.start.adopted.contains(instance.id())
                || controller_of(instance)
                    .is_some_and(|controller| definitions.contains(&controller.definition_of(instance)))
        };
        let has_owner_here = |instance: &Object| {
            let owner = |object: &Object| owner_of(object).map(|(id, _)| id);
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
        is_instance(&object.id().kind)
            && !self.admitted.contains(object.id())
            && Disposal::Orphan
                == if self.admitted.contains(parent.instance.id()) {
                    parent.controller.disposal(object, release)
                } else {
                    parent.controller.teardown(object, release)
                }
    }
}
