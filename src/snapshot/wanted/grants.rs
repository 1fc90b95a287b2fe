//! The accounts that the operator acts as, and what they are granted.

use std::collections::BTreeSet;

use super::Wanted;
use crate::cluster::rbac::{Authorizer, ServiceAccount, role_of};
use crate::operator::{Query, usual_account};
use crate::snapshot::fetch::Purpose;

const RBAC: &str = "rbac.authorization.k8s.io/v1";

pub(super) fn add(wanted: &mut Wanted) {
    let outcome = wanted.outcome;
    if outcome.definitions().iter().all(|definition| definition.controller.profile().account.is_none()) {
        return;
    }
    let bindings =
        ["ClusterRoleBinding", "RoleBinding"].map(|kind| wanted.browse(RBAC, kind, Purpose::Grants)).concat();
    // The input may bind the wrong account, which shows only beside the one that the cluster has.
    let mut accounts: BTreeSet<_> = bindings.iter().filter_map(|&binding| usual_account([binding])).collect();
    accounts.extend(outcome.operator_account());
    let readers =
        outcome.instances().iter().filter_map(|instance| instance.reconciliation.spec().service_account.as_ref());
    accounts.extend(readers.map(|(account, _)| account.clone()));
    let account_query =
        |it: &ServiceAccount| Query::get("v1", "ServiceAccount", &it.namespace.to_str(), &it.name.to_str());
    let mut queries: Vec<_> = accounts.iter().map(account_query).collect();

    let authorizer = Authorizer::new(bindings, &[]);
    for account in &accounts {
        for binding in authorizer.grants(account).bindings() {
            wanted.kept.insert(binding.object.id().clone());
            queries.push(Query::of(&binding.role, RBAC));
        }
    }
    // To bind a role, the operator must hold all that it grants.
    let bound = outcome.rendered().filter_map(|(_, object)| role_of(object));
    queries.extend(bound.filter(|role| role.namespace.is_empty()).map(|role| Query::of(&role, RBAC)));
    wanted.save(&queries, Purpose::Grants);
}
