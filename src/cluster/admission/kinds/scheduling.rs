//! Where a pod may run: node selectors, tolerations, affinity and spreading.

use crate::cluster::admission::NameSyntax;
use crate::cluster::admission::field::ObjectField;
use crate::cluster::admission::metadata::{check_labels, check_selector};

pub(super) fn check(spec: &ObjectField) {
    check_labels(&spec.get("nodeSelector"));
    spec.get("tolerations").items().for_each(|toleration| check_toleration(&toleration));
    spec.get("topologySpreadConstraints").items().for_each(|constraint| check_spread(&constraint));
    let affinity = spec.get("affinity");
    for kind in [affinity.get("podAffinity"), affinity.get("podAntiAffinity")] {
        kind.get("requiredDuringSchedulingIgnoredDuringExecution").items().for_each(|term| check_topology(&term));
        for preference in kind.get("preferredDuringSchedulingIgnoredDuringExecution").items() {
            check_weight(&preference.get("weight"));
            check_topology(&preference.get("podAffinityTerm"));
        }
    }
    for preference in affinity.get("nodeAffinity").get("preferredDuringSchedulingIgnoredDuringExecution").items() {
        check_weight(&preference.get("weight"));
    }
}

fn check_toleration(toleration: &ObjectField) {
    let [key, operator, value] = ["key", "operator", "value"].map(|name| toleration.get(name));
    key.expect_syntax_if_given(NameSyntax::QualifiedName);
    if operator.text() != "Exists" && key.text().is_empty() {
        let detail = "operator must be Exists when `key` is empty, which means \"match all values and all keys\"";
        operator.invalid(detail, "set `key`, or write `operator: Exists`");
    } else if operator.text() == "Exists" && !value.text().is_empty() {
        value
            .called("operator")
            .invalid("value must be empty when `operator` is 'Exists'", "remove `value`, or use `Equal`");
    }
}

fn check_spread(constraint: &ObjectField) {
    let skew = constraint.get("maxSkew");
    if skew.number() < 1 {
        skew.invalid_as(skew.number(), "must be greater than zero", "write 1 or more");
    }
    check_topology(constraint);
}

fn check_topology(term: &ObjectField) {
    check_selector(&term.get("labelSelector"));
    if term.get("topologyKey").text().is_empty() {
        term.get("topologyKey")
            .missing_because("can not be empty", "name a node label, such as `kubernetes.io/hostname`");
    }
}

fn check_weight(weight: &ObjectField) {
    if !(1..=100).contains(&weight.number()) {
        weight.invalid_as(weight.number(), "must be in the range 1-100", "write a number from 1 to 100");
    }
}
