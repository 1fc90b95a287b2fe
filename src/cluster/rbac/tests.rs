use serde_json::{Value as Json, json};

use super::Answer::{No, Unknown, Yes};
use std::sync::Arc;

use super::*;
use crate::cluster::Object;

fn on_any(verb: &str, group: &str, resource: &str) -> Permission {
    Permission::Resource { verb: verb.into(), group: group.into(), resource: resource.into(), name: None }
}

fn object(kind: &str, key: &str, mut rest: Json) -> Arc<Object> {
    let (namespace, name) = key.split_once('/').unwrap_or(("", key));
    (rest["apiVersion"], rest["kind"]) = (format!("{GROUP}/v1").into(), kind.into());
    (rest["metadata"]["namespace"], rest["metadata"]["name"]) = (namespace.into(), name.into());
    Arc::new(Object::new(rest.into(), None))
}

fn rule(group: &str, resource: &str, verb: &str) -> Json {
    json!({"apiGroups": [group], "resources": [resource], "verbs": [verb]})
}

fn cluster_role(name: &str, rules: &[Json]) -> Arc<Object> {
    object("ClusterRole", name, json!({"rules": rules}))
}

fn binding_of(subject: &Json, key: &str, role_kind: &str, role: &str) -> Arc<Object> {
    let kind = if key.contains('/') { "RoleBinding" } else { "ClusterRoleBinding" };
    object(kind, key, json!({"roleRef": {"kind": role_kind, "name": role}, "subjects": [subject]}))
}

fn binding(key: &str, role: &str) -> Arc<Object> {
    binding_of(&json!({"kind": "ServiceAccount", "namespace": "ops", "name": "robot"}), key, "ClusterRole", role)
}

fn grants(objects: &[Arc<Object>]) -> Grants {
    Grants::of(&ServiceAccount::new("ops", "robot"), objects)
}

#[test]
fn a_role_binding_counts_in_its_namespace_only() {
    let grants = grants(&[cluster_role("reader", &[rule("", "pods", "get")]), binding("shop/a", "reader")]);
    let answers =
        [Some("shop"), Some("ops"), None].map(|namespace| grants.holds(&on_any("get", "", "pods"), namespace));
    assert_eq!(answers, [Yes, No, No]);
    assert_eq!(grants.holds(&on_any("list", "", "pods"), Some("shop")), No);
}

#[test]
fn an_account_is_found_by_name_by_user_and_by_group() {
    for (subject, expected) in [
        (json!({"kind": "ServiceAccount", "name": "robot"}), Some(Membership::ByName)),
        (json!({"kind": "ServiceAccount", "name": "robot", "namespace": "shop"}), None),
        (json!({"kind": "User", "name": "system:serviceaccount:ops:robot"}), Some(Membership::ByName)),
        (json!({"kind": "User", "name": "robot"}), None),
        (json!({"kind": "Group", "name": "system:serviceaccounts:ops"}), Some(Membership::ByGroup)),
        (json!({"kind": "Group", "name": "system:serviceaccounts:shop"}), None),
        (json!({"kind": "Group", "name": "system:authenticated"}), Some(Membership::ByGroup)),
    ] {
        let role = object("Role", "ops/reader", json!({"rules": [rule("", "pods", "get")]}));
        let grants = grants(&[role, binding_of(&subject, "ops/a", "Role", "reader")]);
        assert_eq!(grants.bindings().first().map(|binding| binding.membership), expected, "{subject}");
        assert_eq!(grants.holds(&on_any("get", "", "pods"), Some("ops")) == Yes, expected.is_some());
    }
}

#[test]
fn wildcards_and_names_cover_what_they_say() {
    let mut named = rule("", "secrets", "get");
    named["resourceNames"] = json!(["token"]);
    let grants = grants(&[
        cluster_role("a", &[rule("apps", "*", "*"), rule("*", "*/status", "patch"), named]),
        binding("a", "a"),
    ]);
    for (permission, expected) in [
        (on_any("delete", "apps", "deployments/scale"), Yes),
        (on_any("patch", "", "pods/status"), Yes),
        (on_any("patch", "", "pods"), No),
        (Permission::on_object("get", "", "secrets", "token"), Yes),
        (Permission::on_object("get", "", "secrets", "other"), No),
        (on_any("get", "", "secrets"), No),
    ] {
        assert_eq!(grants.holds(&permission, None), expected, "{permission}");
    }
}

#[test]
fn aggregation_is_followed_through_cycles() {
    let role = |name: &str, label: &str, selects: &str, resource: &str| {
        let aggregation = json!({"clusterRoleSelectors": [{"matchLabels": {"in": selects}}]});
        let rest = json!({
            "metadata": {"labels": {"in": label}},
            "aggregationRule": aggregation,
            "rules": [rule("", resource, "get")],
        });
        object("ClusterRole", name, rest)
    };
    let roles = [
        role("a", "c", "a", "pods"),
        role("b", "a", "b", "nodes"),
        role("c", "b", "c", "events"),
        role("d", "d", "d", "secrets"),
    ];
    let grants = grants(&[&roles[..], &[binding("a", "a")]].concat());
    assert_eq!(
        ["nodes", "events", "secrets"].map(|resource| grants.holds(&on_any("get", "", resource), None)),
        [Yes, Yes, No]
    );
}

#[test]
fn a_role_that_cannot_be_seen_leaves_the_answer_open() {
    let labels = json!({"rbac.authorization.k8s.io/aggregate-to-view": "true"});
    let extra = object(
        "ClusterRole",
        "extra",
        json!({"metadata": {"labels": labels}, "rules": [rule("x.io", "things", "get")]}),
    );
    let grants = grants(&[extra, binding("shop/a", "edit"), binding("b", "system:discovery")]);
    assert_eq!(grants.holds(&on_any("get", "x.io", "things"), Some("shop")), Yes);
    assert_eq!(
        [Some("shop"), None].map(|namespace| grants.holds(&on_any("get", "", "pods"), namespace)),
        [Unknown, No]
    );
    assert_eq!(grants.unseen_roles(Some("shop"))[0].to_string(), "ClusterRole/edit");
}

#[test]
fn a_role_may_hand_out_only_what_is_held() {
    let wide = object("Role", "shop/wide", json!({"rules": [rule("", "pods", "get"), rule("", "pods", "*")]}));
    let handout = |own: &[Json]| grants(&[cluster_role("own", own), binding("own", "own")]).hands_out(&wide).unwrap();
    let refused = handout(&[rule("", "pods", "get")]);
    assert_eq!((refused.answer, refused.missing), (No, vec![on_any("*", "", "pods")]));
    assert_eq!(refused.alternative.to_string(), "escalate roles.rbac.authorization.k8s.io/wide");
    assert_eq!([rule("", "*", "*"), rule(GROUP, "roles", "escalate")].map(|own| handout(&[own]).answer), [Yes, Yes]);
}

#[test]
fn binding_an_unseen_role_takes_bind_or_that_role_or_everything() {
    let answer = |objects: &[Arc<Object>]| grants(objects).hands_out(&binding("shop/new", "edit")).unwrap().answer;
    assert_eq!(answer(&[]), Unknown);
    assert_eq!(answer(&[binding("own", "edit")]), Yes);
    assert_eq!(answer(&[binding("own", "cluster-admin")]), Yes);
    assert_eq!(answer(&[cluster_role("own", &[rule(GROUP, "clusterroles", "bind")]), binding("shop/own", "own")]), Yes);
    assert_eq!(answer(&[cluster_role("edit", &[rule("", "pods", "get")])]), No);
}
