//! The cluster before a change: what each instance owned, and what was installed and granted.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::access::{EarlierGrants, Revocations, rbac_objects};
use super::tree::Tree;
use super::twins::Twins;
use super::{Environment, Outcome, install, parts};
use crate::cluster::{Object, ObjectId, Store};
use crate::operator::{
    Activity, Controller, Failure, Inputs, Instance, OwnedObjects, Parameter, Phase, Release, stored_id,
};
use crate::operator::{controller_of, is_instance, owner_of, twin_of, usual_account};
use crate::{map, path};

/// What [`super::settle_from`] starts with. The default is a cluster in which nothing has been reconciled.
#[derive(Clone, Default)]
pub struct PriorState {
    pub(super) cluster: Arc<PriorCluster>,
    /// The instances as they were, so that those which the change does not touch are not rendered again.
    pub(super) tree: Tree,
    pub(super) environment: Option<Arc<Environment>>,
}

#[derive(Default)]
pub(in crate::operator) struct PriorCluster {
    instances: Vec<PriorInstance>,
    positions: FxHashMap<ObjectId, usize>,
    /// For each owned object, the position of each instance that has it and its own among that one's objects.
    owners: OnceLock<FxHashMap<ObjectId, Vec<(usize, usize)>>>,
    /// Whether the owned objects are a snapshot's, so that some may have nothing to do with the input.
    pub is_live: bool,
    /// The snapshot that they come from.
    live: Store,
    /// Whether an object in the snapshot is no obstacle to writing another version of it.
    pub(super) assumes_updates_pass: bool,
    /// As written, plus the defaulted namespace.
    pub(super) installed: Vec<Arc<Object>>,
    /// The instances that no other rendered. They go on for as long as the cluster has them.
    pub(super) roots: FxHashSet<ObjectId>,
    /// The children that an earlier change released.
    pub(super) released: FxHashSet<ObjectId>,
    pub(super) grants: EarlierGrants,
}

pub(in crate::operator) struct PriorInstance {
    pub owned: OwnedObjects,
    pub phase: Phase,
    pub(super) failure: Option<Failure>,
    pub(super) has_applied: bool,
    pub(super) definition: Option<Arc<Object>>,
    pub(super) parameters: Vec<Parameter>,
}

impl PriorState {
    /// A cluster that has settled on `outcome`.
    pub fn settled(outcome: &Outcome) -> Self {
        let view = &outcome.view;
        let running = outcome.roots().filter(|root| root.activity != Activity::TearDown).map(|root| root.id().clone());
        let (roots, released) = running.partition(|id| view.base.get(id).is_some());
        let readers = outcome.instances().iter().filter_map(|it| it.reconciliation.spec().service_account.clone());
        let grants = EarlierGrants::new(
            outcome.operator_account().or_else(|| usual_account(outcome.inputs().snapshot.iter())),
            readers.map(|(account, _)| account),
            rbac_objects(&view.base, &view.tree),
            &view.environment.revocations,
        );
        let instances = outcome.instances().iter().map(PriorInstance::settled).collect();
        let installed = outcome.installed().to_vec();
        let cluster = PriorCluster { installed, roots, released, grants, ..PriorCluster::of(instances) };
        let mut tree = view.tree.clone();
        for instance in &mut tree.instances {
            // A refusal depends on what the write found in its place, which the change may have replaced.
            let is_refused = instance.failures().any(|failure| matches!(failure, Failure::Refused { .. }));
            instance.is_reusable &= !is_refused;
        }
        Self { cluster: cluster.into(), tree, environment: Some(Arc::clone(&view.environment)) }
    }

    /// A cluster in which nothing has been reconciled, but which spares parsing the schemas of `outcome` again.
    pub fn reusing(outcome: &Outcome) -> Self {
        Self { environment: Some(Arc::clone(&outcome.view.environment)), ..Self::default() }
    }

    /// The same, but the first round sees what `outcome` applied. A small change then settles in fewer renders.
    pub fn near(outcome: &Outcome) -> Self {
        let mut tree = outcome.view.tree.clone();
        // The trace of an instance that reads the cluster points at the very objects that it was given.
        for instance in &mut tree.instances {
            instance.is_reusable &= instance.reconciliation.reads.iter().all(|read| read.at.is_none());
        }
        Self { tree, ..Self::reusing(outcome) }
    }

    /// For the base of a comparison, which is taken to be in place whatever version of its objects the snapshot has.
    pub fn assumed() -> Self {
        Self {
            cluster: PriorCluster { assumes_updates_pass: true, ..PriorCluster::default() }.into(),
            ..Self::default()
        }
    }

    /// The cluster of the snapshot in `inputs`, where each instance owns what `release` takes to be its own.
    pub fn live(inputs: &Inputs, release: &Release) -> Self {
        let snapshot = &inputs.snapshot;
        let installed =
            install::placed(inputs, &Environment::of(inputs, &Tree::default(), Revocations::default(), None));
        let instances = live_instances(snapshot, release, &Twins::new(&installed, snapshot));
        let readers =
            instances.iter().filter_map(|it| it.owned.controller.instance_spec(&it.owned.instance).service_account);
        let operator = inputs.options.operator_account.clone();
        let grants = EarlierGrants::new(
            operator.or_else(|| usual_account(&installed)).or_else(|| usual_account(snapshot.iter())),
            readers.map(|(account, _)| account),
            // What is installed counts where the snapshot does not show it.
            installed.iter().chain(rbac_objects(snapshot, &Tree::default())),
            &Revocations::default(),
        );
        let roots = installed.iter().map(|object| object.id().clone()).collect();
        let (is_live, live) = (true, snapshot.clone());
        let cluster = PriorCluster { is_live, live, installed, roots, grants, ..PriorCluster::of(instances) };
        Self { cluster: cluster.into(), ..Self::default() }
    }

    /// Leaves in the snapshot of `inputs` what was installed before, and that Helm keeps when a chart drops it.
    pub fn keep_for_upgrade(&self, inputs: &mut Inputs) {
        let is_kept = |object: &&Arc<Object>| install::is_kept_by_helm(object);
        for object in self.cluster.installed.iter().filter(is_kept) {
            let is_dropped = !inputs.installed.iter().any(|new| {
                new.id().kind == object.id().kind
                    && new.name() == object.name()
                    && [object.namespace(), ""].contains(&new.namespace())
            });
            if is_dropped && !inputs.snapshot.get(object.id()).is_some_and(|stored| is_kept(&stored)) {
                inputs.snapshot.insert(Arc::clone(object));
            }
        }
    }
}

fn live_instances(snapshot: &Store, release: &Release, twins: &Twins) -> Vec<PriorInstance> {
    let counted = |id: &ObjectId| twins.replacement(id).unwrap_or_else(|| id.clone());
    let mut owned = BTreeMap::new();
    for whole in snapshot.kinds().filter(|kind| is_instance(kind)).flat_map(|kind| snapshot.list(kind)) {
        let Some(controller) = controller_of(whole) else { continue };
        let namespaces = controller.reported_status(whole).parts;
        for instance in namespaces.iter().map(|namespace| parts::part(whole, namespace)).chain([Arc::clone(whole)]) {
            let is_split = Arc::ptr_eq(&instance, whole) && !namespaces.is_empty();
            let listed = if is_split { Vec::new() } else { controller.reported_status(&instance).objects };
            let unmarked = listed.iter().filter_map(|id| snapshot.get(id)).filter(|object| owner_of(object).is_none());
            owned.insert(counted(instance.id()), (controller, unmarked.cloned().collect::<Vec<_>>()));
        }
    }
    for object in snapshot.iter() {
        if let Some((owner, controller)) = owner_of(object).filter(|(owner, _)| release.accepts(owner)) {
            let (_, objects) = owned.entry(counted(&owner.instance)).or_insert_with(|| (controller, Vec::new()));
            objects.push(Arc::clone(object));
        }
    }
    let live = |(id, (controller, objects))| PriorInstance::live(&id, controller, objects, snapshot);
    owned.into_iter().map(live).collect()
}

/// An instance or a part as the snapshot has it, in either of its groups.
fn stored_instance(id: &ObjectId, snapshot: &Store) -> Option<Arc<Object>> {
    let stored_id = stored_id(id);
    let stored = snapshot.get(&stored_id).cloned().or_else(|| {
        let twin = snapshot.get(&twin_of(&stored_id)?)?;
        let api_version = controller_of(twin)?.profile().api_version(&id.kind);
        let renamed = twin.value().with_at(&path!["apiVersion"], api_version).with_at(&path!["kind"], &id.kind.kind);
        Some(Arc::new(twin.with_value(renamed)))
    })?;
    Some(if stored_id == *id { stored } else { parts::part(&stored, &id.namespace) })
}

impl PriorInstance {
    fn settled(instance: &Instance) -> Self {
        let reconciliation = &instance.reconciliation;
        Self {
            owned: instance.owned.clone(),
            phase: instance.phase(),
            failure: instance.failure().cloned(),
            has_applied: instance.has_applied,
            definition: reconciliation.definition.as_ref().map(|definition| Arc::clone(&definition.object)),
            parameters: reconciliation.parameters.clone(),
        }
    }

    fn live(id: &ObjectId, controller: &'static dyn Controller, objects: Vec<Arc<Object>>, snapshot: &Store) -> Self {
        // The snapshot may have nothing of an instance but its name, on the objects that it owns.
        let unseen = || {
            let metadata = map! { "name" => &id.name, "namespace" => &id.namespace };
            let api_version = controller.profile().api_version(&id.kind);
            let value = map! { "apiVersion" => api_version, "kind" => &id.kind.kind, "metadata" => metadata };
            Arc::new(Object::new(value.into(), None))
        };
        let instance = stored_instance(id, snapshot).unwrap_or_else(unseen);
        let status = controller.reported_status(&instance);
        Self {
            phase: if status.has_failed { Phase::Failed } else { Phase::Ready },
            failure: status.has_failed.then_some(Failure::Reported(status.message)),
            has_applied: status.has_applied,
            definition: snapshot.get(&controller.definition_of(&instance)).cloned(),
            parameters: status.parameters,
            owned: OwnedObjects { instance, controller, objects: objects.into(), is_frozen: status.has_applied },
        }
    }
}

impl PriorCluster {
    fn of(instances: Vec<PriorInstance>) -> Self {
        let positions = instances.iter().enumerate().map(|(position, it)| (it.owned.instance.id().clone(), position));
        Self { positions: positions.collect(), instances, ..Self::default() }
    }

    pub fn instance(&self, id: &ObjectId) -> Option<&PriorInstance> {
        self.positions.get(id).map(|&position| &self.instances[position])
    }

    pub(super) fn instance_ids(&self) -> impl Iterator<Item = &ObjectId> {
        self.instances.iter().map(|instance| instance.owned.instance.id())
    }

    pub(super) fn live_copy(&self, id: &ObjectId) -> Option<&Arc<Object>> {
        self.live.get(id)
    }

    /// An owned object, and its owner: `preferred`, if several instances had it and that was one.
    pub(super) fn object(&self, preferred: &ObjectId, id: &ObjectId) -> Option<(&OwnedObjects, &Arc<Object>)> {
        if self.instances.is_empty() {
            return None;
        }
        let places = self.owners.get_or_init(|| self.index()).get(id)?;
        let own = self.positions.get(preferred).and_then(|own| places.iter().rfind(|(owner, _)| owner == own));
        let &(owner, position) = own.or(places.last())?;
        let owned = &self.instances[owner].owned;
        Some((owned, &owned.objects[position]))
    }

    fn index(&self) -> FxHashMap<ObjectId, Vec<(usize, usize)>> {
        let mut index = FxHashMap::<_, Vec<_>>::default();
        for (owner, instance) in self.instances.iter().enumerate() {
            for (position, object) in instance.owned.objects.iter().enumerate() {
                index.entry(object.id().clone()).or_default().push((owner, position));
            }
        }
        index
    }

    /// Whether `instance` rendered this very object before.
    pub(super) fn has_sent(&self, instance: &ObjectId, object: &Object) -> bool {
        let is_same = |(owner, earlier): (&OwnedObjects, &Arc<Object>)| {
            owner.instance.id() == instance && earlier.value() == object.value()
        };
        !self.is_live && self.object(instance, object.id()).is_some_and(is_same)
    }

    /// What the instances owned that a change to the input can affect, parents before their children.
    ///
    /// In a live cluster those are the ones that are reconciled or were installed, and their descendants.
    pub(super) fn affected(&self, is_reconciled: impl Fn(&ObjectId) -> bool) -> Vec<&OwnedObjects> {
        let all = self.instances.iter().map(|instance| &instance.owned);
        if !self.is_live {
            return all.collect();
        }
        let is_ours = |id| {
            let id = stored_id(id);
            is_reconciled(&id) || self.roots.contains(&id)
        };
        let mut found: Vec<_> = all.filter(|owned| is_ours(owned.instance.id())).collect();
        let mut seen: FxHashSet<_> = found.iter().map(|owned| owned.instance.id()).collect();
        let mut next = 0;
        while let Some(&parent) = found.get(next) {
            let children = parent.objects.iter().filter_map(|object| self.instance(object.id()));
            found.extend(children.map(|child| &child.owned).filter(|child| seen.insert(child.instance.id())));
            next += 1;
        }
        found
    }
}
