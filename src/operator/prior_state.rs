//! The state that a settling starts from, by which failed and frozen instances keep their objects.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::environment::Environment;
use super::tree::Tree;
use super::{Inputs, Outcome, OwnedObjects, Phase, Release, controller_of, is_instance, owner_of, template_operator};
use crate::cluster::{Object, ObjectId, Store};
use crate::map;

/// What each instance holds before a change. The default is a cluster in which nothing has been reconciled.
#[derive(Clone, Default)]
pub struct PriorState {
    holdings: Vec<OwnedObjects>,
    positions: FxHashMap<ObjectId, usize>,
    /// Whether the holdings are a snapshot's, so that some may have nothing to do with the input.
    is_live: bool,
    /// The instances that were installed from files, and are deleted when the files no longer have them.
    pub(super) installed: FxHashSet<ObjectId>,
    /// The snapshot's instances that were reconciled. They go on even when their definition is gone.
    pub(super) adopted: FxHashSet<ObjectId>,
    /// The children that an earlier change released.
    pub(super) released: FxHashSet<ObjectId>,
    /// The passes to reuse, where nothing that they read has changed.
    pub(super) tree: Tree,
    pub(super) environment: Option<Arc<Environment>>,
}

impl PriorState {
    /// A cluster that has settled on `outcome`.
    pub fn settled(outcome: &Outcome) -> Self {
        let installed: FxHashSet<_> = outcome.installed().iter().map(|object| object.id().clone()).collect();
        let roots = outcome.roots().map(|root| root.id().clone());
        let (installed, others): (_, FxHashSet<_>) = roots.partition(|id| installed.contains(id));
        let (adopted, released) = others.into_iter().partition(|id| outcome.view.base.get(id).is_some());
        Self {
            installed,
            adopted,
            released,
            tree: outcome.view.tree.clone(),
            environment: Some(Arc::clone(&outcome.view.environment)),
            ..Self::holding(outcome.instances().iter().map(|instance| instance.owned.clone()).collect())
        }
    }

    /// A cluster in which nothing has been reconciled, but which spares parsing the schemas of `outcome` again.
    pub fn reusing(outcome: &Outcome) -> Self {
        Self { environment: Some(Arc::clone(&outcome.view.environment)), ..Self::default() }
    }

    /// The cluster of a snapshot: each instance holds the objects that are marked as its own.
    pub fn live(snapshot: &Store, release: &Release) -> Self {
        let instances = snapshot.kinds().filter(|kind| is_instance(kind)).flat_map(|kind| snapshot.list(kind));
        let mut owned: BTreeMap<_, _> = instances
            .filter_map(|instance| Some((instance.id().clone(), (controller_of(instance)?, Vec::new()))))
            .collect();
        for object in snapshot.iter().filter(|object| !template_operator::has_copied_labels(object, release)) {
            if let Some((owner, controller)) = owner_of(object) {
                owned.entry(owner).or_insert_with(|| (controller, Vec::new())).1.push(Arc::clone(object));
            }
        }
        let holdings = owned.into_iter().map(|(owner, (controller, objects))| {
            let instance = snapshot.get(&owner).cloned().unwrap_or_else(|| Arc::new(unseen(&owner)));
            OwnedObjects { is_frozen: controller.is_frozen(&instance), instance, controller, objects: objects.into() }
        });
        Self { is_live: true, ..Self::holding(holdings.collect()) }
    }

    /// The same cluster, in which the instances of `inputs` were installed from files.
    #[must_use]
    pub fn installed_from(self, inputs: &Inputs) -> Self {
        let held = |object: &Arc<Object>| {
            let placed = || object.id().kind.named(&inputs.options.namespace, object.name());
            self.owned_by(object.id()).or_else(|| self.owned_by(&placed()).filter(|_| object.namespace().is_empty()))
        };
        let installed = inputs.installed.iter().filter_map(held).map(|owned| owned.instance.id().clone()).collect();
        Self { installed, ..self }
    }

    fn holding(holdings: Vec<OwnedObjects>) -> Self {
        let positions = holdings.iter().enumerate().map(|(position, held)| (held.instance.id().clone(), position));
        Self { positions: positions.collect(), holdings, ..Self::default() }
    }

    /// The holdings that a change to the input bears on, an instance that is gone before its children.
    ///
    /// In a live cluster they are those of instances that are reconciled or were installed, and of their descendants.
    pub fn under(&self, is_reconciled: impl Fn(&ObjectId) -> bool) -> Vec<&OwnedObjects> {
        let is_ours = |id| !self.is_live || is_reconciled(id) || self.installed.contains(id);
        let mut found: Vec<_> = self.holdings.iter().filter(|owned| is_ours(owned.instance.id())).collect();
        let (mut descendants, mut next) = (FxHashSet::default(), 0);
        while let Some(&parent) = found.get(next).filter(|_| self.is_live) {
            let children = parent.objects.iter().filter_map(|object| self.owned_by(object.id()));
            found.extend(
                children.filter(|child| !is_ours(child.instance.id()) && descendants.insert(child.instance.id())),
            );
            next += 1;
        }
        found
    }

    /// What the status of a live instance says. One that has none counts as ready.
    pub fn phase_of(&self, instance: &ObjectId) -> Option<Phase> {
        let owned = self.owned_by(instance)?;
        Some(if owned.controller.has_failed(&owned.instance) { Phase::Failed } else { Phase::Ready })
    }

    pub fn owned_by(&self, instance: &ObjectId) -> Option<&OwnedObjects> {
        self.positions.get(instance).map(|&position| &self.holdings[position])
    }
}

/// An instance of which the snapshot has nothing but the name, on the objects that it owns.
fn unseen(id: &ObjectId) -> Object {
    let metadata = map! { "name" => &id.name, "namespace" => &id.namespace };
    let api_version = format!("{}/", id.kind.group);
    Object::new(map! { "apiVersion" => api_version, "kind" => &id.kind.kind, "metadata" => metadata }.into(), None)
}
