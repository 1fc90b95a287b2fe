//! What the instances read, their live form, and the objects that they own.

use std::collections::BTreeSet;

use super::Wanted;
use crate::cluster::{GroupKind, Object};
use crate::operator::{Definition, Outcome, controller_of, is_instance};
use crate::snapshot::fetch::{Fetch, Purpose};
use crate::snapshot::owners::owners;

pub(super) fn add(wanted: &mut Wanted) {
    let (outcome, seen) = (wanted.outcome, wanted.seen);
    let reads = outcome.instances().iter().flat_map(|instance| &instance.reconciliation.reads);
    wanted.save(reads.clone().filter(|read| read.at.is_some()).map(|read| &read.query), Purpose::Parameter);
    wanted.save(reads.filter(|read| read.at.is_none()).map(|read| &read.query), Purpose::Operator);
    wanted.fetches.extend(instances_and_owned(outcome));

    // Those fetches also bring other extensions' instances, and their objects.
    let definitions: BTreeSet<_> = outcome.definitions().iter().map(|it| it.object.id().clone()).collect();
    let is_our_instance = |object: &Object| {
        let definition = || controller_of(object).map(|controller| controller.definition_of(object));
        is_instance(&object.id().kind)
            && (outcome.instance(object.id()).is_some() || definition().is_some_and(|id| definitions.contains(&id)))
    };
    let is_owned = |object: &Object| owners(object, seen).iter().any(|owner| outcome.instance(owner).is_some());
    let ours = seen.iter().filter(|object| is_our_instance(object) || is_owned(object));
    wanted.kept.extend(ours.map(|object| object.id().clone()));
}

/// Every instance, and the marked objects of each kind that ours render now or have rendered before.
fn instances_and_owned(outcome: &Outcome) -> BTreeSet<Fetch> {
    let list = |api_version: &str, kind: &str| {
        Fetch::list(api_version, &GroupKind::of(api_version, kind), outcome.kinds(), Purpose::Operator)
    };
    let mut fetches = BTreeSet::new();
    let reconciled = outcome.instances().iter().map(|it| (&it.reconciliation.instance, &it.reconciliation.objects[..]));
    let stored = outcome.inputs().snapshot.iter().filter(|object| is_instance(&object.id().kind));
    for (instance, objects) in reconciled.chain(stored.map(|object| (object, &[][..]))) {
        let Some(controller) = controller_of(instance) else { continue };
        let rendered = objects.iter().map(|object| (object.api_version().to_owned(), object.kind().to_owned()));
        let kinds: BTreeSet<_> = rendered.chain(controller.reported_status(instance).tracked_kinds).collect();
        let label = Some(controller.profile().label);
        fetches.insert(list(instance.api_version(), instance.kind()));
        fetches.extend(kinds.iter().map(|(api_version, kind)| Fetch { label, ..list(api_version, kind) }));
    }
    // The instances of a definition may exist in the cluster alone.
    for Definition { object, controller, .. } in outcome.definitions().iter().map(AsRef::as_ref) {
        let kinds = if is_instance(&object.id().kind) { &[object.kind()] } else { controller.profile().instance_kinds };
        fetches.extend(kinds.iter().map(|kind| list(object.api_version(), kind)));
    }
    fetches
}
