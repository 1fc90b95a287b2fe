//! What the instances read, their live form, and the objects that they own.

use std::collections::BTreeSet;

use super::Wanted;
use crate::cluster::{GroupKind, Object, ObjectId};
use crate::operator::{Definition, Outcome, Query, controller_of, is_definition, is_instance, stored_id, twin_of};
use crate::snapshot::fetch::{Fetch, Purpose};
use crate::snapshot::owners::owners;

pub(super) fn add(wanted: &mut Wanted) {
    let (outcome, seen) = (wanted.outcome, wanted.seen);
    let reads = outcome.instances().iter().flat_map(|instance| &instance.reconciliation.reads);
    wanted.save(reads.clone().filter(|read| read.at.is_some()).map(|read| &read.query), Purpose::Parameter);
    // Where a policy judges the writes, the reads that no field asks for include its params and Namespaces.
    let is_judged =
        outcome.rendered().any(|(_, object)| outcome.server().policies.apply_to(&object.id().kind, outcome.kinds()));
    let (of_operator, of_policies): (Vec<_>, Vec<_>) = reads
        .filter(|read| read.at.is_none())
        .map(|read| &read.query)
        .partition(|query| !is_judged || is_definition(&query.kind));
    wanted.save(of_operator, Purpose::Operator);
    wanted.save(of_policies, Purpose::Policies);
    wanted.fetches.extend(instances_and_owned(outcome));
    let unlabelled = unlabelled_objects(outcome);
    let secrets = unlabelled.iter().filter(|id| id.kind.is("", "Secret") && !id.namespace.is_empty());
    wanted.save(secrets.map(|id| Query::of(id, "v1")).collect::<Vec<_>>().iter(), Purpose::Operator);

    // Those fetches also bring other extensions' instances, and their objects.
    let definitions: BTreeSet<_> = outcome
        .definitions()
        .iter()
        .flat_map(|it| [Some(it.object.id().clone()), twin_of(it.object.id())])
        .flatten()
        .collect();
    let is_our_instance = |object: &Object| {
        let definition = || controller_of(object).map(|controller| controller.definition_of(object));
        is_instance(&object.id().kind)
            && (outcome.instance(object.id()).is_some() || definition().is_some_and(|id| definitions.contains(&id)))
    };
    let is_owned =
        |object: &Object| owners(object, seen).iter().any(|owner| outcome.instance(&stored_id(owner)).is_some());
    let ours =
        seen.iter().filter(|object| is_our_instance(object) || is_owned(object) || unlabelled.contains(object.id()));
    wanted.kept.extend(ours.map(|object| object.id().clone()));
}

/// What the instances of an operator that sets no label render now, or have rendered before.
fn unlabelled_objects(outcome: &Outcome) -> BTreeSet<ObjectId> {
    let reconciliations = outcome.instances().iter().map(|instance| &instance.reconciliation);
    let ids = reconciliations.filter(|it| it.controller.profile().label.is_none()).flat_map(|it| {
        let rendered = it.objects.iter().map(|object| object.id().clone());
        rendered.chain(it.controller.reported_status(&it.instance).objects)
    });
    ids.collect()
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
        let label = controller.profile().label;
        fetches.insert(list(instance.api_version(), instance.kind()));
        // No Secret is fetched that is not an instance's own.
        let listed = kinds.iter().filter(|(_, kind)| label.is_some() || kind != "Secret");
        fetches.extend(listed.map(|(api_version, kind)| Fetch { label, ..list(api_version, kind) }));
    }
    // The instances of a definition may exist in the cluster alone.
    for Definition { object, controller, .. } in outcome.definitions().iter().map(AsRef::as_ref) {
        let profile = controller.profile();
        let names = if is_instance(&object.id().kind) { &[object.kind()] } else { profile.instance_kinds };
        let kinds = names.iter().map(|name| GroupKind::new(profile.group, name));
        let in_both_groups = kinds.flat_map(|kind| [profile.twin(&kind), Some(kind)]).flatten();
        fetches.extend(in_both_groups.map(|kind| list(&profile.api_version(&kind), &kind.kind.to_str())));
    }
    fetches
}
