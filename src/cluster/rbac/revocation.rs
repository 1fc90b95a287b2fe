//! Permissions that an account was seen to hold, and is now seen to lack.

use std::fmt;
use std::sync::Arc;

use super::grants::scope;
use super::{Answer, Binding, Grants, Permission, ServiceAccount};
use crate::cluster::Object;

/// The grants of one account before and after a change that narrows them.
#[derive(PartialEq)]
pub struct Revocation {
    /// At each earlier time that is known.
    pub before: Vec<Arc<Grants>>,
    now: Grants,
}

/// A request that the API server answers with 403.
#[derive(Clone, Debug)]
pub struct Denial {
    pub account: ServiceAccount,
    pub permission: Permission,
    /// `None` at the cluster scope.
    pub namespace: Option<String>,
    /// Whether the account only hands the permission out, in a role or a binding that it writes.
    pub is_escalation: bool,
    /// The binding that granted it before.
    pub granted_by: Option<Binding>,
}

impl Revocation {
    /// `None` where it is plain that nothing is lost.
    pub fn between(before: &[Arc<Grants>], now: Grants) -> Option<Self> {
        let before: Vec<_> = before.iter().filter(|before| !now.includes(before)).cloned().collect();
        (!before.is_empty()).then_some(Self { before, now })
    }

    pub fn denial(&self, permission: Permission, namespace: Option<&str>) -> Option<Denial> {
        if self.now.holds(&permission, namespace) != Answer::No {
            return None;
        }
        let before = self.before.iter().rfind(|before| before.holds(&permission, namespace) == Answer::Yes)?;
        Some(Denial {
            account: self.now.account().clone(),
            granted_by: before.granting(&permission, namespace).cloned(),
            permission,
            namespace: namespace.map(str::to_owned),
            is_escalation: false,
        })
    }

    /// Why the account may no longer write a role or a binding.
    pub fn escalation(&self, object: &Object) -> Option<Denial> {
        let handout = self.now.hands_out(object).filter(|handout| handout.answer == Answer::No)?;
        let held = handout.missing.into_iter().find_map(|permission| self.denial(permission, scope(object)));
        let held = held.map(|denial| Denial { is_escalation: true, ..denial });
        self.denial(handout.alternative, scope(object)).or(held)
    }
}

/// In the server's words.
impl fmt::Display for Denial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let user = format!("system:serviceaccount:{}:{}", self.account.namespace, self.account.name);
        let Permission::Resource { verb, group, resource, name } = &self.permission else {
            return write!(f, "forbidden: User {user:?} cannot {}", self.permission);
        };
        if self.is_escalation {
            let permission = &self.permission;
            return write!(f, "user {user:?} is attempting to grant RBAC permissions not currently held: {permission}");
        }
        write!(f, "{resource}{}{group} ", if group.is_empty() { "" } else { "." })?;
        if let Some(name) = name {
            write!(f, "{name:?} ")?;
        }
        write!(f, "is forbidden: User {user:?} cannot {verb} resource {resource:?} in API group {group:?} ")?;
        match &self.namespace {
            Some(namespace) => write!(f, "in the namespace {namespace:?}"),
            None => f.write_str("at the cluster scope"),
        }
    }
}
