//! What a ServiceAccount may do, by the Roles and bindings that can be seen.

mod escalation;
mod permission;
mod roles;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

pub use escalation::Handout;
pub use permission::Permission;
pub use roles::role_of;

use super::{Object, ObjectId};
use crate::value::{Str, Value};
use permission::PolicyRule;
use roles::{Roles, Rules};

pub const GROUP: &str = "rbac.authorization.k8s.io";

/// Ordered from worst to best: the best of several grants is their `max`, and the worst of several needs their `min`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    No,
    /// Not by what can be seen, but a role that cannot be seen applies.
    Unknown,
    Yes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServiceAccount {
    pub namespace: Str,
    pub name: Str,
}

impl ServiceAccount {
    pub fn new(namespace: &str, name: &str) -> Self {
        Self { namespace: namespace.into(), name: name.into() }
    }

    /// How an item of `subjects` includes this account, if it does. `home` is the namespace of its binding.
    fn membership(&self, subject: &Value, home: &Str) -> Option<Membership> {
        let name = subject["name"].as_string()?;
        let namespace = subject["namespace"].as_string().filter(|namespace| !namespace.is_empty()).unwrap_or(home);
        let own_group = || format!("system:serviceaccounts:{}", self.namespace);
        let user = || format!("system:serviceaccount:{}:{}", self.namespace, self.name);
        match subject["kind"].as_str()? {
            "ServiceAccount" if *name == self.name && *namespace == self.namespace => Some(Membership::ByName),
            "User" if *name == user().as_str() => Some(Membership::ByName),
            "Group" if *name == "system:serviceaccounts" || *name == "system:authenticated" => {
                Some(Membership::ByGroup)
            }
            "Group" if *name == own_group().as_str() => Some(Membership::ByGroup),
            _ => None,
        }
    }
}

/// `namespace/name`.
impl fmt::Display for ServiceAccount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.namespace, self.name)
    }
}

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

/// Rules, and where they hold.
#[derive(Debug)]
struct Grant {
    /// `None` for the whole cluster.
    namespace: Option<Str>,
    rules: Arc<Rules>,
}

/// Everything that one account is granted.
#[derive(Debug)]
pub struct Grants {
    account: ServiceAccount,
    roles: Roles,
    bindings: Vec<Binding>,
    grants: Vec<Grant>,
}

impl Grants {
    /// Other kinds among `objects` are passed over. Of two objects with one identity, the later counts.
    pub fn of<'a>(account: &ServiceAccount, objects: impl IntoIterator<Item = &'a Arc<Object>>) -> Self {
        let store: super::Store =
            objects.into_iter().filter(|object| object.id().kind.group == GROUP).cloned().collect();
        let bindings: Vec<Binding> = store.iter().filter_map(|object| Binding::including(account, object)).collect();
        let roles = Roles::new(store);
        let grant = |binding: &Binding| Grant {
            namespace: scope(&binding.object).map(Str::from),
            rules: roles.rules(&binding.role),
        };
        Self { account: account.clone(), grants: bindings.iter().map(grant).collect(), roles, bindings }
    }

    /// Adds what template-operator-v2's own chart grants its account, which a snapshot rarely holds.
    #[must_use]
    pub fn with_operator_chart(mut self) -> Self {
        let everywhere = [
            PolicyRule::new("templates.v2.stakater.com", &["templates", "templateinstances"], &["*"]),
            PolicyRule::new("", &["namespaces"], &["get", "list", "watch"]),
        ];
        let at_home = [
            PolicyRule::new("", &["configmaps"], &["get", "list", "watch", "create", "update", "patch", "delete"]),
            PolicyRule::new(
                "coordination.k8s.io",
                &["leases"],
                &["get", "list", "watch", "create", "update", "patch", "delete"],
            ),
            PolicyRule::new("", &["events"], &["create", "patch"]),
        ];
        self.grants.push(Grant { namespace: None, rules: Rules::seen(everywhere.into()) });
        self.grants.push(Grant { namespace: Some(self.account.namespace.clone()), rules: Rules::seen(at_home.into()) });
        self
    }

    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// Whether it may do that in one namespace or, for `None`, in all of them.
    pub fn holds(&self, permission: &Permission, namespace: Option<&str>) -> Answer {
        self.applying(namespace).map(|grant| grant.rules.answer(permission)).max().unwrap_or(Answer::No)
    }

    /// The roles that are the reason for an [`Answer::Unknown`] there.
    pub fn unseen_roles(&self, namespace: Option<&str>) -> Vec<&ObjectId> {
        let mut roles: Vec<_> = self.applying(namespace).filter_map(|grant| grant.rules.unseen.as_ref()).collect();
        roles.sort();
        roles.dedup();
        roles
    }

    fn applying(&self, namespace: Option<&str>) -> impl Iterator<Item = &Grant> {
        self.grants.iter().filter(move |grant| grant.namespace.as_ref().is_none_or(|own| own.as_str() == namespace))
    }
}

impl Binding {
    fn including(account: &ServiceAccount, object: &Arc<Object>) -> Option<Self> {
        let subjects = object.value()["subjects"].items().iter();
        let membership = subjects.filter_map(|subject| account.membership(subject, &object.id().namespace)).max()?;
        Some(Self { object: Arc::clone(object), membership, role: role_of(object)? })
    }
}

/// The namespace in which a role or a binding counts.
fn scope(object: &Object) -> Option<&str> {
    (!object.kind().starts_with("Cluster")).then(|| object.namespace())
}
