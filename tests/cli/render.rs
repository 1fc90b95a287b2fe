//! `render` and `status` on Templates and TemplateInstances.

use serde_json::json;

use crate::support::Case;

/// --as-applied adds the ownership labels, annotation and finalizer, over what the template set.
#[test]
fn as_applied() {
    let case = Case::new("render/as-applied");
    let run = case.run("render ext.yaml --as-applied -o json").exits(0);
    let metadata = &run.object("ConfigMap", "out")["metadata"];
    let label = |key| &metadata["labels"][format!("templates.v2.stakater.com/{key}")];
    assert_eq!(["instance", "instance-name", "instance-namespace"].map(label), ["app", "app", "ops"]);
    assert!(label("instance-uid").is_string());
    assert_eq!(run.object("ConfigMap", "out")["metadata"]["labels"]["team"], "red");
    assert_eq!(
        run.object("ConfigMap", "out")["metadata"]["annotations"],
        json!({"templates.v2.stakater.com/instance-ref": "ops/app"})
    );
    assert_eq!(
        run.object("ConfigMap", "out")["metadata"]["finalizers"],
        json!(["templates.v2.stakater.com/template-instance-resource"])
    );
    case.run("render ext.yaml -o json").prints_objects(&case.read("want.json"));
}

/// Text that is not YAML fails the render, at the template line that wrote it, comments counted.
#[test]
fn bad_yaml_points_at_file_line() {
    let case = Case::new("render/bad-yaml-points-at-file-line");
    case.run("render ext.yaml -o json").exits(1).has("ext.yaml:16");
    let run = case.run("status ext.yaml -o json");
    assert_eq!(run.condition("app", "Rendered"), "False TemplateExecutionFailed");
}

/// Bad usage, a missing or malformed file, and an input with nothing to reconcile give status 2.
#[test]
fn cannot_run() {
    let case = Case::new("render/cannot-run");
    let run = case.run("render ext.yaml -o json").exits(0);
    assert_eq!(run.names(), ["out"]);
    case.run("render ext.yaml --no-such-flag").exits(2);
    case.run("render ext.yaml --operator-version 9.9.9").exits(2);
    case.run("render absent.yaml").exits(2).has("absent.yaml");
    case.run("render ext.yaml -s broken.yaml").exits(2).has("broken.yaml");
    case.run("render plain.yaml").exits(2);
}

/// defaultValue replaces a failed read, as a string; an empty one counts as none.
#[test]
fn default_value() {
    let case = Case::new("render/default-value");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(1);
    assert_eq!(run.object("ConfigMap", "found")["data"], json!({"x": "\"real\""}));
    assert_eq!(run.object("ConfigMap", "no-key")["data"], json!({"x": "\"spare\""}));
    assert_eq!(run.object("ConfigMap", "no-object")["data"], json!({"x": "\"[]\""}));
    let run = case.run("status ext.yaml -s cluster.yaml -o json");
    assert_eq!(run.condition("empty-default", "ParametersValid"), "False ParameterResolutionFailed");
    assert_eq!(run.condition("no-default", "ParametersValid"), "False ParameterResolutionFailed");
}

/// A document without a name or a kind fails the instance, and its other objects are not printed.
#[test]
fn document_needs_a_name() {
    let case = Case::new("render/document-needs-a-name");
    let run = case.run("status ext.yaml -o json").exits(1);
    assert_eq!(run.condition("generated", "Rendered"), "False TemplateExecutionFailed");
    assert_eq!(run.condition("kindless", "Rendered"), "False TemplateExecutionFailed");
    let run = case.run("render ext.yaml -o json").exits(1);
    assert!(run.names().is_empty());
}

/// --- inside a block scalar splits nothing; empty and comment-only documents are skipped.
#[test]
fn document_separators() {
    let case = Case::new("render/document-separators");
    let run = case.run("render ext.yaml -o json").exits(0);
    assert_eq!(run.names(), ["a", "b"]);
    assert_eq!(run.object("ConfigMap", "a")["data"], json!({"pem": "x\n---\n-----BEGIN X-----\n"}));
}

/// When a rendered mapping has a key twice the last one wins, as with kubectl.
#[test]
fn duplicate_key() {
    let case = Case::new("render/duplicate-key");
    let run = case.run("render ext.yaml -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "out")["data"], json!({"b": "2"}));
}

/// An execution error names the line of the file, not the line within the block scalar.
#[test]
fn error_points_at_file_line() {
    let case = Case::new("render/error-points-at-file-line");
    case.run("render ext.yaml -s cluster.yaml -o json")
        .exits(1)
        .has(r#"map has no entry for key "colour""#)
        .has("ext.yaml:14");
}

/// --instance and --kind narrow what is printed.
#[test]
fn filter_by_instance_and_kind() {
    let case = Case::new("render/filter-by-instance-and-kind");
    let run = case.run(r#"render ext.yaml --instance "limits-r*" -s cluster.yaml -o json"#).exits(0);
    assert_eq!(run.each("/kind"), ["ConfigMap"]);
    assert_eq!(run.names(), ["limits-red"]);
    let run = case.run("render ext.yaml --kind TemplateInstance -s cluster.yaml -o json").exits(0);
    assert_eq!(run.each("/kind"), ["TemplateInstance"; 2]);
}

/// A GET fails on an absent object, an absent field, an index out of range, and a namespace left out.
#[test]
fn get_failures() {
    let case = Case::new("render/get-failures");
    let run = case.run("status ext.yaml -s cluster.yaml -o json").exits(1);
    assert_eq!(run.status_of("good")["phase"], "Ready");
    assert_eq!(run.condition("no-object", "ParametersValid"), "False ParameterResolutionFailed");
    assert_eq!(run.condition("no-field", "ParametersValid"), "False ParameterResolutionFailed");
    assert_eq!(run.condition("bad-index", "ParametersValid"), "False ParameterResolutionFailed");
    assert_eq!(run.condition("no-namespace", "ParametersValid"), "False ParameterResolutionFailed");
}

/// A GET gives structured, typed values, and several matches make a list.
#[test]
fn get_keeps_structure() {
    let case = Case::new("render/get-keeps-structure");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(0);
    assert_eq!(
        run.object("ConfigMap", "out")["data"],
        json!({"replicas": "int64 3", "ratio": "float64", "public": "bool", "zone": "eu-1", "ports": "[80,443]"})
    );
}

/// A gotemplate has no toYaml.
#[test]
fn helm_functions_are_absent() {
    let case = Case::new("render/helm-functions-are-absent");
    case.run("render ext.yaml -o json").exits(1).has(r#"function "toYaml" not defined"#);
    let run = case.run("status ext.yaml -o json").exits(1);
    assert_eq!(run.condition("app", "Rendered"), "False TemplateExecutionFailed");
}

/// -n gives a namespace to input objects that name none.
#[test]
fn input_namespace_flag() {
    let case = Case::new("render/input-namespace-flag");
    let run = case.run("render ext.yaml -n platform -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "platform/out")["data"], json!({"at": "platform"}));
    let run = case.run("render ext.yaml -o json").exits(1);
    assert!(run.names().is_empty());
}

/// .instance holds the name, namespace and labels; index on an absent label gives the empty string.
#[test]
fn instance_labels() {
    let case = Case::new("render/instance-labels");
    let run = case.run("render ext.yaml -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "labelled")["data"], json!({"who": "ops/labelled", "tier": "[gold]"}));
    assert_eq!(run.object("ConfigMap", "bare")["data"], json!({"who": "ops/bare", "tier": "[]"}));
}

/// type never converts, so the instance value "false" is true in an if.
#[test]
fn instance_values_stay_strings() {
    let case = Case::new("render/instance-values-stay-strings");
    let run = case.run("render ext.yaml -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "out")["data"], json!({"kind": "string", "branch": "taken"}));
}

/// An instance that its CRD refuses gives status 1: a parameter with both value and valueFrom.
#[test]
fn invalid_instance() {
    let case = Case::new("render/invalid-instance");
    let run = case.run("render good.yaml template.yaml -s cluster.yaml -o json").exits(0);
    assert_eq!(run.names(), ["out"]);
    case.run("render both.yaml template.yaml -s cluster.yaml -o json").exits(1);
}

/// A dot in a key needs a backslash.
#[test]
fn jsonpath_dotted_key() {
    let case = Case::new("render/jsonpath-dotted-key");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(1);
    assert_eq!(run.object("ConfigMap", "escaped")["data"], json!({"x": "\"fast\""}));
    let run = case.run("status ext.yaml -s cluster.yaml -o json");
    assert_eq!(run.condition("plain", "ParametersValid"), "False ParameterResolutionFailed");
}

/// Secret and ConfigMap keys are read as strings, from the instance's namespace unless another is named.
#[test]
fn key_refs() {
    let case = Case::new("render/key-refs");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(0);
    assert_eq!(
        run.object("Secret", "login")["stringData"],
        json!({"user": "svc", "token": "t0ps3cret", "host": "db.example.com", "blank": ""})
    );
}

/// A later snapshot replaces an earlier one's object, and PATH replaces both.
#[test]
fn later_input_wins() {
    let case = Case::new("render/later-input-wins");
    let run = case.run("render ext.yaml -s old.yaml -s new.yaml -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "out")["data"], json!({"a": "new", "b": "input"}));
}

/// With no objects .items is empty and .items[*] fails; one match is still a list.
#[test]
fn list_empty_and_single() {
    let case = Case::new("render/list-empty-and-single");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(1);
    assert_eq!(run.object("ConfigMap", "items")["data"], json!({"x": "[]"}));
    assert_eq!(run.object("ConfigMap", "single")["data"], json!({"x": "[\"builder\"]"}));
    let run = case.run("status ext.yaml -s cluster.yaml -o json").has("matched zero results");
    assert_eq!(run.condition("names", "ParametersValid"), "False ParameterResolutionFailed");
}

/// A LIST is sorted by the single string namespace/name, so a-b comes before a; namespace narrows it.
#[test]
fn list_order() {
    let case = Case::new("render/list-order");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "everywhere")["data"], json!({"order": "a-b/z a/m a/m-1 a/m0 ab/a "}));
    assert_eq!(run.object("ConfigMap", "only-a")["data"], json!({"order": "a/m a/m-1 a/m0 "}));
}

/// default does not rescue a missing key from 0.0.8, the default release; on 0.0.7 it does.
#[test]
fn missing_key_by_release() {
    let case = Case::new("render/missing-key-by-release");
    let run = case.run("render ext.yaml --operator-version 0.0.7 -s cluster.yaml -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "red/contact")["data"], json!({"owner": "ann"}));
    assert_eq!(run.object("ConfigMap", "blue/contact")["data"], json!({"owner": "nobody"}));
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(1).has(r#"map has no entry for key "owner""#);
    assert!(run.names().is_empty());
    let run = case.run("status ext.yaml --operator-version 0.0.8 -s cluster.yaml -o json").exits(1);
    assert_eq!(run.condition("contacts", "Rendered"), "False TemplateExecutionFailed");
}

/// A namespaced object gets the instance's namespace unless it names one; cluster-scoped kinds get none.
#[test]
fn namespace_defaulting() {
    let case = Case::new("render/namespace-defaulting");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(0).prints_objects(&case.read("want.json"));
    assert_eq!(run.object("ClusterRole", "reader")["metadata"].get("namespace"), None);
}

/// One instance renders a ConfigMap into each labelled Namespace, and skips one that is being deleted.
#[test]
fn namespace_fan_out() {
    let case = Case::new("render/namespace-fan-out");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(0).prints_objects(&case.read("want.json"));
    assert_eq!(run.each("/metadata/namespace"), ["billing", "search"]);
    let run = case.run("status ext.yaml -s cluster.yaml -o json").exits(0);
    assert_eq!(run.status_of("team-card")["phase"], "Ready");
    let listed = ["billing", "search"]
        .map(|namespace| json!({"apiVersion": "v1", "kind": "ConfigMap", "namespace": namespace, "name": "team-card"}));
    assert_eq!(run.status_of("team-card")["renderedResources"], json!(listed));
}

/// namespaceSelector merges the matching Namespaces, and fails when none matches.
#[test]
fn namespace_selector() {
    let case = Case::new("render/namespace-selector");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(1);
    assert_eq!(run.object("ConfigMap", "prod")["data"], json!({"x": "[\"api\",\"web\"]"}));
    assert_eq!(run.object("ConfigMap", "by-name")["data"], json!({"x": "[\"debug\"]"}));
    let run = case.run("status ext.yaml -s cluster.yaml -o json");
    assert_eq!(run.condition("nowhere", "ParametersValid"), "False NamespaceSelectorMatchedZero");
}

/// index on a missing key prints <no value> in every release.
#[test]
fn no_value_text() {
    let case = Case::new("render/no-value-text");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "out")["data"], json!({"owner": "<no value>"}));
    let run = case.run("render ext.yaml --operator-version 0.0.5 -s cluster.yaml -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "out")["data"], json!({"owner": "<no value>"}));
}

/// A child that fails leaves its parent Ready and its siblings rendered.
#[test]
fn one_tenant_fails_alone() {
    let case = Case::new("render/one-tenant-fails-alone");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(1).has("pods must be a whole number");
    assert_eq!(run.names(), ["limits-blue", "limits-blue", "limits-red"]);
    assert_eq!(run.object("ConfigMap", "limits-blue")["data"], json!({"pods": "10"}));
    let run = case.run("status ext.yaml -s cluster.yaml -o json").exits(1);
    assert_eq!(run.status_of("fleet")["phase"], "Ready");
    assert_eq!(run.status_of("limits-blue")["phase"], "Ready");
    assert_eq!(run.status_of("limits-red")["phase"], "Failed");
    assert_eq!(run.condition("limits-red", "Rendered"), "False TemplateExecutionFailed");
    assert_eq!(run.status_of("limits-red")["phase"], "Failed");
    assert_eq!(run.condition("limits-red", "Ready"), "False TemplateExecutionFailed");
}

/// forEach gives one entry per element, keyed by keyTemplate.
#[test]
fn outputs_for_each() {
    let case = Case::new("render/outputs-for-each");
    let run = case.run("status ext.yaml -o json").exits(0);
    assert_eq!(run.status_of("app")["outputs"], json!({"port": {"0-http": "80", "1-admin": "9000"}}));
}

/// fromAll collects the computed status of each child, a failed one too.
#[test]
fn outputs_from_all_children() {
    let case = Case::new("render/outputs-from-all-children");
    let run = case.run("status ext.yaml -s cluster.yaml -o json").exits(1);
    assert_eq!(run.status_of("fleet")["phase"], "Ready");
    assert_eq!(
        run.status_of("fleet")["outputs"],
        json!({"phase": {"ops/limits-blue": "Ready", "ops/limits-red": "Failed"}, "ready": {"ops/limits-blue": "[\"True\"]", "ops/limits-red": "[\"False\"]"}})
    );
}

/// An output reads one rendered object: scalars as text, maps and list queries as JSON.
#[test]
fn outputs_from() {
    let case = Case::new("render/outputs-from");
    let run = case.run("status ext.yaml -o json").exits(0);
    assert_eq!(run.condition("app", "OutputsResolved"), "True OutputsResolved");
    assert_eq!(
        run.status_of("app")["outputs"],
        json!({"size": {"red-main": "3"}, "place": {"red-main": "{\"rack\":7,\"zone\":\"eu\"}"}, "tags": {"red-main": "[\"a\"]"}, "none": {"red-main": "[]"}})
    );
}

/// An output may read only what its instance rendered; the instance stays Ready all the same.
#[test]
fn outputs_unresolved() {
    let case = Case::new("render/outputs-unresolved");
    let run = case.run("status ext.yaml -s cluster.yaml -o json");
    assert_eq!(run.status_of("app")["phase"], "Ready");
    assert_eq!(run.condition("app", "OutputsResolved"), "False OutputResolutionFailed");
    assert_eq!(run.condition("app", "Ready"), "True Reconciled");
}

/// An instance value beats the default, and a parameter with neither is empty for its type.
#[test]
fn parameter_defaults() {
    let case = Case::new("render/parameter-defaults");
    let run = case.run("render ext.yaml -o json").exits(0);
    assert_eq!(
        run.object("ConfigMap", "out")["data"],
        json!({"size": "large", "tier": "basic", "note": "", "hosts": "[]", "extra": "{}"})
    );
}

/// Undeclared, locked, missing and empty parameters each fail with their own reason.
#[test]
fn parameter_rules() {
    let case = Case::new("render/parameter-rules");
    let run = case.run("status ext.yaml -o json").exits(1);
    assert_eq!(run.status_of("good")["phase"], "Ready");
    assert_eq!(run.condition("undeclared", "ParametersValid"), "False InvalidParameter");
    assert_eq!(run.condition("locked", "ParametersValid"), "False OverrideNotAllowed");
    assert_eq!(run.condition("omitted", "ParametersValid"), "False InvalidParameter");
    assert_eq!(run.condition("empty", "ParametersValid"), "False ParameterResolutionFailed");
    assert_eq!(run.status_of("locked")["phase"], "Failed");
    assert_eq!(run.condition("locked", "Ready"), "False OverrideNotAllowed");
    let run = case.run("render ext.yaml -o json").exits(1);
    assert_eq!(run.names(), ["good"]);
}

/// type checks a value: strings may spell numbers and booleans, but never lists.
#[test]
fn parameter_types() {
    let case = Case::new("render/parameter-types");
    let run = case.run("status ext.yaml -o json").exits(1);
    assert_eq!(run.status_of("good")["phase"], "Ready");
    assert_eq!(run.condition("bad-number", "ParametersValid"), "False InvalidParameter");
    assert_eq!(run.condition("bad-bool", "ParametersValid"), "False InvalidParameter");
    assert_eq!(run.condition("json-text", "ParametersValid"), "False InvalidParameter");
}

/// --raw prints the text before YAML is read, comments and spacing included.
#[test]
fn raw_text() {
    let case = Case::new("render/raw-text");
    let run = case.run("render ext.yaml --raw").exits(0).lacks("namespace: ops");
    assert!(run.stdout.contains("data:\n  # for red\n  team:    'red'\n"));
}

/// An instance reads what another renders, whatever their order.
#[test]
fn reads_another_render() {
    let case = Case::new("render/reads-another-render");
    let run = case.run("render ext.yaml -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "client")["data"], json!({"url": "https://api.example.com"}));
}

/// A healthy instance has the conditions of every step, in order, and Synced only when it syncs.
#[test]
fn ready_conditions() {
    let case = Case::new("render/ready-conditions");
    let run = case.run("status ext.yaml -o json").exits(0);
    assert_eq!(run.status_of("plain")["phase"], "Ready");
    assert_eq!(run.status_of("synced")["phase"], "Ready");
    let conditions = run.status_of("plain")["conditions"].as_array().unwrap().clone();
    let summaries: Vec<_> = conditions.iter().map(|it| json!([it["type"], it["status"], it["reason"]])).collect();
    assert_eq!(
        json!(summaries),
        json!([
            ["TemplateResolved", "True", "Success"],
            ["TargetNamespaceAllowed", "True", "Success"],
            ["ParametersValid", "True", "AllParametersResolved"],
            ["Rendered", "True", "Success"],
            ["Applied", "True", "Success"],
            ["Ready", "True", "Reconciled"]
        ])
    );
    assert_eq!(run.condition("synced", "Synced"), "True SyncActive");
}

/// An instance that exists only in the snapshot is reconciled when the input renders its Template.
#[test]
fn snapshot_instance_of_rendered_template() {
    let case = Case::new("render/snapshot-instance-of-rendered-template");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(0);
    assert_eq!(run.names(), ["home-page", "route"]);
    assert_eq!(run.object("ConfigMap", "shop/home-page")["data"], json!({"host": "www.example.com"}));
    let run = case.run("status ext.yaml -s cluster.yaml -o json");
    assert_eq!(run.names(), ["catalogue", "shop-route"]);
}

/// A snapshot may be a kind: List, or a JSON NamespaceList whose items have no kind.
#[test]
fn snapshot_lists() {
    let case = Case::new("render/snapshot-lists");
    let run = case.run("render ext.yaml -s list.yaml -s more.json -o json").exits(0);
    assert_eq!(run.each("/metadata/namespace"), ["billing", "search"]);
}

/// A child in the snapshot that its parent no longer renders is not reconciled.
#[test]
fn stale_child_in_snapshot() {
    let case = Case::new("render/stale-child-in-snapshot");
    let run = case.run("status ext.yaml -s cluster.yaml -o json").exits(0);
    assert_eq!(run.names(), ["fleet", "limits-blue"]);
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(0);
    assert_eq!(run.names(), ["limits-blue", "limits-blue"]);
    assert_eq!(run.object("ConfigMap", "limits-blue")["data"], json!({"pods": "10"}));
}

/// A value read from a Secret is masked in status, even in a message, until --show-secrets.
#[test]
fn status_masks_secrets() {
    let case = Case::new("render/status-masks-secrets");
    let run =
        case.run("status ext.yaml -s cluster.yaml -o json").exits(1).lacks("hunter2-pass").lacks("aHVudGVyMi1wYXNz");
    assert_eq!(run.condition("app", "Rendered"), "False TemplateExecutionFailed");
    case.run("status ext.yaml -o tree -s cluster.yaml")
        .exits(1)
        .has("app")
        .lacks("hunter2-pass")
        .lacks("aHVudGVyMi1wYXNz");
    case.run("status ext.yaml --show-secrets -s cluster.yaml -o json").has("hunter2-pass");
}

/// Without targetNamespaces only the Template's namespace may hold instances, but objects land anywhere.
#[test]
fn target_namespaces_default() {
    let case = Case::new("render/target-namespaces-default");
    let run = case.run("status ext.yaml -o json").exits(1);
    assert_eq!(run.status_of("home")["phase"], "Ready");
    assert_eq!(run.status_of("away")["phase"], "Failed");
    assert_eq!(run.condition("away", "TargetNamespaceAllowed"), "False NamespaceNotPermitted");
    let run = case.run("render ext.yaml -o json");
    assert_eq!(run.each("/metadata/namespace"), ["shop"]);
}

/// allow, deny, the wildcard and a selector each decide where an instance may live.
#[test]
fn target_namespaces_rules() {
    let case = Case::new("render/target-namespaces-rules");
    let run = case.run("status ext.yaml -s cluster.yaml -o json").exits(1);
    assert_eq!(run.status_of("allowed")["phase"], "Ready");
    assert_eq!(run.status_of("not-denied")["phase"], "Ready");
    assert_eq!(run.status_of("wildcard")["phase"], "Ready");
    assert_eq!(run.status_of("selected")["phase"], "Ready");
    assert_eq!(run.status_of("not-allowed")["phase"], "Failed");
    assert_eq!(run.condition("not-allowed", "TargetNamespaceAllowed"), "False NamespaceNotPermitted");
    assert_eq!(run.status_of("denied")["phase"], "Failed");
    assert_eq!(run.condition("denied", "TargetNamespaceAllowed"), "False NamespaceNotPermitted");
    assert_eq!(run.status_of("not-selected")["phase"], "Failed");
    assert_eq!(run.condition("not-selected", "TargetNamespaceAllowed"), "False NamespaceNotPermitted");
}

/// templateRef needs the right name and the right namespace; later conditions are absent.
#[test]
fn template_not_found() {
    let case = Case::new("render/template-not-found");
    let run = case.run("status ext.yaml -o json").exits(1);
    assert_eq!(run.status_of("good")["phase"], "Ready");
    assert_eq!(run.status_of("typo")["phase"], "Failed");
    assert_eq!(run.condition("typo", "TemplateResolved"), "False TemplateNotFound");
    assert_eq!(run.status_of("elsewhere")["phase"], "Failed");
    assert_eq!(run.condition("elsewhere", "Ready"), "False TemplateNotFound");
    assert_eq!(run.condition("typo", "Rendered"), "");
}

/// Tenants fan out to instances, which fan out to Namespaces; a grandchild fails alone.
#[test]
fn three_level_fan_out() {
    let case = Case::new("render/three-level-fan-out");
    let run = case.run("render ext.yaml --kind ConfigMap -s cluster.yaml -o json").exits(1);
    assert_eq!(run.each("/metadata/namespace"), ["blue-dev", "red-dev"]);
    assert_eq!(run.object("ConfigMap", "red-dev/contact")["data"], json!({"contact": "ann"}));
    let run = case.run("status ext.yaml -s cluster.yaml -o json");
    assert_eq!(run.names(), ["root", "space-blue-dev", "space-red-dev", "space-red-prod", "tenant-blue", "tenant-red"]);
    assert_eq!(run.status_of("root")["phase"], "Ready");
    assert_eq!(run.status_of("tenant-red")["phase"], "Ready");
    assert_eq!(run.status_of("space-red-dev")["phase"], "Ready");
    assert_eq!(run.condition("space-red-prod", "ParametersValid"), "False ParameterResolutionFailed");
}

/// 500 objects fit in status; with 501 they are still printed, and the instance fails.
#[test]
fn too_many_objects() {
    let case = Case::new("render/too-many-objects");
    let run = case.run("status template.yaml full.yaml -o json").exits(0);
    assert_eq!(run.status_of("bulk")["renderedResources"].as_array().unwrap().len(), 500);
    let run = case.run("status template.yaml over.yaml -o json").exits(1);
    assert_eq!(run.status_of("bulk")["phase"], "Failed");
    assert_eq!(run.condition("bulk", "Ready"), "False StatusTooLarge");
    let run = case.run("render template.yaml over.yaml -o json").exits(1);
    assert_eq!(run.items().len(), 501);
}

/// A parent renders one child instance per Tenant; children and their objects are all printed.
#[test]
fn two_level_fan_out() {
    let case = Case::new("render/two-level-fan-out");
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(0).prints_objects(&case.read("want.json"));
    assert_eq!(run.object("ConfigMap", "limits-red")["data"], json!({"pods": "25"}));
    let run = case.run("status ext.yaml -s cluster.yaml -o json").exits(0);
    assert_eq!(run.names(), ["fleet", "limits-blue", "limits-red"]);
    assert_eq!(run.status_of("fleet")["phase"], "Ready");
    assert_eq!(run.status_of("limits-blue")["phase"], "Ready");
    assert_eq!(run.status_of("limits-red")["phase"], "Ready");
}

/// CRLF input and a UTF-16 snapshot read like any other.
#[test]
fn windows_files() {
    let case = Case::new("render/windows-files");
    case.edit("ext.yaml", "\n", "\r\n");
    case.edit("cluster.yaml", "\n", "\r\n");
    let utf16: Vec<_> =
        format!("\u{feff}{}", case.read("cluster.yaml")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    case.write("cluster.yaml", utf16);
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "out")["data"], json!({"text": "one\ntwo\n", "city": "Malmö"}));
}

/// Rendered text is YAML 1.1: NO and on are booleans, a key y too, and 010 is octal.
#[test]
fn yaml_1_1_scalars() {
    let case = Case::new("render/yaml-1-1-scalars");
    let run = case.run("render ext.yaml -o json").exits(0);
    assert_eq!(
        run.object("Widget", "w")["spec"],
        json!({"country": false, "lamp": true, "true": 1, "mode": 8, "quoted": "NO"})
    );
}
