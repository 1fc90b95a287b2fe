//! The admission policies that judge what the instances write, with what those read.

use std::collections::BTreeSet;

use super::Wanted;
use crate::cluster::{GroupKind, Kinds, Object};
use crate::operator::Query;
use crate::snapshot::fetch::Purpose;
use crate::value::Value;

const ADMISSION: &str = "admissionregistration.k8s.io/v1";

pub(super) fn add(wanted: &mut Wanted) {
    let (outcome, kinds) = (wanted.outcome, wanted.kinds());
    let written: BTreeSet<_> = outcome.rendered().map(|(_, object)| &object.id().kind).collect();
    let namespaces: BTreeSet<_> = outcome.rendered().map(|(_, object)| object.namespace()).collect();
    let policies = wanted.browse(ADMISSION, "ValidatingAdmissionPolicy", Purpose::Policies);
    let bindings = wanted.browse(ADMISSION, "ValidatingAdmissionPolicyBinding", Purpose::Policies);

    let (mut queries, mut is_any_bound) = (Vec::new(), false);
    // A policy may come with the input, and its binding with the cluster.
    let installed = outcome.installed().iter().filter(|object| object.kind() == "ValidatingAdmissionPolicy");
    for policy in policies.into_iter().chain(installed).filter(|it| written.iter().any(|kind| covers(it, kind, kinds)))
    {
        wanted.kept.extend(wanted.seen.get(policy.id()).map(|_| policy.id().clone()));
        for binding in bindings.iter().filter(|binding| binding.spec()["policyName"].as_str() == Some(policy.name())) {
            is_any_bound = true;
            wanted.kept.insert(binding.id().clone());
            queries.extend(params(policy, binding, &namespaces, kinds));
        }
    }
    // Selectors and expressions look at the Namespace of an object.
    if is_any_bound {
        queries.extend(namespaces.iter().map(|name| Query::get("v1", "Namespace", "", name)));
    }
    wanted.save(&queries, Purpose::Policies);
}

fn covers(policy: &Object, kind: &GroupKind, kinds: &Kinds) -> bool {
    let has = |list: &Value, wanted: &[u8]| {
        let mut entries = list.items().iter().filter_map(Value::as_string);
        entries.any(|entry| *entry == "*" || *entry == "*/*" || entry.as_bytes() == wanted)
    };
    let mut rules = policy.spec()["matchConstraints"]["resourceRules"].items().iter();
    rules.any(|rule| has(&rule["apiGroups"], &kind.group) && has(&rule["resources"], &kinds.plural(kind)))
}

/// Without a namespace of their own, params are looked for in that of each object.
fn params(policy: &Object, binding: &Object, written_in: &BTreeSet<&str>, kinds: &Kinds) -> Vec<Query> {
    let (param_kind, reference) = (&policy.spec()["paramKind"], &binding.spec()["paramRef"]);
    let (Some(api_version), Some(kind)) = (param_kind["apiVersion"].as_str(), param_kind["kind"].as_str()) else {
        return Vec::new();
    };
    let namespaces = match reference["namespace"].as_str().filter(|namespace| !namespace.is_empty()) {
        _ if reference.is_nil() => Vec::new(),
        _ if !kinds.is_namespaced(&GroupKind::of(api_version, kind)) => vec![""],
        Some(namespace) => vec![namespace],
        None => written_in.iter().copied().filter(|namespace| !namespace.is_empty()).collect(),
    };
    let query = |namespace| match reference["name"].as_str() {
        Some(name) => Query::get(api_version, kind, namespace, name),
        None => Query::list(api_version, kind, namespace),
    };
    namespaces.into_iter().map(query).collect()
}
