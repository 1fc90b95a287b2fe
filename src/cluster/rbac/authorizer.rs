//! The roles and bindings of a cluster, indexed by subject.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::account::Subject;
use super::roles::Roles;
use super::{Binding, GROUP, Grants, Membership, ServiceAccount, role_of};
use crate::cluster::{Object, ObjectId, Store};

pub struct Authorizer {
    roles: Arc<Roles>,
    bindings: FxHashMap<Subject, Vec<Arc<Object>>>,
}

impl Authorizer {
    /// Other kinds among `objects` are passed over, and of two with one identity the later counts.
    ///
    /// A role that is not among them may grant anything, unless it is one of `earlier_roles` and so was deleted.
    pub fn new<'a>(objects: impl IntoIterator<Item = &'a Arc<Object>>, earlier_roles: &[ObjectId]) -> Self {
        let store: Store = objects.into_iter().filter(|object| object.id().kind.group == GROUP).cloned().collect();
        let mut bindings = FxHashMap::<_, Vec<_>>::default();
        for binding in store.iter() {
            let subjects = binding.value()["subjects"].items().iter();
            for subject in subjects.filter_map(|subject| Subject::parse(subject, binding.namespace())) {
                bindings.entry(subject).or_default().push(Arc::clone(binding));
            }
        }
        Self { roles: Arc::new(Roles::new(store, earlier_roles)), bindings }
    }

    /// For the `earlier_roles` of the next state of the cluster.
    pub fn role_ids(&self) -> Vec<ObjectId> {
        self.roles.ids()
    }

    pub fn grants(&self, account: &ServiceAccount) -> Grants {
        let neighbours = ServiceAccount { name: "".into(), ..account.clone() };
        let subjects = [
            (Subject::Accounts(account.clone()), Membership::ByName),
            (Subject::Accounts(neighbours), Membership::ByGroup),
            (Subject::Everyone, Membership::ByGroup),
        ];
        let mut bindings = Vec::new();
        for (subject, membership) in subjects {
            let binding =
                |object: &Arc<Object>| Some(Binding { object: Arc::clone(object), membership, role: role_of(object)? });
            bindings.extend(self.bindings.get(&subject).into_iter().flatten().filter_map(binding));
        }
        bindings.sort_by(|a, b| a.object.id().cmp(b.object.id()));
        bindings.dedup_by(|a, b| Arc::ptr_eq(&a.object, &b.object));
        Grants::new(account.clone(), Arc::clone(&self.roles), bindings)
    }
}

impl Grants {
    /// What `objects` grant one account.
    pub fn of<'a>(account: &ServiceAccount, objects: impl IntoIterator<Item = &'a Arc<Object>>) -> Self {
        Authorizer::new(objects, &[]).grants(account)
    }
}
