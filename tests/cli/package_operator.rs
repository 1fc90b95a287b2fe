//! ObjectTemplates and ClusterObjectTemplates.

use serde_json::json;

use crate::support::Case;

/// A ClusterObjectTemplate reads and writes any namespace, but must name it.
#[test]
fn cluster_object_template() {
    let case = Case::new("package-operator/cluster-object-template");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(1);
    assert_eq!(run.names(), ["copy"]);
    assert_eq!(run.object("ConfigMap", "shop/copy")["data"], json!({"bucket": "media-7"}));
    let run = case.run("status ext.yaml -s cluster.yaml -o json");
    assert_eq!(run.condition("no-namespace", "package-operator.run/Invalid"), "True SourceError");
}

/// .environment has the Kubernetes version, and openShift only on OpenShift.
#[test]
fn environment() {
    let case = Case::new("package-operator/environment");
    let run = case.run("render ext.yaml --kube-version v1.33.2 -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "env")["data"], json!({"kubernetes": "v1.33.2", "openshift": "none"}));
    let run = case.run("render ext.yaml --kube-version v1.33.2 -s openshift.yaml -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "env")["data"], json!({"kubernetes": "v1.33.2", "openshift": "4.19.3"}));
}

/// Only the first document is read, even when the rest is malformed.
#[test]
fn first_document_only() {
    let case = Case::new("package-operator/first-document-only");
    let run = case.run("render ext.yaml -o json").exits(0);
    assert_eq!(run.names(), ["first"]);
    assert_eq!(run.each("/metadata/namespace"), ["apps"]);
}

/// Only the listed Sprig functions exist, with include, toYAML, fromYAML and b64decMap.
#[test]
fn function_allow_list() {
    let case = Case::new("package-operator/function-allow-list");
    let run = case
        .run("render ext.yaml -s cluster.yaml -o json")
        .exits(1)
        .has(r#"function "now" not defined"#)
        .has(r#"function "toYaml" not defined"#);
    assert_eq!(run.names(), ["extras"]);
    assert_eq!(
        run.object("Secret", "extras")["stringData"],
        json!({"user": "svc", "greeting": "hello svc", "size": "s"})
    );
    let run = case.run("status ext.yaml -s cluster.yaml -o json");
    assert_eq!(run.condition("clock", "package-operator.run/Invalid"), "True TemplateError");
    assert_eq!(run.condition("helm-habit", "package-operator.run/Invalid"), "True TemplateError");
}

/// A missing key is a TemplateError even behind default, while dig works.
#[test]
fn missing_key() {
    let case = Case::new("package-operator/missing-key");
    let run = case.run("status ext.yaml -o json").exits(1);
    assert_eq!(run.condition("field", "package-operator.run/Invalid"), "True TemplateError");
    let run =
        case.run("render ext.yaml -o json").exits(1).has(r#"map has no entry for key "theme""#).has("ext.yaml:11");
    assert_eq!(run.names(), ["dug"]);
    assert_eq!(run.object("ConfigMap", "dug")["data"], json!({"theme": "light"}));
}

/// Every number is a float64: a million prints as 1e+06, and eq against an integer fails.
#[test]
fn numbers_are_floats() {
    let case = Case::new("package-operator/numbers-are-floats");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(1).has("incompatible types for comparison");
    assert_eq!(run.object("ConfigMap", "printed")["data"], json!({"plain": "1e+06", "cast": "1000000"}));
    let run = case.run("status ext.yaml -s cluster.yaml -o json");
    assert_eq!(run.condition("compared", "package-operator.run/Invalid"), "True TemplateError");
}

/// An optional source is skipped while absent, and used once it is there.
#[test]
fn optional_source() {
    let case = Case::new("package-operator/optional-source");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(0);
    assert_eq!(run.object("Package", "apps/shop")["spec"]["config"], json!({"bucket": "media-7"}));
    let run = case
        .run("render ext.yaml -s cluster.yaml -s branding.yaml -o json")
        .exits(0)
        .prints_objects(&case.read("want.json"));
    assert_eq!(run.object("Package", "shop")["spec"]["config"], json!({"bucket": "media-7", "theme": "dark"}));
}

/// A required source that is absent, an absent key of an optional one, and a foreign namespace are each a SourceError.
#[test]
fn source_errors() {
    let case = Case::new("package-operator/source-errors");
    let run = case.run("status ext.yaml -s cluster.yaml -o json").exits(1);
    assert_eq!(run.condition("absent", "package-operator.run/Invalid"), "True SourceError");
    assert_eq!(run.condition("no-key", "package-operator.run/Invalid"), "True SourceError");
    assert_eq!(run.condition("foreign", "package-operator.run/Invalid"), "True SourceError");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(1);
    assert_eq!(run.names(), ["good"]);
}
