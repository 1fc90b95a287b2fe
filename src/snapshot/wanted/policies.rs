//! The admission policies that judge what the instances write.

use std::collections::BTreeSet;

use super::Wanted;
use crate::cluster::{GroupKind, Kinds, Object};
use crate::snapshot::fetch::Purpose;
use crate::value::Value;

const ADMISSION: &str = "admissionregistration.k8s.io/v1";

pub(super) fn add(wanted: &mut Wanted) {
    let (outcome, kinds) = (wanted.outcome, wanted.kinds());
    let written: BTreeSet<_> = outcome.rendered().map(|(_, object)| &object.id().kind).collect();
    let policies = wanted.browse(ADMISSION, "ValidatingAdmissionPolicy", Purpose::Policies);
    let bindings = wanted.browse(ADMISSION, "ValidatingAdmissionPolicyBinding", Purpose::Policies);

    // A policy may come with the input, and its binding with the cluster.
    let installed = outcome.installed().iter().filter(|object| object.kind() == "ValidatingAdmissionPolicy");
    for policy in policies.into_iter().chain(installed).filter(|it| written.iter().any(|kind| covers(it, kind, kinds)))
    {
        let own = bindings.iter().filter(|binding| binding.spec()["policyName"].as_str() == Some(policy.name()));
        wanted.kept.extend(own.copied().chain(wanted.seen.get(policy.id())).map(|object| object.id().clone()));
    }
}

fn covers(policy: &Object, kind: &GroupKind, kinds: &Kinds) -> bool {
    let has = |list: &Value, wanted: &[u8]| {
        let mut entries = list.items().iter().filter_map(Value::as_string);
        entries.any(|entry| *entry == "*" || *entry == "*/*" || entry.as_bytes() == wanted)
    };
    let mut rules = policy.spec()["matchConstraints"]["resourceRules"].items().iter();
    rules.any(|rule| has(&rule["apiGroups"], &kind.group) && has(&rule["resources"], &kinds.plural(kind)))
}
