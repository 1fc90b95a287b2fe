//! Writing one rendered object over what the cluster has in its place.

use std::sync::Arc;

use super::View;
use super::server_fields::with_server_fields;
use crate::cluster::admission::Problem;
use crate::cluster::{Method, Object, Prior, Request, Server, served};
use crate::compare::{Edit, IgnoredPath, fields};
use crate::operator::{Controller, OwnedObjects, Reconciliation, SyncMode, controller_of};
use crate::path;
use crate::value::{FieldPath, Step, Value};

/// An object that is new, or that may differ from what was there.
pub struct Write {
    /// As it is rendered or installed.
    pub object: Arc<Object>,
    /// The instance that renders it. `None` for what the input installs.
    pub instance: Option<Arc<Object>>,
    /// `None` for an object that was nobody's before.
    pub update: Option<Update>,
    pub refusal: Option<Refusal>,
}

/// An object as the server stores it before and after a write, less all that changes with every write.
pub struct Update {
    pub before: Value,
    pub after: Value,
    /// The fields that are no longer sent, and stay all the same.
    pub left_behind: Vec<FieldPath>,
    /// Whether the operator leaves the object alone, since its sync policy ignores all that differs.
    pub is_skipped: bool,
    /// Whether the operator never updates this object.
    pub is_exempt: bool,
    /// Whether nothing says which fields the sender owns, so that one which it no longer sends seems to stay.
    pub lacks_ownership: bool,
}

/// Why the API server does not make a write or a deletion.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub message: String,
    /// The first field at fault, if the object is at fault.
    pub problem: Option<Problem>,
}

/// The instance on whose behalf an operator writes.
#[derive(Clone, Copy)]
pub(super) struct Sender<'a> {
    pub instance: &'a Object,
    pub controller: &'static dyn Controller,
}

impl<'a> Sender<'a> {
    pub fn of(reconciliation: &'a Reconciliation) -> Self {
        Self { instance: &reconciliation.instance, controller: reconciliation.controller }
    }

    pub fn of_owned(owned: &'a OwnedObjects) -> Self {
        Self { instance: &owned.instance, controller: owned.controller }
    }

    pub fn method(self) -> Method {
        self.controller.profile().method
    }

    pub fn stamped(self, object: &Object, existing: Option<&Object>) -> Object {
        object.with_value(self.controller.stamp(self.instance, object.value(), existing))
    }
}

/// The object that a write finds in its place.
pub(super) struct Existing {
    pub object: Arc<Object>,
    /// What the sender sent last, where that is known.
    pub last_sent: Option<Value>,
}

impl Existing {
    pub fn in_snapshot(object: &Arc<Object>) -> Self {
        // Nobody else writes to the spec of a child, and a parameter left over from the snapshot would change its render.
        let is_child = controller_of(object).is_some() && object.metadata()["managedFields"].is_nil();
        let last_sent = is_child.then(|| body_of(object));
        Self { object: Arc::clone(object), last_sent }
    }

    pub fn request<'a>(&'a self, sent: &'a Object, method: Method) -> Request<'a> {
        let prior = Prior { object: &self.object, last_applied: self.last_sent.as_ref() };
        Request { object: sent, method, prior: Some(prior) }
    }

    /// A snapshot shows the version that was asked for, not the one that was written, so that alone is no change.
    pub fn in_version_of(&self, stored: &Object, server: &Server) -> Object {
        let was_sent =
            self.last_sent.as_ref().is_some_and(|sent| sent["apiVersion"] == self.object.value()["apiVersion"]);
        let converted = if was_sent { None } else { server.converted(&self.object, stored.api_version()) };
        converted.unwrap_or_else(|| Object::clone(&self.object))
    }

    pub fn lacks_ownership(&self, method: Method) -> bool {
        method != Method::Put && self.last_sent.is_none() && self.object.metadata()["managedFields"].is_nil()
    }
}

/// An object less its metadata and status. For most kinds that is its `spec`.
pub(super) fn body_of(object: &Object) -> Value {
    object.value().without_at(&path!["metadata"]).without_at(&path!["status"])
}

impl View {
    /// What the cluster had in the place of `object` before the change.
    pub(super) fn existing(&self, sender: Sender, object: &Object) -> Option<Existing> {
        match self.prior.object(sender.instance.id(), object.id()) {
            Some((owner, earlier)) => Some(self.owned_before(owner, earlier, sender)),
            None => self.base.get(object.id()).map(Existing::in_snapshot),
        }
    }

    /// An object that `owner` had before the change, as the server stored it, and as `sender` finds it.
    pub(super) fn owned_before(&self, owner: &OwnedObjects, earlier: &Arc<Object>, sender: Sender) -> Existing {
        if self.prior.is_live {
            return Existing::in_snapshot(earlier);
        }
        let in_snapshot = self.base.get(earlier.id()).map(Existing::in_snapshot);
        let (_, stored) = self.send(Sender::of_owned(owner), earlier, in_snapshot.as_ref());
        // With the sender's marks, since it does not remove those of another operator.
        Existing { object: Arc::new(stored), last_sent: Some(sender.stamped(earlier, None).value().clone()) }
    }

    /// `object` as it is sent, and as it is then stored.
    pub(super) fn send(&self, sender: Sender, object: &Object, existing: Option<&Existing>) -> (Object, Object) {
        let sent = sender.stamped(object, existing.map(|existing| &*existing.object));
        let request = match existing {
            Some(existing) => existing.request(&sent, sender.method()),
            None => Request::create(&sent, sender.method()),
        };
        let stored = object.with_value(self.environment.server.stored(request));
        (sent, stored)
    }

    /// An object of `owned` as a reader finds it.
    pub(in crate::operator) fn stored(&self, owned: &OwnedObjects, object: &Object) -> Object {
        let sender = Sender::of_owned(owned);
        let in_snapshot = self.base.get(object.id());
        let existing = if self.prior.has_sent(sender.instance.id(), object) {
            in_snapshot.map(Existing::in_snapshot)
        } else {
            self.existing(sender, object)
        };
        let (_, stored) = self.send(sender, object, existing.as_ref());
        with_server_fields(&stored, in_snapshot, &self.environment.options)
    }

    pub(super) fn update(&self, reconciliation: &Reconciliation, object: &Object, existing: &Existing) -> Update {
        let sender = Sender::of(reconciliation);
        let (_, stored) = self.send(sender, object, Some(existing));
        let earlier = existing.in_version_of(&stored, &self.environment.server);
        // Both sides get the same marks, which are no part of the change.
        let before = self.environment.server.comparable(&sender.stamped(&earlier, None));
        let after = self.environment.server.comparable(&sender.stamped(&stored, None));
        let left_behind = match &existing.last_sent {
            Some(last_sent) => self.left_behind(last_sent, &sender.stamped(object, None), &after),
            None => Vec::new(),
        };
        let is_skipped = is_all_ignored(reconciliation, &before, &after);
        let is_exempt = sender.controller.profile().syncs_by_instance
            && reconciliation.spec().sync.as_ref().is_some_and(|sync| (sync.exempts)(&existing.object));
        Update {
            before,
            after,
            left_behind,
            is_skipped,
            is_exempt,
            lacks_ownership: existing.lacks_ownership(sender.method()),
        }
    }

    /// The fields that were sent last, are not sent now, and that `after` has for another reason than a default.
    fn left_behind(&self, last_sent: &Value, sent: &Object, after: &Value) -> Vec<FieldPath> {
        let changes = fields(&served(last_sent), &served(sent.value()));
        let dropped =
            changes.iter().filter(|change| matches!(change.edit, Edit::Removed(_))).map(|change| change.path());
        // An index in what is sent need not be the item's index in what is stored.
        let is_by_key = |path: &FieldPath| path.iter().all(|step| matches!(step, Step::Key(_)));
        let mut staying: Vec<_> = dropped.filter(|path| is_by_key(path) && after.at(path).is_some()).collect();
        if !staying.is_empty() {
            let as_new = self.environment.server.comparable(sent);
            staying.retain(|path| as_new.at(path).is_none());
        }
        staying
    }
}

fn is_all_ignored(reconciliation: &Reconciliation, before: &Value, after: &Value) -> bool {
    let sync = reconciliation.definition.as_ref().and_then(|definition| definition.spec.sync.as_ref());
    let Some(sync) = sync.filter(|sync| sync.mode != SyncMode::Off && !sync.ignored.is_empty()) else { return false };
    let ignored: Vec<_> = sync.ignored.iter().filter_map(|path| IgnoredPath::parse(path.as_str()?).ok()).collect();
    let changes = fields(before, after);
    !changes.is_empty() && changes.iter().all(|change| ignored.iter().any(|path| path.covers(&change.route)))
}
