//! Everything that one account is granted.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::roles::{Roles, Rules};
use super::{Answer, Permission, PolicyRule, ServiceAccount};
use crate::cluster::{Object, ObjectId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Membership {
    /// As a member of a group that all or many accounts are in.
    ByGroup,
    /// As a ServiceAccount, or as the User that stands for it.
    ByName,
}

/// A RoleBinding or ClusterRoleBinding that includes the account.
#[derive(Clone, Debug)]
pub struct Binding {
    pub object: Arc<Object>,
    pub membership: Membership,
    /// The Role or ClusterRole that it refers to, which need not exist.
    pub role: ObjectId,
}

pub struct Grants {
    account: ServiceAccount,
    pub(super) roles: Arc<Roles>,
    bindings: Vec<Binding>,
    /// By the namespace in which they hold, which is empty for the whole cluster.
    rules: BTreeMap<String, Vec<Arc<Rules>>>,
}

impl Grants {
    pub(super) fn new(account: ServiceAccount, roles: Arc<Roles>, bindings: Vec<Binding>) -> Self {
        let mut rules = BTreeMap::<_, Vec<_>>::new();
        for binding in &bindings {
            let namespace = scope(&binding.object).unwrap_or_default();
            rules.entry(namespace.to_owned()).or_default().push(roles.rules(&binding.role));
        }
        Self { account, roles, bindings, rules }
    }

    /// Adds rules that no object in sight gives, for one namespace or, with `None`, for all.
    #[must_use]
    pub fn with_rules(mut self, namespace: Option<&str>, rules: Vec<PolicyRule>) -> Self {
        self.rules.entry(namespace.unwrap_or_default().to_owned()).or_default().push(Rules::seen(rules));
        self
    }

    pub const fn account(&self) -> &ServiceAccount {
        &self.account
    }

    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// Whether it may do that in one namespace or, for `None`, in all of them.
    pub fn holds(&self, permission: &Permission, namespace: Option<&str>) -> Answer {
        self.applying(namespace).map(|rules| rules.answer(permission)).max().unwrap_or(Answer::No)
    }

    /// A binding through which it [holds](Self::holds) a permission.
    pub fn granting(&self, permission: &Permission, namespace: Option<&str>) -> Option<&Binding> {
        self.bindings.iter().find(|binding| {
            scope(&binding.object).is_none_or(|own| Some(own) == namespace)
                && self.roles.rules(&binding.role).answer(permission) == Answer::Yes
        })
    }

    /// The roles that are the reason for an [`Answer::Unknown`] there.
    pub fn unseen_roles(&self, namespace: Option<&str>) -> Vec<&ObjectId> {
        let mut roles: Vec<_> = self.applying(namespace).filter_map(|rules| rules.unseen.as_ref()).collect();
        roles.sort();
        roles.dedup();
        roles
    }

    /// Whether it has the rules of every role that `other` has, where that has them.
    pub(super) fn includes(&self, other: &Self) -> bool {
        other.rules.iter().all(|(namespace, theirs)| {
            theirs.iter().all(|rules| self.applying(Some(namespace)).any(|own| own == rules))
        })
    }

    fn applying<'a>(&'a self, namespace: Option<&str>) -> impl Iterator<Item = &'a Arc<Rules>> + use<'a> {
        let local = namespace.and_then(|namespace| self.rules.get(namespace));
        self.rules.get("").into_iter().chain(local).flatten()
    }
}

/// Two are equal when they allow the same, through whichever bindings.
impl PartialEq for Grants {
    fn eq(&self, other: &Self) -> bool {
        self.account == other.account && self.rules == other.rules
    }
}

/// The namespace in which a role or a binding counts.
pub(super) fn scope(object: &Object) -> Option<&str> {
    (!object.kind().starts_with("Cluster")).then(|| object.namespace())
}
