//! Putting the objects of an instance before the cluster's admission policies.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::View;
use super::write::Sender;
use crate::cluster::admission::{StoredObjects, Verdict};
use crate::cluster::{GroupKind, Object, ObjectId, Request, Store};
use crate::operator::{Query, Reconciliation};

/// The policies' view of one instance.
pub(super) struct PolicyCheck<'a> {
    cluster: &'a View,
    reconciliation: &'a Reconciliation,
    /// The instance's objects, which policies see in place of the cluster's. Read from the cluster, they would vanish
    /// in the round after a refusal, and the instance would fail and pass by turns.
    own: OnceLock<Store>,
    queries: Mutex<BTreeSet<Query>>,
}

impl<'a> PolicyCheck<'a> {
    pub fn new(reconciliation: &'a Reconciliation, cluster: &'a View) -> Self {
        Self { cluster, reconciliation, own: OnceLock::new(), queries: Mutex::default() }
    }

    /// `verdict`, and if that lets the write of `object` pass, what the policies say to it.
    pub fn judge(&self, object: &Object, verdict: Verdict) -> Verdict {
        let (server, sender) = (&self.cluster.environment.server, Sender::of(self.reconciliation));
        if verdict.is_refused() || !server.policies.apply_to(&object.id().kind, &server.kinds) {
            return verdict;
        }
        let existing = self.cluster.existing(sender, object);
        let sent = sender.stamped(object, existing.as_ref().map(|existing| &*existing.object));
        let request = match &existing {
            Some(existing) => existing.request(&sent, sender.method()),
            None => Request::create(&sent, sender.method()),
        };
        server.judge_by_policies(request, self).after(verdict)
    }

    /// What the policies have read from the cluster.
    pub fn into_queries(self) -> BTreeSet<Query> {
        self.queries.into_inner().unwrap_or_default()
    }

    fn own(&self) -> &Store {
        self.own.get_or_init(|| self.reconciliation.objects.iter().cloned().collect())
    }

    fn stored(&self, object: &Object) -> Arc<Object> {
        let sender = Sender::of(self.reconciliation);
        let (_, stored) = self.cluster.send(sender, object, self.cluster.existing(sender, object).as_ref());
        Arc::new(stored)
    }

    fn ask(&self, query: Query) -> Vec<Arc<Object>> {
        let found = self.cluster.answer(&query);
        self.queries.lock().unwrap_or_else(PoisonError::into_inner).insert(query);
        found.objects.clone()
    }
}

impl StoredObjects for PolicyCheck<'_> {
    fn get(&self, api_version: &str, id: &ObjectId) -> Option<Arc<Object>> {
        match self.own().get(id) {
            Some(own) => Some(self.stored(own)),
            None => self.ask(Query::of(id, api_version)).pop(),
        }
    }

    fn list(&self, api_version: &str, kind: &GroupKind, namespace: &str) -> Vec<Arc<Object>> {
        let mut found = self.ask(Query::list(api_version, &kind.kind.to_str(), namespace));
        found.retain(|object| self.own().get(object.id()).is_none());
        let own = self.own().list(kind).filter(|own| own.namespace() == namespace);
        found.extend(own.map(|own| self.stored(own)));
        found
    }
}
