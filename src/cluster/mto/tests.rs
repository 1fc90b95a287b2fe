//! The expected values are those of MTO's documentation.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::conversion::Conversion;
use super::namespaces::Simulation;
use super::*;
use crate::cluster::Object;
use crate::cluster::{Place, Store};
use crate::source::Source;
use crate::{path, yaml};

const V1BETA2: &str = "tenantoperator.stakater.com/v1beta2";
const V1BETA3: &str = "tenantoperator.stakater.com/v1beta3";

fn object(api_version: &str, kind: &str, name: &str, mut rest: Json) -> Object {
    (rest["apiVersion"], rest["kind"], rest["metadata"]["name"]) = (api_version.into(), kind.into(), name.into());
    Object::new(rest.into(), None)
}

fn tenant(name: &str, spec: Json) -> Object {
    object(V1BETA3, "Tenant", name, json!({"spec": spec}))
}

fn config(spec: Json) -> Object {
    object("tenantoperator.stakater.com/v1beta1", "IntegrationConfig", "tenant-operator-config", json!({"spec": spec}))
}

fn simulated<const N: usize>(objects: [Object; N]) -> Simulation {
    simulate(&objects.into_iter().map(Arc::new).collect::<Store>())
}

fn names(simulation: &Simulation) -> Vec<&str> {
    simulation.namespaces.iter().map(Object::name).collect()
}

#[track_caller]
fn assert_warns(simulation: &Simulation, phrases: &[&str]) {
    let messages: Vec<&str> = simulation.warnings.iter().map(|warning| warning.message.as_str()).collect();
    assert_eq!(messages.len(), phrases.len(), "{messages:?}");
    assert!(messages.iter().zip(phrases).all(|(message, phrase)| message.contains(phrase)), "{messages:?}");
}

#[test]
fn listed_namespaces_are_made_as_the_server_stores_them() {
    let lists = json!({"withTenantPrefix": ["dev", "dev"], "withoutTenantPrefix": ["docs"]});
    let simulation = simulated([tenant("red", json!({"quota": "small", "namespaces": lists}))]);
    assert_eq!(names(&simulation), ["red-dev", "docs"]);
    assert_warns(&simulation, &[]);
    let labels = json!({
        "kubernetes.io/metadata.name": "red-dev",
        "stakater.com/kind": "dev",
        "stakater.com/quota": "small",
        "stakater.com/tenant": "red",
    });
    assert_eq!(simulation.namespaces[0].metadata().to_serde(), json!({"name": "red-dev", "labels": labels}));
    assert_eq!(simulation.namespaces[0].value()["status"]["phase"].as_str(), Some("Active"));
}

#[test]
fn specific_metadata_beats_common_which_beats_the_config() {
    let specific = json!([
        {"namespaces": ["red-dev"], "labels": {"c": "specific"}},
        {"namespaces": ["dev"], "labels": {"a": "short"}},
    ]);
    let spec = json!({
        "namespaces": {"withTenantPrefix": ["dev"]},
        "commonMetadata": {"labels": {"b": "common", "c": "common", "stakater.com/tenant": "forged"}},
        "specificMetadata": specific,
    });
    let config = config(json!({"metadata": {"namespaces": {"labels": {"a": "config", "b": "config", "c": "config"}}}}));
    let simulation = simulated([config, object(V1BETA2, "Tenant", "red", json!({"spec": spec}))]);
    let labels = ["a", "b", "c", TENANT_LABEL].map(|key| simulation.namespaces[0].label(key).unwrap());
    assert_eq!(labels, ["config", "common", "specific", "red"]);
}

#[test]
fn owners_editors_and_their_groups_get_sandboxes() {
    let members = json!({
        "owners": {"users": ["anna@aurora.org"], "groups": ["devs", "unseen"]},
        "editors": {"users": ["anna@aurora.org", "J.Doe@example.com", "kim"]},
        "viewers": {"users": ["vera"]},
    });
    let metadata = json!({"sandbox": {"annotations": {"for": "user {{ TENANT.USERNAME }}"}}});
    let spec = json!({"accessControl": members, "namespaces": {"sandboxes": {"enabled": true}, "metadata": metadata}});
    let red = object(V1BETA3, "Tenant", "red", json!({"spec": spec, "status": {"deployedSandboxes": {"kim": "kims"}}}));
    let simulation = simulated([red, object("user.openshift.io/v1", "Group", "devs", json!({"users": ["dave"]}))]);
    assert_eq!(
        names(&simulation),
        ["red-anna-aurora-sandbox", "red-dave-sandbox", "red-j-doe-example-sandbox", "kims"]
    );
    assert_eq!(simulation.namespaces[0].annotation("for"), Some("user anna@aurora.org"));
    assert_warns(&simulation, &["group `unseen`", "is a guess"]);
}

#[test]
fn what_cannot_be_made_is_reported() {
    let mailed = json!({"common": {"labels": {"by": "a@b"}}});
    let wanted = json!(["there", "shared", "kube-own", "x".repeat(64)]);
    let simulation = simulated([
        config(json!({"accessControl": {"privileged": {"namespaces": ["^kube-"]}}})),
        object("v1", "Namespace", "there", json!({})),
        tenant("blue", json!({"namespaces": {"withoutTenantPrefix": ["shared"], "metadata": mailed}})),
        tenant("red", json!({"namespaces": {"withoutTenantPrefix": wanted}})),
    ]);
    assert_eq!(names(&simulation), ["shared"]);
    assert_warns(
        &simulation,
        &["without the label `by`", "belongs to Tenant/blue", "match `^kube-`", "no more than 63"],
    );
}

#[test]
fn conversion_moves_paired_fields_and_names_the_others() {
    let paired = json!({"quota": "small", "owners": {"users": ["anna"]}, "onDelete": {"cleanNamespaces": true}});
    let mut spec = paired.clone();
    (spec["argocd"], spec["onDelete"]["cleanAppProject"]) = (json!({"sourceRepos": []}), json!(true));
    let older = object(V1BETA2, "Tenant", "red", json!({"spec": spec}));

    let Conversion { value, dropped } = convert(&older, V1BETA3).unwrap();
    let expected = json!({
        "quota": "small",
        "accessControl": {"owners": {"users": ["anna"]}},
        "namespaces": {"onDeletePurgeNamespaces": true},
    });
    assert_eq!(&value, tenant("red", expected).value());
    assert_eq!(dropped, [path!["spec", "argocd"], path!["spec", "onDelete", "cleanAppProject"]]);

    let back = convert(&older.with_value(value), V1BETA2).unwrap();
    assert_eq!((back.value["spec"].to_serde(), back.dropped), (paired, Vec::new()));
}

#[test]
fn only_known_versions_of_a_tenant_convert() {
    assert!(convert(&tenant("red", json!({})), "tenantoperator.stakater.com/v1").is_none());
    assert!(convert(&object(V1BETA3, "Quota", "small", json!({})), V1BETA2).is_none());
}

#[test]
fn a_warning_points_at_the_item_that_asks_for_the_namespace() {
    let text = format!(
        "apiVersion: {V1BETA2}\nkind: Tenant\nmetadata: {{name: red}}\nspec:\n  namespaces:\n    \
         withTenantPrefix:\n      - dev\n      - Not_Valid\n"
    );
    let span = Source::file("tenants.yaml", text).whole();
    let value = yaml::read(&span, &yaml::Options::default()).unwrap();
    let simulation = simulated([Object::new(value, Some(Place::new(span)))]);
    assert_eq!(simulation.warnings[0].span().unwrap().text(), "Not_Valid");
}
