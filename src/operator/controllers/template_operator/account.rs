//! The ServiceAccount that the operator runs as, and what its own chart grants it.

use crate::cluster::rbac::{Grants, PolicyRule, ServiceAccount};
use crate::operator::controller::AccountProfile;

pub(super) const PROFILE: AccountProfile = AccountProfile {
    recognise,
    usual_names: "multi-tenant-operator/tenant-operator-template-operator-v2, or from its own chart template-operator-v2",
    name_part: "template-operator",
    add_own_grants,
};

/// Where Multi Tenant Operator deploys the operator, and under which name.
const MTO_NAMESPACE: &str = "multi-tenant-operator";
const MTO_NAME: &str = "tenant-operator-template-operator-v2";

/// Its name when it is installed from its own chart, into any namespace. Helm may put the release's name before it.
const OWN_CHART_NAME: &str = "template-operator-v2";

/// The account that it has where Multi Tenant Operator deploys it.
pub fn default_account() -> ServiceAccount {
    ServiceAccount::new(MTO_NAMESPACE, MTO_NAME)
}

fn recognise(accounts: &[ServiceAccount]) -> Option<ServiceAccount> {
    if [MTO_NAME, ""].iter().any(|name| accounts.contains(&ServiceAccount::new(MTO_NAMESPACE, name))) {
        return Some(default_account());
    }
    // Outside its own namespace, the name that Multi Tenant Operator gives it is a mistake.
    accounts.iter().find(|it| it.name.ends_with(OWN_CHART_NAME.as_bytes()) && it.name != MTO_NAME).cloned()
}

fn add_own_grants(grants: Grants) -> Grants {
    const ALL: &[&str] = &["get", "list", "watch", "create", "update", "patch", "delete"];
    let everywhere = vec![
        PolicyRule::new(super::ownership::GROUP, &["templates", "templateinstances"], &["*"]),
        PolicyRule::new("", &["namespaces"], &["get", "list", "watch"]),
    ];
    let at_home = vec![
        PolicyRule::new("", &["configmaps"], ALL),
        PolicyRule::new("coordination.k8s.io", &["leases"], ALL),
        PolicyRule::new("", &["events"], &["create", "patch"]),
    ];
    let home = grants.account().namespace.to_string();
    grants.with_rules(None, everywhere).with_rules(Some(&home), at_home)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cluster::rbac::Answer::{No, Yes};
    use crate::cluster::rbac::Permission;

    #[test]
    fn its_chart_grants_no_secrets() {
        let grants = add_own_grants(Grants::of(&ServiceAccount::new("ops", OWN_CHART_NAME), []));
        let holds = |verb, group, resource, namespace| {
            grants.holds(&Permission::on_object(verb, group, resource, "a"), namespace)
        };
        assert_eq!(holds("delete", "templates.v2.stakater.com", "templateinstances", None), Yes);
        assert_eq!([Some("ops"), Some("shop")].map(|namespace| holds("patch", "", "configmaps", namespace)), [Yes, No]);
        assert_eq!(holds("get", "", "secrets", Some("ops")), No);
    }
}
