//! `--simulate-mto` and the versions of Tenant.

use serde_json::json;

use crate::support::Case;

/// specific beats common, which beats the IntegrationConfig; specific needs the full name.
#[test]
fn metadata_precedence() {
    let case = Case::new("mto/metadata-precedence");
    let run = case.run("render ext.yaml --simulate-mto -s cluster.yaml -o json").exits(0);
    assert_eq!(
        run.object("ConfigMap", "red-prod/card")["data"],
        json!({"a": "config", "b": "common", "c": "specific"})
    );
    assert_eq!(run.object("ConfigMap", "red-dev/card")["data"], json!({"a": "config", "b": "common", "c": "common"}));
}

/// Owners and editors get a sandbox, viewers do not, and sandbox metadata goes on sandboxes alone.
#[test]
fn sandboxes() {
    let case = Case::new("mto/sandboxes");
    let run = case.run("render ext.yaml --simulate-mto -s cluster.yaml -o json").exits(0);
    assert_eq!(run.each("/metadata/namespace"), ["red-anna-example-sandbox", "red-dave-example-sandbox", "red-dev"]);
    assert_eq!(
        run.object("ConfigMap", "red-anna-example-sandbox/card")["data"],
        json!({"tenant": "red", "scratch": "only"})
    );
    assert_eq!(run.object("ConfigMap", "red-dev/card")["data"], json!({"tenant": "red", "scratch": "none"}));
}

/// A v1beta2 Tenant is simulated too, with its commonMetadata.
#[test]
fn simulate_v1beta2() {
    let case = Case::new("mto/simulate-v1beta2");
    let run = case.run("render ext.yaml --simulate-mto -s cluster.yaml -o json").exits(0);
    assert_eq!(run.each("/metadata/namespace"), ["blue-build", "blue-test"]);
    assert_eq!(run.object("ConfigMap", "blue-test/card")["data"], json!({"tenant": "blue", "cost": "cc-7"}));
}

/// --simulate-mto adds a Tenant's Namespaces, with and without the prefix; without the flag there are none.
#[test]
fn simulate_v1beta3() {
    let case = Case::new("mto/simulate-v1beta3");
    let run = case.run("render ext.yaml --simulate-mto -s cluster.yaml -o json").exits(0);
    assert_eq!(run.each("/metadata/namespace"), ["red-dev", "red-prod", "shared-docs"]);
    assert_eq!(run.object("ConfigMap", "shared-docs/card")["data"], json!({"tenant": "red"}));
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(0);
    assert!(run.names().is_empty());
}

/// A Tenant saved as v1beta2 is served in the version that a parameter asks for.
#[test]
fn v1beta2_read_as_v1beta3() {
    let case = Case::new("mto/v1beta2-read-as-v1beta3");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(0);
    assert_eq!(
        run.object("ConfigMap", "old")["data"],
        json!({"api": "tenantoperator.stakater.com/v1beta3", "owners": "anna@example.com"})
    );
    assert_eq!(
        run.object("ConfigMap", "new")["data"],
        json!({"api": "tenantoperator.stakater.com/v1beta3", "owners": "dave@example.com"})
    );
}
