//! The instances of one round: parents before their children.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::cluster::{GroupKind, Object, ObjectId};
use crate::operator::{Activity, Instance, RemovalReason};

#[derive(Clone, Default)]
pub(in crate::operator) struct Tree {
    pub instances: Vec<Instance>,
    pub positions: FxHashMap<ObjectId, usize>,
}

impl Tree {
    pub fn get(&self, id: &ObjectId) -> Option<&Instance> {
        self.positions.get(id).map(|&position| &self.instances[position])
    }

    pub fn reserve(&mut self, count: usize) {
        self.instances.reserve(count);
        self.positions.reserve(count);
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

    /// What all instances own of the kinds that are `wanted`.
    pub fn owned_of(&self, wanted: impl Fn(&GroupKind) -> bool + Copy) -> impl Iterator<Item = &Arc<Object>> {
        self.instances.iter().flat_map(move |instance| instance.owned_of(wanted))
    }

    /// Why an object of `owner` that nothing renders is removed. `None` if it stays, as the owner fails or is frozen.
    pub fn removal_reason(&self, owner: &ObjectId) -> Option<RemovalReason> {
        match self.get(owner).filter(|owner| owner.activity != Activity::TearDown) {
            Some(owner) => owner.is_applied().then_some(RemovalReason::Pruned),
            None => Some(RemovalReason::InstanceDeleted),
        }
    }
}
