//! The permissions that an operator needs, and those that a change takes away.
//!
//! A snapshot rarely shows every grant, so a permission that is merely not in sight fails nothing. One that was seen
//! before the change, and is gone after it, does.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::tree::Tree;
use crate::cluster::rbac::{self, Authorizer, Denial, Grants, Permission, Revocation, ServiceAccount};
use crate::cluster::{GroupKind, Kinds, Object, ObjectId, Store};
use crate::operator::controllers::with_own_grants;
use crate::operator::{Controller, Disposal, Failure, Query, Reconciliation};
use crate::value::Str;

/// Verbs that an account needs on a kind.
#[derive(Clone, Copy)]
pub struct Need<'a> {
    pub kind: &'a GroupKind,
    pub verbs: &'static [&'static str],
    /// `None` for the whole cluster.
    pub namespace: Option<&'a str>,
    /// The one object that the verbs are used on, if there is one.
    pub name: Option<&'a Str>,
}

impl<'a> Need<'a> {
    /// What reading a parameter takes, and then watching it.
    pub fn to_read(query: &'a Query) -> [Self; 2] {
        let get = Self::on(&query.kind, &query.namespace, query.name.as_ref(), &["get"]);
        [Self { verbs: &["list", "watch"], name: None, ..get }, get]
    }

    /// What applying an object takes, and then watching it.
    pub fn to_write(id: &'a ObjectId) -> [Self; 2] {
        let apply = Self::on(&id.kind, &id.namespace, Some(&id.name), &["patch", "create", "get"]);
        [apply, Self { verbs: &["list", "watch"], name: None, ..apply }]
    }

    /// What deleting or releasing an object takes. The operator finds it by a list of the whole cluster.
    pub fn to_remove(id: &'a ObjectId, disposal: Disposal) -> [Self; 2] {
        let verbs: &[&str] = match disposal {
            Disposal::Delete => &["delete", "update", "patch"],
            Disposal::Orphan => &["update", "patch"],
        };
        let remove = Self::on(&id.kind, &id.namespace, Some(&id.name), verbs);
        [remove, Self { verbs: &["list"], namespace: None, name: None, ..remove }]
    }

    fn on(kind: &'a GroupKind, namespace: &'a Str, name: Option<&'a Str>, verbs: &'static [&'static str]) -> Self {
        Self { kind, verbs, namespace: namespace.as_str().filter(|namespace| !namespace.is_empty()), name }
    }

    pub fn permissions(self, kinds: &Kinds) -> impl Iterator<Item = Permission> {
        let resource = kinds.plural(self.kind);
        self.verbs.iter().map(move |&verb| Permission::Resource {
            verb: verb.into(),
            group: self.kind.group.clone(),
            resource: resource.clone(),
            name: self.name.cloned(),
        })
    }

    /// The first of `needs` that is taken away.
    pub(super) fn denied(needs: [Self; 2], lost: &Revocation, kinds: &Kinds) -> Option<Denial> {
        needs.into_iter().find_map(|need| need.permissions(kinds).find_map(|it| lost.denial(it, need.namespace)))
    }
}

/// The roles and bindings in a cluster, rendered ones included.
pub(super) fn rbac_objects<'a>(base: &'a Store, tree: &'a Tree) -> impl Iterator<Item = &'a Arc<Object>> {
    let is_rbac = |kind: &GroupKind| kind.group == rbac::GROUP;
    let stored = base.kinds().filter(move |kind| is_rbac(kind)).flat_map(|kind| base.list(kind));
    stored.chain(tree.owned_of(is_rbac))
}

/// What the accounts that matter were granted before a change.
#[derive(Clone, Default)]
pub(super) struct EarlierGrants {
    operator: Option<ServiceAccount>,
    /// For each account, its grants at each earlier step that a later one narrowed, and at the last.
    by_account: FxHashMap<ServiceAccount, Vec<Arc<Grants>>>,
    roles: Vec<ObjectId>,
}

impl EarlierGrants {
    /// `readers` are the accounts that instances name. `lost` is what earlier changes took away.
    pub fn new<'a>(
        operator: Option<ServiceAccount>,
        readers: impl Iterator<Item = ServiceAccount>,
        objects: impl Iterator<Item = &'a Arc<Object>>,
        lost: &Revocations,
    ) -> Self {
        let mut earlier = Self { operator: lost.operator.clone().or(operator), ..Self::default() };
        let accounts = readers.chain(earlier.operator.clone()).chain(lost.by_account.keys().cloned());
        let accounts: rustc_hash::FxHashSet<_> = accounts.collect();
        if accounts.is_empty() {
            return earlier;
        }
        let authorizer = Authorizer::new(objects, &lost.roles);
        for account in accounts {
            let mut grants = lost.by_account.get(&account).map(|lost| lost.before.clone()).unwrap_or_default();
            grants.push(earlier.grants(&authorizer, &account).into());
            earlier.by_account.insert(account, grants);
        }
        earlier.roles = authorizer.role_ids();
        earlier
    }

    fn grants(&self, authorizer: &Authorizer, account: &ServiceAccount) -> Grants {
        let grants = authorizer.grants(account);
        if self.operator.as_ref() == Some(account) { with_own_grants(grants) } else { grants }
    }

    /// What is taken away in a cluster that has these roles and bindings.
    pub fn revoked_by<'a>(&self, objects: impl Iterator<Item = &'a Arc<Object>>) -> Revocations {
        if self.by_account.is_empty() {
            return Revocations::default();
        }
        let authorizer = Authorizer::new(objects, &self.roles);
        let revocation = |(account, before): (&ServiceAccount, &Vec<_>)| {
            Some((account.clone(), Revocation::between(before, self.grants(&authorizer, account))?))
        };
        let by_account: FxHashMap<_, _> = self.by_account.iter().filter_map(revocation).collect();
        if by_account.is_empty() {
            return Revocations::default();
        }
        Revocations { operator: self.operator.clone(), by_account, roles: self.roles.clone() }
    }
}

/// What a change takes away from each account. Usually nothing.
#[derive(Default, PartialEq)]
pub(in crate::operator) struct Revocations {
    operator: Option<ServiceAccount>,
    by_account: FxHashMap<ServiceAccount, Revocation>,
    /// The roles that have been seen, so that one which is gone is known to grant nothing.
    roles: Vec<ObjectId>,
}

impl Revocations {
    pub(super) fn is_empty(&self) -> bool {
        self.by_account.is_empty()
    }

    pub(super) fn of_operator(&self, controller: &dyn Controller) -> Option<&Revocation> {
        controller.profile().account.as_ref()?;
        self.by_account.get(self.operator.as_ref()?)
    }

    /// Those of the account that reads an instance's parameters.
    pub(super) fn of_reader(&self, reconciliation: &Reconciliation) -> Option<&Revocation> {
        if self.is_empty() {
            return None;
        }
        match &reconciliation.spec().service_account {
            Some((account, _)) => self.by_account.get(account),
            None => self.of_operator(reconciliation.controller),
        }
    }

    pub(super) fn check_impersonation(&self, reconciliation: &Reconciliation) -> Result<(), Failure> {
        let denial = self.of_operator(reconciliation.controller).and_then(|lost| {
            let (account, _) = reconciliation.spec().service_account.as_ref()?;
            lost.denial(account.impersonation(), account.namespace.as_str())
        });
        denial.map_or(Ok(()), |denial| Err(Failure::Forbidden { object: None, denial: denial.into() }))
    }

    pub(super) fn check_writes(&self, reconciliation: &Reconciliation) -> Result<(), Failure> {
        let Some(lost) = self.of_operator(reconciliation.controller) else { return Ok(()) };
        let kinds = &reconciliation.environment.server.kinds;
        for object in reconciliation.objects.iter() {
            let denial = Need::denied(Need::to_write(object.id()), lost, kinds).or_else(|| lost.escalation(object));
            if let Some(denial) = denial {
                return Err(Failure::Forbidden { object: Some(Arc::clone(object)), denial: denial.into() });
            }
        }
        Ok(())
    }
}
