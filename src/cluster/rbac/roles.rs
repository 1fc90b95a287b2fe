//! The rules of a role, with those that aggregation adds.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::permission::PolicyRule;
use super::{Answer, GROUP, Permission};
use crate::cluster::{GroupKind, Object, ObjectId, Selector, Store};
use crate::map;
use crate::memo::Memo;

/// Every account has these, and they allow nothing that an operator could need.
const HARMLESS: [&str; 4] =
    ["system:basic-user", "system:discovery", "system:public-info-viewer", "system:service-account-issuer-discovery"];

/// Kubernetes' own aggregated roles. Each includes those after it.
const USER_FACING: [&str; 3] = ["admin", "edit", "view"];

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Rules {
    pub known: Vec<PolicyRule>,
    /// The role, when it cannot be seen and so may have any other rule.
    pub unseen: Option<ObjectId>,
}

impl Rules {
    pub fn seen(known: Vec<PolicyRule>) -> Arc<Self> {
        Arc::new(Self { known, unseen: None })
    }

    pub fn answer(&self, permission: &Permission) -> Answer {
        match self.unseen {
            _ if self.known.iter().any(|rule| rule.covers(permission)) => Answer::Yes,
            Some(_) => Answer::Unknown,
            None => Answer::No,
        }
    }
}

pub(super) struct Roles {
    objects: Store,
    /// Those that are known to be gone, unless `objects` has them.
    deleted: FxHashSet<ObjectId>,
    rules: Memo<ObjectId, Arc<Rules>>,
}

impl Roles {
    pub fn new(objects: Store, deleted: &[ObjectId]) -> Self {
        Self { objects, deleted: deleted.iter().cloned().collect(), rules: Memo::default() }
    }

    /// The roles that are seen, or known to be gone.
    pub fn ids(&self) -> Vec<ObjectId> {
        let seen = self.objects.iter().filter(|object| object.kind().ends_with("Role")).map(|role| role.id());
        seen.chain(&self.deleted).cloned().collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn rules(&self, id: &ObjectId) -> Arc<Rules> {
        self.rules.get_or_insert_with(id, || self.read_rules(id))
    }

    fn read_rules(&self, id: &ObjectId) -> Arc<Rules> {
        let name = id.name.as_str().filter(|_| id.kind.kind == "ClusterRole").unwrap_or_default();
        match self.find(id) {
            Some(role) => Rules::seen([own_rules(role), self.aggregated(selectors(role))].concat()),
            None if name == "cluster-admin" => Rules::seen(PolicyRule::everything()),
            None if HARMLESS.contains(&name) || self.deleted.contains(id) => Rules::seen(Vec::new()),
            None => Arc::new(Rules { known: self.aggregated(user_facing_selectors(name)), unseen: Some(id.clone()) }),
        }
    }

    fn find(&self, id: &ObjectId) -> Option<&Arc<Object>> {
        // A ClusterRole may have been written with a namespace, which the server drops.
        let by_name = || self.objects.list(&id.kind).find(|role| id.namespace.is_empty() && role.id().name == id.name);
        self.objects.get(id).or_else(by_name)
    }

    /// The rules of the ClusterRoles that `selectors` select, and of those that these select in turn.
    fn aggregated(&self, mut pending: Vec<Selector>) -> Vec<PolicyRule> {
        let (mut rules, mut visited) = (Vec::new(), FxHashSet::default());
        while let Some(selector) = pending.pop() {
            for role in self.objects.list(&GroupKind::new(GROUP, "ClusterRole")) {
                if selector.matches(role.labels()) && visited.insert(role.name()) {
                    rules.extend(own_rules(role));
                    pending.extend(selectors(role));
                }
            }
        }
        rules
    }
}

/// In an aggregated role from a cluster, these are what was aggregated there.
pub(super) fn own_rules(role: &Object) -> Vec<PolicyRule> {
    role.value()["rules"].items().iter().map(PolicyRule::parse).collect()
}

fn selectors(role: &Object) -> Vec<Selector> {
    let selectors = role.value()["aggregationRule"]["clusterRoleSelectors"].items().iter();
    selectors.filter_map(|selector| Selector::parse(selector).ok()).collect()
}

fn user_facing_selectors(name: &str) -> Vec<Selector> {
    let included = USER_FACING.into_iter().skip_while(|role| *role != name);
    let selector = |role| map! { "matchLabels" => map! { format!("{GROUP}/aggregate-to-{role}") => "true" } };
    included.filter_map(|role| Selector::parse(&selector(role).into()).ok()).collect()
}

/// The role of a binding, and `None` for any other object.
pub fn role_of(binding: &Object) -> Option<ObjectId> {
    let reference = &binding.value()["roleRef"];
    let (kind, name) = (reference["kind"].as_str()?, reference["name"].as_str()?);
    match (binding.kind(), kind) {
        _ if binding.id().kind.group != GROUP => None,
        ("RoleBinding", "Role") => Some(GroupKind::new(GROUP, kind).named(binding.namespace(), name)),
        ("RoleBinding" | "ClusterRoleBinding", "ClusterRole") => Some(GroupKind::new(GROUP, kind).named("", name)),
        _ => None,
    }
}
