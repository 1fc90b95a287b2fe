//! What to ask the cluster for, given how far the instances have got.

use std::collections::{BTreeMap, BTreeSet};

use super::Fetch;
use crate::cluster::schema::is_built_in_group;
use crate::cluster::{GroupKind, Kinds};
use crate::operator::{Definition, Outcome, Query, controller_of, is_definition, is_instance};
use crate::value::{Str, Value};

/// Past this many namespaces, one LIST of them all is quicker than a run of kubectl for each.
const MAX_NAMESPACES: usize = 20;

/// So many names fit on any command line.
const NAMES_AT_ONCE: usize = 100;

pub(super) fn queries(outcome: &Outcome) -> impl Iterator<Item = &Query> {
    let reads = outcome.instances().iter().flat_map(|instance| &instance.reconciliation.reads);
    reads.map(|read| &read.query)
}

/// The custom kinds that instances name or render, each with an `apiVersion`. The operators' own are built in.
pub(super) fn custom_kinds(outcome: &Outcome) -> BTreeMap<GroupKind, Str> {
    let mut kinds = BTreeMap::new();
    let mut note = |value: &Value| {
        if let (Some(api_version), Some(kind)) = (value["apiVersion"].as_str(), value["kind"].as_str()) {
            kinds.entry(GroupKind::of(api_version, kind)).or_insert_with(|| api_version.into());
        }
    };
    for instance in outcome.instances() {
        instance.reconciliation.instance.spec().walk(&mut |_, value| note(value));
        instance.reconciliation.objects.iter().for_each(|object| note(object.value()));
    }
    kinds.retain(|kind, _| !(is_built_in_group(&kind.group) || is_instance(kind) || is_definition(kind)));
    kinds
}

pub(super) fn crds(names: impl Iterator<Item = String>, kinds: &Kinds) -> Vec<Fetch> {
    let all = Fetch::list("apiextensions.k8s.io/v1", &GroupKind::crd(), kinds);
    by_name(&all, &names.map(Str::from).collect())
}

/// What the instances read, and where their own objects may be.
pub(super) fn objects(outcome: &Outcome) -> Vec<Fetch> {
    let mut fetches = reads(outcome);
    fetches.extend(holdings(outcome));
    let wholes: BTreeSet<_> =
        fetches.iter().filter(|fetch| fetch.is_whole()).map(|fetch| fetch.resource.clone()).collect();
    let mut seen = BTreeSet::new();
    fetches.retain(|fetch| {
        (fetch.is_whole() || !wholes.contains(&fetch.resource))
            && seen.insert(Fetch { is_expected: false, ..fetch.clone() })
    });
    fetches
}

/// Of one kind: by namespace, the names that are read there, or `None` for all of them.
type Selection<'a> = BTreeMap<&'a Str, Option<BTreeSet<Str>>>;

fn reads(outcome: &Outcome) -> Vec<Fetch> {
    let mut by_kind: BTreeMap<_, (bool, Selection)> = BTreeMap::new();
    for read in outcome.instances().iter().flat_map(|instance| &instance.reconciliation.reads) {
        let Query { kind, api_version, namespace, name } = &read.query;
        let (is_expected, selection) = by_kind.entry((kind, api_version)).or_default();
        *is_expected |= read.at.is_some();
        match (selection.entry(namespace).or_insert_with(|| Some(BTreeSet::new())), name) {
            (Some(names), Some(name)) => drop(names.insert(name.clone())),
            (names, _) => *names = None,
        }
    }
    let fetches = by_kind.into_iter().flat_map(|((kind, api_version), (is_expected, selection))| {
        let all = Fetch { is_expected, ..Fetch::list(&api_version.to_str(), kind, outcome.kinds()) };
        // No Secret is fetched that is not read.
        if selection.len() > MAX_NAMESPACES && !kind.is("", "Secret") {
            return vec![all];
        }
        let in_namespace = |(namespace, names): (&Str, Option<_>)| {
            let there = Fetch { namespace: namespace.to_string(), ..all.clone() };
            names.map_or_else(|| vec![there.clone()], |names| by_name(&there, &names))
        };
        selection.into_iter().flat_map(in_namespace).collect()
    });
    fetches.collect()
}

fn by_name(list: &Fetch, names: &BTreeSet<Str>) -> Vec<Fetch> {
    let names: Vec<_> = names.iter().filter(|name| !name.is_empty()).map(Str::to_string).collect();
    names.chunks(NAMES_AT_ONCE).map(|names| Fetch { names: names.to_vec(), ..list.clone() }).collect()
}

/// Every instance, and the marked objects of each kind that ours render now or have rendered before.
fn holdings(outcome: &Outcome) -> BTreeSet<Fetch> {
    let list =
        |api_version: &str, kind: &str| Fetch::list(api_version, &GroupKind::of(api_version, kind), outcome.kinds());
    let mut fetches = BTreeSet::new();
    let reconciled = outcome
        .instances()
        .iter()
        .map(|instance| (&instance.reconciliation.instance, &instance.reconciliation.objects[..]));
    let stored = outcome
        .inputs()
        .snapshot
        .iter()
        .filter(|object| is_instance(&object.id().kind))
        .map(|object| (object, &[][..]));
    for (instance, objects) in reconciled.chain(stored) {
        let Some(controller) = controller_of(instance) else { continue };
        let rendered = objects.iter().map(|object| (object.api_version().to_owned(), object.kind().to_owned()));
        let kinds: BTreeSet<_> = rendered.chain(controller.reported_status(instance).tracked_kinds).collect();
        fetches.insert(list(instance.api_version(), instance.kind()));
        fetches.extend(
            kinds.iter().map(|(api_version, kind)| Fetch {
                label: Some(controller.profile().label),
                ..list(api_version, kind)
            }),
        );
    }
    // The instances of a definition may exist in the cluster alone.
    for Definition { object, controller, .. } in outcome.definitions().iter().map(AsRef::as_ref) {
        let kinds = if is_instance(&object.id().kind) { &[object.kind()] } else { controller.profile().instance_kinds };
        fetches.extend(kinds.iter().map(|kind| list(object.api_version(), kind)));
    }
    fetches
}
