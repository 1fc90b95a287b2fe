//! Which kinds are served, and what is known of each.

use std::sync::Arc;

use serde_json::json;

use super::{Discovery, Kinds};
use crate::cluster::{GroupKind, Object};
use crate::value::Value;

fn kinds(documents: &[serde_json::Value], kube_version: Option<&str>, crds: &[Object]) -> Kinds {
    let documents: Vec<Value> = documents.iter().map(Value::from).collect();
    assert!(documents.iter().all(Discovery::is_document));
    Kinds::new(crds, []).served_by(&Arc::new(documents.iter().collect()), kube_version, crds)
}

fn groups(versions: &[&str]) -> serde_json::Value {
    let groups: Vec<_> = versions.iter().map(|name| json!({"versions": [{"groupVersion": name}]})).collect();
    json!({"kind": "APIGroupList", "groups": groups})
}

fn serves(kinds: &Kinds, api_version: &str, kind: &str) -> Option<bool> {
    kinds.serves(api_version, &GroupKind::of(api_version, kind))
}

#[test]
fn kinds_are_keyed_by_group() {
    let kinds = Kinds::default();
    assert!(!kinds.is_namespaced(&GroupKind::namespace()));
    assert!(kinds.is_namespaced(&GroupKind::new("redhatcop.redhat.io", "Namespace")));
}

#[test]
fn stored_objects_tell_the_scope_of_a_kind_with_no_crd() {
    let policy =
        Object::new(json!({"apiVersion": "a.io/v1", "kind": "Policy", "metadata": {"name": "p"}}).into(), None);
    let kinds = Kinds::new([], [&policy]);
    assert!(!kinds.is_namespaced(&policy.id().kind));
    assert_eq!(kinds.qualified_plural(&policy.id().kind), "policies.a.io");
    assert!(kinds.is_plural_guessed(&policy.id().kind));
}

#[test]
fn a_resource_list_gives_kinds_plurals_and_scopes() {
    let resources = json!([
        {"name": "mice", "kind": "Mouse", "namespaced": false},
        {"name": "mice/scale", "kind": "Scale", "namespaced": false},
    ]);
    let kinds =
        kinds(&[json!({"kind": "APIResourceList", "groupVersion": "a.io/v1", "resources": resources})], None, &[]);
    let mouse = GroupKind::new("a.io", "Mouse");
    assert!(kinds.plural(&mouse) == "mice" && !kinds.is_plural_guessed(&mouse) && !kinds.is_namespaced(&mouse));
    assert_eq!(["Mouse", "Scale"].map(|kind| serves(&kinds, "a.io/v1", kind)), [Some(true), Some(false)]);
    assert_eq!(serves(&kinds, "b.io/v1", "Mouse"), None);
}

#[test]
fn a_group_list_rules_out_what_it_lacks_unless_a_crd_is_installed() {
    let spec = json!({"group": "b.io", "names": {"kind": "Oven"}, "versions": [{"name": "v1"}]});
    let kinds = kinds(&[groups(&["a.io/v1"])], None, &[Object::new(json!({"spec": spec}).into(), None)]);
    for (api_version, kind, expected) in [
        ("a.io/v1", "Oven", None),
        ("a.io/v2", "Oven", Some(false)),
        ("b.io/v1", "Oven", Some(true)),
        ("b.io/v1", "Fridge", Some(false)),
        ("apps/v1", "Deployment", Some(false)),
        ("v1", "ConfigMap", Some(true)),
    ] {
        assert_eq!(serves(&kinds, api_version, kind), expected, "{api_version} {kind}");
    }
    let names = kinds.api_versions();
    assert!(["a.io/v1", "b.io/v1/Oven", "v1", "v1/Pod"].iter().all(|name| names.iter().any(|served| served == name)));
    assert!(!names.iter().any(|name| name.starts_with("apps/")));
}

#[test]
fn another_release_overrules_discovery_only_where_the_releases_differ() {
    let beta = "flowcontrol.apiserver.k8s.io/v1beta3";
    let documents = [json!({"gitVersion": "v1.31.2-eks-7f9249a"}), groups(&[beta])];
    let answers = |version| {
        let kinds = kinds(&documents, version, &[]);
        [(beta, "FlowSchema"), ("networking.k8s.io/v1", "ServiceCIDR"), ("apps/v1", "Deployment")]
            .map(|(api_version, kind)| serves(&kinds, api_version, kind).unwrap())
    };
    assert_eq!(answers(None), [true, false, false]);
    assert_eq!(answers(Some("1.33")), [false, true, false]);
}
