//! The rules about Templates and instances that fail.

use super::Findings;
use crate::support::Case;

/// The instance sets a parameter that the Template does not declare.
#[test]
fn invalid_parameter() {
    let case = Case::new("lint/invalid-parameter");
    case.run("lint bad.yaml -o json")
        .exits(1)
        .finds("invalid-parameter", &["error bad.yaml:26"])
        .has_errors_of(&["invalid-parameter"]);
    case.run("lint good.yaml -o json").exits(0).finds("invalid-parameter", &[]);
}

/// An instance's literal parameter must be a string.
#[test]
fn invalid_resource() {
    let case = Case::new("lint/invalid-resource");
    case.run("lint bad.yaml -o json").exits(1).finds("invalid-resource", &["error bad.yaml:26"]);
    case.run("lint good.yaml -o json").exits(0).finds("invalid-resource", &[]);
}

/// The line is the template line, not the rendered line, after a comment that renders as nothing.
#[test]
fn invalid_yaml() {
    let case = Case::new("lint/invalid-yaml");
    case.run("lint bad.yaml -o json")
        .exits(1)
        .finds("invalid-yaml", &["error bad.yaml:20"])
        .has_errors_of(&["invalid-yaml"]);
    case.run("lint good.yaml -o json").exits(0).finds("invalid-yaml", &[]);
    case.run("lint bad.yaml").has("text: notice: closed on Friday");
}

/// A default cannot rescue a missing key on 0.0.8; the help shows the keys that are there and the index form.
#[test]
fn missing_key() {
    let case = Case::new("lint/missing-key");
    case.run("lint bad.yaml -s cluster.yaml -o json")
        .exits(1)
        .finds("missing-key", &["error bad.yaml:17"])
        .has_errors_of(&["missing-key"]);
    case.run("lint good.yaml -s cluster.yaml -o json").exits(0).finds("missing-key", &[]);
    case.run("lint bad.yaml -s cluster.yaml").has("mailbox").has("index");
    case.run("lint bad.yaml -s cluster.yaml --operator-version 0.0.7 -o json").exits(0).finds("missing-key", &[]);
}

/// The instance lives in a namespace that the allow list lacks.
#[test]
fn namespace_not_permitted() {
    let case = Case::new("lint/namespace-not-permitted");
    case.run("lint bad.yaml -o json")
        .exits(1)
        .finds_in("namespace-not-permitted", "error bad.yaml")
        .has_errors_of(&["namespace-not-permitted"]);
    case.run("lint good.yaml -o json").exits(0).finds("namespace-not-permitted", &[]);
}

/// An instance reads the counter that it writes, and adds one.
#[test]
fn never_settles() {
    let case = Case::new("lint/never-settles");
    case.run("lint bad.yaml -s cluster.yaml -o json").exits(1).finds_in("never-settles", "error bad.yaml");
    case.run("lint good.yaml -s cluster.yaml -o json").exits(0).finds("never-settles", &[]);
}

/// An output reads an object that the instance does not render.
#[test]
fn output_unresolved() {
    let case = Case::new("lint/output-unresolved");
    case.run("lint bad.yaml -o json").exits(0).finds_in("output-unresolved", "warning bad.yaml");
    case.run("lint good.yaml -o json").exits(0).finds("output-unresolved", &[]);
}

/// The template's own fail stops the render.
#[test]
fn render_failed() {
    let case = Case::new("lint/render-failed");
    case.run("lint bad.yaml -o json")
        .exits(1)
        .finds("render-failed", &["error bad.yaml:12"])
        .has_errors_of(&["render-failed"])
        .has("mode must be daily or weekly");
    case.run("lint good.yaml -o json").exits(0).finds("render-failed", &[]);
}

/// templateRef has a typing mistake.
#[test]
fn template_not_found() {
    let case = Case::new("lint/template-not-found");
    case.run("lint bad.yaml -s cluster.yaml -o json")
        .exits(1)
        .finds("template-not-found", &["error bad.yaml:22"])
        .has_errors_of(&["template-not-found"]);
    case.run("lint good.yaml -s cluster.yaml -o json").exits(0).finds("template-not-found", &[]);
}

/// An action that does not parse is found with no instance at all.
#[test]
fn template_syntax() {
    let case = Case::new("lint/template-syntax");
    case.run("lint bad.yaml -o json")
        .exits(1)
        .finds("template-syntax", &["error bad.yaml:17"])
        .has_errors_of(&["template-syntax"]);
    case.run("lint good.yaml -o json").exits(0).finds("template-syntax", &[]);
}

/// An undeclared parameter is read in a branch that does not run.
#[test]
fn undeclared_parameter() {
    let case = Case::new("lint/undeclared-parameter");
    case.run("lint bad.yaml -o json").exits(1).finds("undeclared-parameter", &["error bad.yaml:19"]);
    case.run("lint good.yaml -o json").exits(0).finds("undeclared-parameter", &[]);
}

/// Helm's toYaml does not exist in the operator; the help names toJson.
#[test]
fn unknown_function() {
    let case = Case::new("lint/unknown-function");
    case.run("lint bad.yaml -o json")
        .exits(1)
        .finds("unknown-function", &["error bad.yaml:17"])
        .has_errors_of(&["unknown-function"]);
    case.run("lint good.yaml -o json").exits(0).finds("unknown-function", &[]);
    case.run("lint bad.yaml").exits(1).has("toJson");
}

/// A configMapKeyRef names a key that the snapshot lacks; with no snapshot it is not reported.
#[test]
fn unresolved_parameter() {
    let case = Case::new("lint/unresolved-parameter");
    case.run("lint bad.yaml -s cluster.yaml -o json")
        .exits(1)
        .finds_in("unresolved-parameter", "error bad.yaml")
        .has_errors_of(&["unresolved-parameter"]);
    case.run("lint good.yaml -s cluster.yaml -o json").exits(0).finds("unresolved-parameter", &[]);
    case.run("lint bad.yaml -o json").exits(0).finds("unresolved-parameter", &[]);
}

#[test]
fn too_many_objects() {
    let case = Case::new("lint/too-many-objects");
    case.run("lint bad.yaml -o json").exits(1).finds_in("too-many-objects", "error bad.yaml");
    case.run("lint good.yaml -o json").exits(0).finds("too-many-objects", &[]);
    for (fewer, more) in [("399", "400"), ("400", "500")] {
        case.edit("good.yaml", fewer, more);
        case.run("lint good.yaml -o json").exits(0).finds_in("too-many-objects", "warning good.yaml");
    }
}

#[test]
fn a_line_that_fails_300_tenants_is_one_finding() {
    let case = Case::new("lint/one-cause-one-finding");
    let tenant = |number| {
        format!(
            "---\napiVersion: tenantoperator.stakater.com/v1beta3\nkind: Tenant\nmetadata: {{name: team-{number}}}\nspec: {{quota: small}}\n"
        )
    };
    case.write("cluster.yaml", (101..=400).map(tenant).collect::<String>());
    let run = case.run("lint ext.yaml -s cluster.yaml -o json").exits(1).has("(in 300 instances)").lacks("team-400");
    run.finds("missing-key", &["error ext.yaml:53"]).has_errors_of(&["missing-key"]);
}

#[test]
fn status_and_lint_agree_on_a_refused_object() {
    let case = Case::new("lint/status-apply-failed");
    let run = case.run("status ext.yaml -o json").exits(1);
    assert_eq!(run.condition("by-mail", "Applied"), "False ApplyFailed");
    assert_eq!(run.condition("by-name", "Applied"), "True Success");
    case.run("lint ext.yaml -o json").exits(1).finds("invalid-object", &["error ext.yaml:16"]).has("ops/by-mail");
}
