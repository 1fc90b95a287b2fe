//! The server lets an account hand out only what it holds itself, unless it may `escalate` or `bind`.

use super::grants::scope;
use super::permission::PolicyRule;
use super::roles::{own_rules, role_of};
use super::{Answer, GROUP, Grants, Permission};
use crate::cluster::{Object, ObjectId};

/// Whether an account may write a role or a binding, given that it may write objects of that kind at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handout {
    pub answer: Answer,
    /// What the object hands out and the account is not known to hold. Empty when the answer is yes.
    pub missing: Vec<Permission>,
    /// The one permission that would do instead: `escalate`, or `bind` on the role.
    pub alternative: Permission,
    /// The role of a binding, when it cannot be seen.
    pub unseen_role: Option<ObjectId>,
}

impl Grants {
    /// `None` for an object that is neither a role nor a binding.
    pub fn hands_out(&self, object: &Object) -> Option<Handout> {
        let (rules, alternative, unseen_role) = match object.kind() {
            _ if object.id().kind.group != GROUP => return None,
            "Role" | "ClusterRole" => {
                // An aggregated role may come to hold anything.
                let is_aggregated = !object.value()["aggregationRule"].is_nil();
                let rules = if is_aggregated { PolicyRule::everything() } else { own_rules(object) };
                (rules, on_role("escalate", object.id()), None)
            }
            _ => {
                let role = role_of(object)?;
                let rules = self.roles.rules(&role);
                (rules.known.clone(), on_role("bind", &role), rules.unseen.clone())
            }
        };
        let namespace = scope(object);
        let mut missing: Vec<Permission> = rules.iter().flat_map(PolicyRule::permissions).collect();
        missing.retain(|permission| self.holds(permission, namespace) != Answer::Yes);
        let of_known = missing.iter().map(|permission| self.holds(permission, namespace)).min().unwrap_or(Answer::Yes);
        let of_unseen = unseen_role.as_ref().map_or(Answer::Yes, |role| self.holds_unseen(role, namespace));
        let answer = of_known.min(of_unseen).max(self.holds(&alternative, namespace));
        if answer == Answer::Yes {
            missing.clear();
        }
        missing.sort();
        missing.dedup();
        Some(Handout { answer, missing, alternative, unseen_role })
    }

    /// Whatever a role has, an account holds it if it is bound to that very role.
    fn holds_unseen(&self, role: &ObjectId, namespace: Option<&str>) -> Answer {
        if self.unseen_roles(namespace).contains(&role) { Answer::Yes } else { Answer::Unknown }
    }
}

fn on_role(verb: &str, role: &ObjectId) -> Permission {
    let resource = if role.kind.kind == "Role" { "roles" } else { "clusterroles" };
    Permission::on_object(verb, GROUP, resource, &role.name.to_str())
}
