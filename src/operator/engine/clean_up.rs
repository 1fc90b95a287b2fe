//! Failing the instances whose objects the operator may no longer remove.

use std::sync::Arc;

use super::tree::Tree;
use super::{Need, Removal, View};
use crate::cluster::Object;
use crate::cluster::rbac::Denial;
use crate::grouping::grouped;
use crate::operator::{Activity, Controller, Disposal, Failure, Instance, OwnedObjects, Reconciliation, RemovalReason};

impl View {
    /// The lost permission that keeps the operator from deleting or releasing `object`.
    pub(super) fn removal_denial(
        &self,
        controller: &dyn Controller,
        object: &Object,
        disposal: Disposal,
    ) -> Option<Denial> {
        let lost = self.environment.revocations.of_operator(controller)?;
        Need::denied(Need::to_remove(object.id(), disposal), lost, &self.environment.server.kinds)
    }

    /// The same instances, each with the objects that it cannot remove, and failed if it cannot clean up.
    pub(super) fn with_blocked_clean_ups(&self, removals: &[Removal]) -> Tree {
        let mut tree = self.tree.clone();
        let refused = removals.iter().filter(|removal| removal.denial.is_some());
        for removals in grouped(refused.map(|removal| (removal.instance.as_ref().map(|it| it.id()), removal))) {
            self.block(&removals, &mut tree);
        }
        for instance in tree.instances.iter_mut().filter(|instance| instance.failure().is_none()) {
            instance.late_failures.extend(self.future_denial(&instance.owned));
        }
        tree
    }

    /// `removals` are those of one instance. If that was to be deleted, its finalizer keeps it.
    fn block(&self, removals: &[&Removal], tree: &mut Tree) {
        let Some(Removal { instance: Some(owner), object, denial: Some(denial), .. }) = removals.first() else {
            return;
        };
        let Some(before) = self.prior.instance(owner.id()) else { return };
        if tree.get(owner.id()).is_none() {
            tree.push(self.terminating(&before.owned));
        }
        let instance = &mut tree.instances[tree.positions[owner.id()]];
        let staying = removals.iter().map(|removal| &removal.object);
        instance.owned.objects = instance.owned.objects.iter().chain(staying).cloned().collect();
        let (object, denial) = (Arc::clone(object), denial.clone().into());
        instance.late_failures.push(Failure::CannotCleanUp { object, denial, is_due: true });
    }

    fn terminating(&self, before: &OwnedObjects) -> Instance {
        Instance {
            reconciliation: Reconciliation::idle(Arc::clone(&before.instance), before.controller, self).into(),
            owned: OwnedObjects { objects: Arc::default(), is_frozen: false, ..before.clone() },
            activity: Activity::TearDown,
            written: Arc::clone(&before.instance),
            has_applied: false,
            is_reusable: false,
            late_failures: Vec::new(),
            parent: None,
            children: Vec::new(),
        }
    }

    /// What would block the deletion of an instance that stays for now.
    fn future_denial(&self, owned: &OwnedObjects) -> Option<Failure> {
        owned.objects.iter().find_map(|object| {
            let release = self.environment.options.release;
            let disposal = owned.controller.disposal(object, RemovalReason::InstanceDeleted, release);
            let denial = self.removal_denial(owned.controller, object, disposal)?.into();
            Some(Failure::CannotCleanUp { object: Arc::clone(object), denial, is_due: false })
        })
    }
}
