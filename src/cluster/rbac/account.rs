//! ServiceAccounts, and the subjects that stand for them.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{GROUP, Permission};
use crate::cluster::Object;
use crate::path;
use crate::source::Diagnostic;
use crate::value::{FieldPath, Str, Value};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ServiceAccount {
    pub namespace: Str,
    /// Empty for the group of all accounts in the namespace.
    pub name: Str,
}

/// Whom a binding grants its role.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Accounts(ServiceAccount),
    Everyone,
}

impl ServiceAccount {
    pub fn new(namespace: &str, name: &str) -> Self {
        Self { namespace: namespace.into(), name: name.into() }
    }

    /// What another account needs to act as this one, in its namespace.
    pub fn impersonation(&self) -> Permission {
        Permission::on_object("impersonate", "", "serviceaccounts", &self.name.to_str())
    }
}

impl Subject {
    /// `None` for a user or a group that no ServiceAccount is. `home` is the namespace of the binding.
    pub fn parse(subject: &Value, home: &str) -> Option<Self> {
        let name = subject["name"].as_str().filter(|name| !name.is_empty())?;
        let (namespace, name) = match subject["kind"].as_str()? {
            "ServiceAccount" => (subject["namespace"].as_str().filter(|it| !it.is_empty()).unwrap_or(home), name),
            "User" => name.strip_prefix("system:serviceaccount:")?.split_once(':')?,
            "Group" if ["system:serviceaccounts", "system:authenticated"].contains(&name) => {
                return Some(Self::Everyone);
            }
            "Group" => (name.strip_prefix("system:serviceaccounts:")?, ""),
            _ => return None,
        };
        Some(Self::Accounts(ServiceAccount::new(namespace, name)))
    }
}

/// Each account that a binding among `objects` names, with the binding and the place of the name in it.
pub fn bound_accounts<'a>(
    objects: impl IntoIterator<Item = &'a Arc<Object>>,
) -> impl Iterator<Item = (ServiceAccount, &'a Arc<Object>, FieldPath)> {
    objects.into_iter().filter(|object| object.id().kind.group == GROUP).flat_map(|binding| {
        binding.value()["subjects"].items().iter().enumerate().filter_map(move |(index, subject)| {
            let Subject::Accounts(account) = Subject::parse(subject, binding.namespace())? else { return None };
            Some((account, binding, path!["subjects", index, "name"]))
        })
    })
}

/// `namespace/name`.
impl fmt::Display for ServiceAccount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.namespace, self.name)
    }
}

impl FromStr for ServiceAccount {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        match text.split('/').collect::<Vec<_>>()[..] {
            [namespace, name] if !namespace.is_empty() && !name.is_empty() => Ok(Self::new(namespace, name)),
            _ => Err(Diagnostic::error(format!("`{text}` does not name a ServiceAccount"))
                .help("write NAMESPACE/NAME, such as `stakater-template-operator/template-operator-v2`")),
        }
    }
}
