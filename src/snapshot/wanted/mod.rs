//! What to ask the cluster for and what to save, given how far the instances have got and what has been seen.

mod grants;
mod instances;
mod policies;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::fetch::{Fetch, Purpose};
use crate::cluster::schema::is_built_in_group;
use crate::cluster::{GroupKind, Kinds, Object, ObjectId, Store};
use crate::operator::{Outcome, Query, is_definition, is_instance};
use crate::value::Value;

pub(super) struct Wanted<'a> {
    outcome: &'a Outcome,
    /// All that has been fetched, which may be more than is needed.
    seen: &'a Store,
    pub fetches: Vec<Fetch>,
    /// Those of the objects seen that belong in the snapshot.
    pub kept: BTreeSet<ObjectId>,
}

impl<'a> Wanted<'a> {
    /// The CRDs alone. One decides the scope of its kind, and with it how that is fetched.
    pub fn crds(outcome: &'a Outcome, seen: &'a Store) -> Self {
        let mut wanted = Self { outcome, seen, fetches: Vec::new(), kept: BTreeSet::new() };
        let query = |kind| {
            let name = outcome.kinds().qualified_plural(kind);
            Query::of(&GroupKind::crd().named("", &name), "apiextensions.k8s.io/v1")
        };
        wanted.save(&custom_kinds(outcome).iter().map(query).collect::<Vec<_>>(), Purpose::Schemas);
        wanted
    }

    pub fn all(outcome: &'a Outcome, seen: &'a Store) -> Self {
        let mut wanted = Self::crds(outcome, seen);
        instances::add(&mut wanted);
        grants::add(&mut wanted);
        policies::add(&mut wanted);
        let installed = outcome.installed().iter().filter(|object| !object.is("", "Secret"));
        let queries: Vec<_> = installed.map(|object| Query::of(object.id(), object.api_version())).collect();
        wanted.save(&queries, Purpose::Installed);
        wanted.fetches = Fetch::without_repeats(wanted.fetches);
        wanted
    }

    fn kinds(&self) -> &'a Kinds {
        self.outcome.kinds()
    }

    /// Fetches the objects that `queries` ask for, and keeps them.
    fn save<'q>(&mut self, queries: impl IntoIterator<Item = &'q Query>, purpose: Purpose) {
        let queries: FxHashSet<_> = queries.into_iter().collect();
        self.fetches.extend(Fetch::answering(queries.iter().copied(), self.kinds(), purpose));
        for query in queries {
            let is_there =
                |object: &&Arc<Object>| query.namespace.is_empty() || object.id().namespace == query.namespace;
            match query.id() {
                Some(id) => self.kept.extend(self.seen.get(&id).map(|_| id)),
                None => self.kept.extend(self.seen.list(&query.kind).filter(is_there).map(|it| it.id().clone())),
            }
        }
    }

    /// Fetches every object of a kind, and gives those seen so far to choose from.
    fn browse(&mut self, api_version: &str, kind: &str, purpose: Purpose) -> Vec<&'a Arc<Object>> {
        let kind = GroupKind::of(api_version, kind);
        self.fetches.push(Fetch::list(api_version, &kind, self.kinds(), purpose));
        self.seen.list(&kind).collect()
    }
}

/// The custom kinds that instances name or render. The operators' own are built in.
fn custom_kinds(outcome: &Outcome) -> BTreeSet<GroupKind> {
    let mut kinds = BTreeSet::new();
    let mut note = |value: &Value| {
        if let (Some(api_version), Some(kind)) = (value["apiVersion"].as_str(), value["kind"].as_str()) {
            kinds.insert(GroupKind::of(api_version, kind));
        }
    };
    for instance in outcome.instances() {
        instance.reconciliation.instance.spec().walk(&mut |_, value| note(value));
        instance.reconciliation.objects.iter().for_each(|object| note(object.value()));
    }
    kinds.retain(|kind| !(is_built_in_group(&kind.group) || is_instance(kind) || is_definition(kind)));
    kinds
}
