//! The rules about rendered objects.

use super::Findings;
use crate::support::Case;

/// The snapshot holds the rendered object without the instance's ownership labels.
#[test]
fn adopts_existing() {
    let case = Case::new("lint/adopts-existing");
    case.run("lint bad.yaml -s bad-cluster.yaml -o json").exits(0).finds_in("adopts-existing", "warning bad.yaml");
    case.run("lint good.yaml -s good-cluster.yaml -o json").exits(0).finds("adopts-existing", &[]);
}

/// A custom resource breaks a CEL rule of a CRD in the input, and the rule's message is shown.
#[test]
fn crd_cel_rule() {
    let case = Case::new("lint/crd-cel-rule");
    case.run("lint bad.yaml -o json")
        .exits(1)
        .finds_in("invalid-object", "error bad.yaml")
        .has("min must not exceed max");
    case.run("lint good.yaml -o json").exits(0).finds("invalid-object", &[]);
}

/// An empty range leaves a null, which apply refuses in a custom resource.
#[test]
fn crd_null_list() {
    let case = Case::new("lint/crd-null-list");
    case.run("lint bad.yaml -s cluster.yaml -o json").exits(1).finds_in("invalid-object", "error bad.yaml");
    case.run("lint good.yaml -s cluster.yaml -o json").exits(0).finds("invalid-object", &[]);
}

/// preserve-unknown-fields is not inherited: a field in a declared child is dropped in silence, one beside it is kept.
#[test]
fn crd_preserve_unknown_fields() {
    let case = Case::new("lint/crd-preserve-unknown-fields");
    case.run("lint bad.yaml -s cluster.yaml -o json").exits(0).finds("unknown-field", &["warning bad.yaml:17"]);
    case.run("lint good.yaml -s cluster.yaml -o json").exits(0).finds("unknown-field", &[]);
}

/// A custom resource breaks its CRD's enum; without the CRD nothing is known.
#[test]
fn crd_schema() {
    let case = Case::new("lint/crd-schema");
    case.run("lint bad.yaml --schemas crds -o json").exits(1).finds("invalid-object", &["error bad.yaml:14"]);
    case.run("lint good.yaml --schemas crds -o json").exits(0).finds("invalid-object", &[]);
    case.run("lint bad.yaml -o json").exits(0).finds("invalid-object", &[]);
}

/// Apply refuses a field that a CRD with properties does not declare.
#[test]
fn crd_unknown_field() {
    let case = Case::new("lint/crd-unknown-field");
    case.run("lint bad.yaml -s cluster.yaml -o json")
        .exits(1)
        .finds("unknown-field", &["error bad.yaml:15"])
        .has_errors_of(&["unknown-field"]);
    case.run("lint good.yaml -s cluster.yaml -o json").exits(0).finds("unknown-field", &[]);
}

/// A mapping has a key twice, so the first value is lost.
#[test]
fn duplicate_key() {
    let case = Case::new("lint/duplicate-key");
    case.run("lint bad.yaml -o json").exits(0).finds("duplicate-key", &["warning bad.yaml:16"]);
    case.run("lint good.yaml -o json").exits(0).finds("duplicate-key", &[]);
}

/// A trim marker joins the separator to the line after it.
#[test]
fn glued_separator() {
    let case = Case::new("lint/glued-separator");
    case.run("lint bad.yaml -o json")
        .exits(1)
        .finds("glued-separator", &["error bad.yaml:16"])
        .has_errors_of(&["glued-separator"]);
    case.run("lint good.yaml -o json").exits(0).finds("glued-separator", &[]);
}

/// An ObjectTemplate keeps only its first document.
#[test]
fn ignored_document() {
    let case = Case::new("lint/ignored-document");
    case.run("lint bad.yaml -o json").exits(0).finds_in("ignored-document", "warning bad.yaml");
    case.run("lint good.yaml -o json").exits(0).finds("ignored-document", &[]);
}

/// An unquoted NO is a boolean, and ConfigMap data holds strings only.
#[test]
fn invalid_object() {
    let case = Case::new("lint/invalid-object");
    case.run("lint bad.yaml -o json")
        .exits(1)
        .finds("invalid-object", &["error bad.yaml:15"])
        .has_errors_of(&["invalid-object"]);
    case.run("lint good.yaml -o json").exits(0).finds("invalid-object", &[]);
}

/// An object lands in a namespace that the snapshot's list lacks; the input's own namespace counts as present.
#[test]
fn missing_namespace() {
    let case = Case::new("lint/missing-namespace");
    case.run("lint bad.yaml -s cluster.yaml -o json").finds_in("missing-namespace", "warning bad.yaml");
    case.run("lint good.yaml -s cluster.yaml -o json").exits(0).finds("missing-namespace", &[]);
    case.run("lint bad.yaml -o json").exits(0).finds("missing-namespace", &[]);
}

/// index on a missing key prints `<no value>` into the object.
#[test]
fn no_value() {
    let case = Case::new("lint/no-value");
    case.run("lint bad.yaml -o json").exits(1).finds("no-value", &["error bad.yaml:17"]);
    case.run("lint good.yaml -o json").exits(0).finds("no-value", &[]);
}

/// Two instances render the same ConfigMap.
#[test]
fn object_conflict() {
    let case = Case::new("lint/object-conflict");
    case.run("lint bad.yaml -o json").exits(1).finds_in("object-conflict", "error bad.yaml");
    case.run("lint good.yaml -o json").exits(0).finds("object-conflict", &[]);
}

/// The operator may write ConfigMaps but not delete them, so it cannot tear down.
#[test]
fn rbac_missing() {
    let case = Case::new("lint/rbac-missing");
    case.run("lint bad.yaml -o json")
        .exits(1)
        .finds_in("rbac-missing", "error bad.yaml")
        .has_errors_of(&["rbac-missing"]);
    case.run("lint good.yaml -o json").exits(0).finds("rbac-missing", &[]);
    case.run("lint bad.yaml").has("delete").has("configmaps");
}

/// One render creates a Role and its binding; the twin installs the Role beforehand.
#[test]
fn same_pass_dependency() {
    let case = Case::new("lint/same-pass-dependency");
    case.run("lint bad.yaml -s cluster.yaml -o json").finds_in("same-pass-dependency", "warning bad.yaml");
    case.run("lint good.yaml -s cluster.yaml -o json").exits(0).finds("same-pass-dependency", &[]);
}

/// exposeInStatus publishes a value read from a Secret.
#[test]
fn secret_exposed() {
    let case = Case::new("lint/secret-exposed");
    case.run("lint bad.yaml -s cluster.yaml -o json")
        .exits(1)
        .finds_in("secret-exposed", "error bad.yaml")
        .lacks("plum-otter-71");
    case.run("lint good.yaml -s cluster.yaml -o json").exits(0).finds("secret-exposed", &[]);
}

/// A map is printed in Go's own notation.
#[test]
fn unformatted_value() {
    let case = Case::new("lint/unformatted-value");
    case.run("lint bad.yaml -o json").exits(0).finds("unformatted-value", &["warning bad.yaml:17"]);
    case.run("lint good.yaml -o json").exits(0).finds("unformatted-value", &[]);
}

/// Server-side apply refuses a field that a built-in kind does not declare.
#[test]
fn unknown_field() {
    let case = Case::new("lint/unknown-field");
    case.run("lint bad.yaml -o json")
        .exits(1)
        .finds("unknown-field", &["error bad.yaml:14"])
        .has_errors_of(&["unknown-field"]);
    case.run("lint good.yaml -o json").exits(0).finds("unknown-field", &[]);
}

/// A Tenant names a Quota that the snapshot, which lists Quotas, lacks.
#[test]
fn unknown_quota() {
    let case = Case::new("lint/unknown-quota");
    case.run("lint bad.yaml -s cluster.yaml -o json").exits(0).finds("unknown-quota", &["warning bad.yaml:35"]);
    case.run("lint good.yaml -s cluster.yaml -o json").exits(0).finds("unknown-quota", &[]);
    case.run("lint bad.yaml -o json").exits(0).finds("unknown-quota", &[]);
}
