//! A plan is what the operators would do, which is not the difference between two renders.

use crate::support::Case;

const EDIT: &str = "diff ext.yaml --base old.yaml -s before.yaml -o json";
const CACHE: &str = "      name: {{ .parameters.tenant }}-cache\n";

fn fill_caches(case: &Case) {
    case.edit("ext.yaml", CACHE, &format!("{CACHE}    data: {{size: big}}\n"));
}

#[test]
fn the_children_of_a_failed_parent_still_follow_their_own_template() {
    let case = Case::stores();
    case.edit("ext.yaml", "{{- range .parameters.tenants }}", r#"{{- fail "no" }}{{- range .parameters.tenants }}"#);
    fill_caches(&case);
    let run = case.run(EDIT).exits(1);
    assert_eq!(run.changes(), ["update ConfigMap ops/blue-cache", "update ConfigMap ops/red-cache"]);
    assert_eq!(run.phases(), ["fleet: Ready -> Failed"]);
}

#[test]
fn a_failed_child_deletes_nothing() {
    let case = Case::stores();
    case.edit("ext.yaml", "-cache", r#"-hot{{ if eq .parameters.tenant "red" }}{{ fail "no" }}{{ end }}"#);
    let run = case.run(EDIT).exits(1);
    assert_eq!(run.changes(), ["create ConfigMap ops/blue-hot", "delete ConfigMap ops/blue-cache"]);
    assert_eq!(run.phases(), ["store-red: Ready -> Failed"]);

    let run = case.run("diff old.yaml --base ext.yaml -s before.yaml -o json").exits(1);
    assert_eq!(run.phases(), ["store-red: Failed -> Ready"]);
    let run = case.run("diff ext.yaml --base ext.yaml -s before.yaml -o json").exits(0);
    assert!(run.phases().is_empty() && run.stderr.contains("ops/store-red") && run.stderr.contains("both sides"));
}

#[test]
fn a_released_child_keeps_running() {
    let case = Case::stores();
    case.release_children("old.yaml");
    case.release_children("ext.yaml");
    fill_caches(&case);
    let run = case.run("diff ext.yaml --base old.yaml --base-snapshot before.yaml -s cluster.yaml -o json");
    assert_eq!(
        run.changes(),
        ["orphan TemplateInstance ops/store-red", "update ConfigMap ops/blue-cache", "update ConfigMap ops/red-cache"]
    );
}

#[test]
fn an_uninstalled_instance_takes_everything_with_it() {
    let case = Case::stores();
    let documents: Vec<_> = case.read("ext.yaml").split("\n---\n").map(String::from).collect();
    case.write("copy.yaml", &documents[1]);
    case.write("templates.yaml", [&documents[0][..], &documents[2]].join("\n---\n"));
    case.write("empty.yaml", "");
    for new in ["templates.yaml", "empty.yaml"] {
        let run = case.run(&format!("diff {new} --base old.yaml -s cluster.yaml -s copy.yaml -o json")).exits(1);
        assert_eq!(
            run.changes(),
            [
                "delete ConfigMap ops/blue-cache",
                "delete TemplateInstance ops/store-blue",
                "orphan ConfigMap ops/blue-data"
            ]
        );
    }
    assert_eq!(case.run("diff ext.yaml --base empty.yaml -s cluster.yaml -o json").exits(1).changes().len(), 3);
}

#[test]
fn an_instance_that_the_server_refuses_stays_as_it_was() {
    let case = Case::stores();
    case.edit("ext.yaml", "templateRef: {name: fleet, namespace: ops}", "templateRef: {name: fleet}");
    let run = case.run(&format!("{EDIT} --fail-on failure")).exits(1).has("ext.yaml:");
    assert!(run.changes().is_empty());
    assert_eq!(run.entries("errors").len(), 1);
}

#[test]
fn an_object_that_another_instance_takes_over_is_not_deleted() {
    let case = Case::with_old("base-ref");
    case.edit("ext.yaml", "TemplateInstance\nmetadata: {name: app", "TemplateInstance\nmetadata: {name: heir");
    assert!(case.run("diff ext.yaml --base old.yaml -o json").exits(0).changes().is_empty());
}

#[test]
fn two_sides_that_render_nothing_are_no_pass() {
    let case = Case::stores();
    case.run("diff ext.yaml --base old.yaml").exits(2).has("neither side renders");
    case.run("diff before.yaml --base cluster.yaml").exits(2).has("there is no Template");
}

#[test]
fn a_missing_base_says_which() {
    let case = Case::stores();
    case.run("diff ext.yaml").exits(2).has("--base-ref");
    case.run("diff ext.yaml --base gone.yaml").exits(2).has("gone.yaml does not exist").has("in the base");
    case.run("diff ext.yaml --live").exits(2).has("snapshot");
    case.run("diff ext.yaml --base old.yaml --ignore a..b").exits(2).has("write a path like");
}

#[test]
fn the_other_sides_snapshot_is_no_input() {
    let case = Case::new("diff/base-snapshot");
    let run = case.run("diff . --base-snapshot before.yaml -s cluster.yaml -o json");
    assert_eq!(run.changes(), ["create ConfigMap search/team-card", "delete ConfigMap legacy/team-card"]);
}

#[test]
fn another_spelling_of_what_is_stored_is_no_change() {
    let case = Case::with_old("workload");
    case.edit("ext.yaml", "{cpu: 0.5, memory: 1024Mi}", "{cpu: 500m, memory: 1Gi}");
    case.edit("ext.yaml", "stringData: {password: plum-otter-71}", "data: {password: cGx1bS1vdHRlci03MQ==}");
    case.run("diff ext.yaml --base old.yaml").exits(0);
}

#[test]
fn an_immutable_field_fails_the_instance() {
    let case = Case::with_old("workload");
    case.edit("ext.yaml", "name: view", "name: edit");
    let run = case.run("diff ext.yaml --base old.yaml --fail-on failure -o json").exits(1).has("ext.yaml:48");
    assert_eq!(run.phases(), ["shop: Ready -> Failed"]);
    assert!(run.json()["changes"][0]["refused"].as_str().unwrap().ends_with("cannot change roleRef"));
}

#[test]
fn a_refused_update_holds_back_all_else_of_its_instance() {
    let extension = |role: &str, child: &str| {
        format!(
            r#"
apiVersion: templates.v2.stakater.com/v2alpha1
kind: Template
metadata: {{name: parent}}
spec:
  gotemplate: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {{name: access}}
    roleRef: {{apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {role}}}
    ---
    apiVersion: templates.v2.stakater.com/v2alpha1
    kind: TemplateInstance
    metadata: {{name: {child}}}
    spec: {{templateRef: {{name: child, namespace: default}}}}
---
apiVersion: templates.v2.stakater.com/v2alpha1
kind: Template
metadata: {{name: child}}
spec: {{gotemplate: "{{apiVersion: v1, kind: ConfigMap, metadata: {{name: {{{{ .instance.name }}}} }}}}"}}
---
apiVersion: templates.v2.stakater.com/v2alpha1
kind: TemplateInstance
metadata: {{name: parent}}
spec: {{templateRef: {{name: parent, namespace: default}}}}
"#
        )
    };
    let case = Case::empty();
    case.write("old.yaml", extension("view", "red"));
    case.write("ext.yaml", extension("view", "blue"));
    case.run("diff ext.yaml --base old.yaml --fail-on delete").exits(1).has("2 to delete");
    case.write("ext.yaml", extension("edit", "blue"));
    case.run("diff ext.yaml --base old.yaml --fail-on delete,create")
        .exits(0)
        .has("1 to update, 1 installed object to change; 2 objects unchanged");
}

#[test]
fn what_the_operator_never_removes_is_no_change() {
    let case = Case::with_old("workload");
    case.edit("old.yaml", "stringData: {", "stringData: {user: admin, ");
    case.run("diff ext.yaml --base old.yaml").exits(0).has("stays in the cluster: Secret shop/login");

    let case = Case::new("package-operator/renamed-output-is-orphaned");
    case.edit("old.yaml", "{name: settings}", "{name: settings-v2, labels: {team: red}}");
    case.run("diff ext.yaml --base old.yaml").exits(0).has("stays in the cluster");
    assert_eq!(case.run("diff old.yaml --base ext.yaml -o json").fields(), [".metadata.labels.team: null -> red"]);
}

#[test]
fn ignored_fields_are_applied_only_along_with_others() {
    let case = Case::with_old("workload");
    case.edit("ext.yaml", "{mode: revert}", "{mode: revert, ignoreFields: [spec.replicas]}");
    case.edit("ext.yaml", "replicas: 2", "replicas: 3");
    case.run("diff ext.yaml --base old.yaml").exits(0).has("sync.ignoreFields");
    case.edit("ext.yaml", "web:1", "web:2");
    let image = ".spec.template.spec.containers[name=web].image: web:1 -> web:2";
    assert_eq!(case.run("diff ext.yaml --base old.yaml -o json").fields(), [".spec.replicas: 2 -> 3", image]);
    let run = case.run("diff ext.yaml --base old.yaml --ignore spec.template.spec.containers[*].image -o json");
    assert_eq!(run.fields(), [".spec.replicas: 2 -> 3"]);
}

#[test]
fn creating_what_exists_is_a_takeover() {
    let case = Case::new("diff/base-path");
    case.write("cluster.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: added, namespace: ops}}");
    case.run("diff ext.yaml --base old.yaml -s cluster.yaml").has("has it already: ConfigMap ops/added");
}
