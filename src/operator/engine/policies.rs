//! Putting the objects of an instance before the cluster's admission policies.

use std::cell::RefCell;
use std::sync::Arc;

use super::View;
use super::write::Sender;
use crate::cluster::admission::{StoredObjects, Verdict};
use crate::cluster::{GroupKind, Object, ObjectId, Request};
use crate::operator::{Query, Reconciliation};

/// What the policies say to the write of `object`, and what they read. `None` when none is about its kind.
pub(super) fn judge(object: &Object, reconciliation: &Reconciliation, cluster: &View) -> Option<(Verdict, Vec<Query>)> {
    let (server, sender) = (&cluster.environment.server, Sender::of(reconciliation));
    if !server.policies.apply_to(&object.id().kind, &server.kinds) {
        return None;
    }
    let existing = cluster.existing(sender, object);
    let sent = sender.stamped(object, existing.as_ref().map(|existing| &*existing.object));
    let request = match &existing {
        Some(existing) => existing.request(&sent, sender.method()),
        None => Request::create(&sent, sender.method()),
    };
    let lookup = Lookup { cluster, reconciliation, queries: RefCell::default() };
    Some((server.judge_by_policies(request, &lookup), lookup.queries.into_inner()))
}

/// The cluster with the instance's own objects in it. Were they read from the cluster, they would vanish in the round
/// after a refusal, and the instance would fail and pass by turns.
struct Lookup<'a> {
    cluster: &'a View,
    reconciliation: &'a Reconciliation,
    queries: RefCell<Vec<Query>>,
}

impl Lookup<'_> {
    fn own(&self, kind: &GroupKind, is_wanted: impl Fn(&ObjectId) -> bool) -> impl Iterator<Item = Arc<Object>> {
        let sender = Sender::of(self.reconciliation);
        let objects = self.reconciliation.objects.iter().rev();
        objects.filter(move |object| object.id().kind == *kind && is_wanted(object.id())).map(move |object| {
            let (_, stored) = self.cluster.send(sender, object, self.cluster.existing(sender, object).as_ref());
            Arc::new(stored)
        })
    }

    fn ask(&self, query: Query) -> Vec<Arc<Object>> {
        let found = self.cluster.answer(&query);
        self.queries.borrow_mut().push(query);
        found.objects.clone()
    }
}

impl StoredObjects for Lookup<'_> {
    fn get(&self, api_version: &str, id: &ObjectId) -> Option<Arc<Object>> {
        self.own(&id.kind, |own| own == id).next().or_else(|| self.ask(Query::of(id, api_version)).pop())
    }

    fn list(&self, api_version: &str, kind: &GroupKind, namespace: &str) -> Vec<Arc<Object>> {
        let mut own: Vec<_> = self.own(kind, |own| own.namespace == namespace).collect();
        let mut others = self.ask(Query::list(api_version, &kind.kind.to_str(), namespace));
        others.retain(|other| own.iter().all(|own| own.id() != other.id()));
        own.append(&mut others);
        own
    }
}
