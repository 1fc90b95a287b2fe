//! `--live`. The snapshot of the case `workload` is a real API server's export.

use crate::support::Case;

const LIVE: &str = "diff ext.yaml --live -s cluster.yaml -o json";

/// [`Case::stores`], and as `live.yaml` what it makes of both tenants.
fn running_stores(edit: impl Fn(&Case)) -> Case {
    let case = Case::stores();
    edit(&case);
    case.write("live.yaml", case.run("render ext.yaml -s before.yaml --as-applied").exits(0).stdout);
    case
}

#[test]
fn what_the_server_added_or_normalised_is_no_change() {
    let run = Case::new("diff/workload").run(LIVE).exits(0);
    assert_eq!(run.json()["summary"]["unchanged"], 4);
}

/// The fields are those that `kubectl diff --server-side` showed for the same edit.
#[test]
fn a_field_that_the_operator_manages_and_omits_is_removed() {
    let case = Case::new("diff/workload");
    for dropped in ["tier: front", "args: [--fast]", r#"- {name: DEBUG, value: "1"}"#, ", {name: admin, port: 81}"] {
        case.edit("ext.yaml", dropped, "");
    }
    assert_eq!(
        case.run(LIVE).exits(1).fields(),
        [
            ".metadata.labels.tier: front -> null",
            r#".spec.template.spec.containers[name=web].args: ["--fast"] -> null"#,
            r#".spec.template.spec.containers[name=web].env[name=DEBUG]: {"name":"DEBUG","value":"1"} -> null"#,
            r#".spec.ports[name=admin]: {"name":"admin","port":81,"protocol":"TCP","targetPort":81} -> null"#,
        ]
    );
}

#[test]
fn a_placeholder_is_not_compared() {
    let case = Case::new("diff/workload");
    case.edit("cluster.yaml", "cGx1bS1vdHRlci03MQ==", "ZmFub3V0LXNlY3JldC1wbGFjZWhvbGRlcg==");
    case.run(LIVE).exits(0).has("not compared: Secret shop/login");
}

#[test]
fn a_dropped_child_takes_its_live_objects_with_it() {
    let case = running_stores(|_| {});
    case.run("diff ext.yaml --live -s before.yaml -s live.yaml").exits(0);
    let expected =
        ["delete ConfigMap ops/red-cache", "delete TemplateInstance ops/store-red", "orphan ConfigMap ops/red-data"];
    assert_eq!(case.run(&format!("{LIVE} -s live.yaml")).changes(), expected);
    assert_eq!(case.run(&format!("{LIVE} --base-snapshot live.yaml")).changes(), expected);
}

#[test]
fn a_parameter_that_a_child_loses_is_a_change() {
    let case = running_stores(|_| {});
    case.edit("live.yaml", "  parameters:\n", "  parameters:\n  - {name: size, value: big}\n");
    let run = case.run("diff ext.yaml --live -s before.yaml -s live.yaml -o json");
    assert_eq!(run.fields(), [r#".spec.parameters[name=size]: {"name":"size","value":"big"} -> null"#; 2]);
}

#[test]
fn a_failing_instance_keeps_its_live_objects() {
    let case = running_stores(|_| {});
    case.edit("ext.yaml", "{{- range .parameters.tenants }}", r#"{{- fail "no" }}{{- range .parameters.tenants }}"#);
    let run = case.run(&format!("{LIVE} -s live.yaml")).exits(1);
    assert!(run.changes().is_empty());
    assert_eq!(run.phases(), ["fleet: Ready -> Failed"]);
}

#[test]
fn the_instances_of_another_extension_do_not_count() {
    let case = running_stores(|case| case.release_children("ext.yaml"));
    case.write("other.yaml", Case::new("diff/base-ref").read("ext.yaml"));
    let run = case.run("diff other.yaml --live -s live.yaml -o json").exits(1);
    assert_eq!(run.changes(), ["create ConfigMap ops/out"]);
    assert!(run.phases().is_empty() && run.entries("stillFailing").is_empty());
}

#[test]
fn base_files_say_which_live_instances_are_uninstalled() {
    let case = running_stores(|_| {});
    case.write("empty.yaml", "");
    let summary = &case.run("diff empty.yaml --base old.yaml --live -s live.yaml -o json").exits(1).json()["summary"];
    assert_eq!([&summary["delete"], &summary["orphan"]], [4, 2]);
}

#[test]
fn the_status_in_the_snapshot_says_what_is_frozen_or_failed() {
    let case = Case::new("diff/live");
    case.edit("ext.yaml", "  sync: {mode: revert}\n", "");
    case.edit("cluster.yaml", "  uid: uid-1\nspec:", "  uid: uid-1\nstatus: {phase: Failed}\nspec:");
    let run = case.run(&format!("{LIVE} --operator-version main"));
    assert_eq!((run.changes().len(), run.phases()), (3, vec!["app: Failed -> Ready".into()]));
    case.edit("cluster.yaml", "{phase: Failed}", r#"{phase: Ready, firstAppliedAt: "2026-01-01T00:00:00Z"}"#);
    case.run(&format!("{LIVE} --operator-version main")).exits(0).has("frozen");
}

#[test]
fn an_object_template_owns_by_reference() {
    let case = Case::new("package-operator/renamed-output-is-orphaned");
    case.write("cluster.yaml", case.run("render old.yaml --as-applied").stdout);
    case.run("diff old.yaml --live -s cluster.yaml").exits(0);
    assert_eq!(case.run(LIVE).changes(), ["create ConfigMap apps/settings-v2", "orphan ConfigMap apps/settings"]);
}
