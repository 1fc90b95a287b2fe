//! Steps, each of which starts from the settled state before it.

use super::{BREAK_RED, THREE_QUOTAS, judge_cases, with_case, with_suite};

#[test]
fn changes_follow_the_cluster() {
    with_suite(
        r#"tests:
  - it: follows the cluster
    steps:
      - apply: [{apiVersion: v1, kind: Namespace, metadata: {name: red-ci, labels: {stakater.com/tenant: red}}}]
        asserts:
          - changes:
              create: [{kind: ResourceQuota, namespace: red-ci}]
              update: [{kind: TemplateInstance, name: quota-for-red}]
      - set: {pods: 12}
        asserts:
          - changes: {update: [{name: quota-for-red}, {kind: ResourceQuota, instance: quota-for-red}]}
      - patch: [{kind: Tenant, name: blue, merge: {metadata: {annotations: {example.com/pods: "30"}}}}]
        asserts:
          - {select: {kind: ResourceQuota}, changes: {update: [{namespace: blue-dev}]}}
          - {select: {namespace: red-ci}, equal: {path: spec.hard.pods, value: "12"}}
      - delete: [{kind: Tenant, name: blue}]
        asserts:
          - changes:
              delete: [{kind: TemplateInstance, name: quota-for-blue}, {kind: Service, name: usage-blue}]
              orphan: [{kind: ResourceQuota, namespace: blue-dev}]
      - operatorVersion: 0.0.7
        asserts: [{changes: {}}]
"#,
    )
    .run("test")
    .exits(0);
}

#[test]
fn changes_are_exhaustive() {
    let blue_leaves = |changes: &str| {
        let deleted = "{kind: TemplateInstance}, {kind: Service}";
        format!(
            "steps: [{{delete: [{{kind: Tenant, name: blue}}], asserts: [{{changes: {{delete: [{deleted}{changes}}}}}]}}]"
        )
    };
    judge_cases(&[
        (&blue_leaves("], orphan: [{namespace: blue-dev}]"), None),
        (&blue_leaves("]"), Some("is not listed under `orphan`")),
        (&blue_leaves(", {namespace: blue-dev}]"), Some("not those that are listed")),
        (&blue_leaves("], orphan: [{namespace: blue-dev}, {namespace: red-dev}]"), Some("less than is listed")),
    ]);
}

#[test]
fn what_fails_in_a_step_keeps_its_objects() {
    let unchanged = format!("{{changes: {{}}, select: {{kind: ResourceQuota}}}}, {THREE_QUOTAS}");
    let break_red =
        format!("{{patch: [{BREAK_RED}], asserts: [{{failedInstance: {{name: quota-for-red}}}}, {unchanged}]}}");
    judge_cases(&[
        (&format!("steps: [{break_red}, {{set: {{mode: never}}, asserts: [{unchanged}]}}]"), None),
        (&format!("steps: [{{patch: [{BREAK_RED}], asserts: [{unchanged}]}}]"), Some("pods must be a number")),
        (&format!("steps: [{{set: {{mode: alwys}}, asserts: [{{failedTemplate: {{}}}}, {unchanged}]}}]"), None),
    ]);
}

#[test]
fn a_step_can_upgrade_the_chart_or_uninstall_an_instance() {
    let case = with_case(
        "steps: [{chart: ../v2, asserts: [{changes: {update: [{kind: Service}]}}]}, \
         {delete: [{kind: TemplateInstance, namespace: ops, name: quotas}], asserts: [{changes: \
         {delete: [{kind: TemplateInstance}, {kind: Service}], orphan: [{kind: ResourceQuota}]}}]}]",
    );
    let files =
        ["Chart.yaml", "values.yaml", "templates/templates.yaml", "templates/instance.yaml", "files/parent.tpl"];
    for file in files.into_iter().chain(["files/child.tpl"]) {
        case.write(format!("v2/{file}"), case.read(&format!("quotas/{file}")).replace("8080", "9090"));
    }
    case.run("test").exits(0);
}

#[test]
fn a_change_to_an_immutable_field_fails_the_step() {
    let case = crate::support::Case::new("diff/workload");
    case.write("new.yaml", case.read("ext.yaml").replace("name: view", "name: edit"));
    let run = |asserts: &str| {
        let step = format!("{{paths: [new.yaml], asserts: [{asserts}]}}");
        case.write("a.fanout.yaml", format!("paths: [ext.yaml]\ntests: [{{it: upgrades, steps: [{step}]}}]\n"));
        case.run("test")
    };
    run("{changes: {update: [{kind: RoleBinding}]}}").exits(1).has("cannot change roleRef").has("new.yaml:48");
    run("{failedInstance: {name: shop, reason: ApplyFailed, errorPattern: roleRef}}").exits(0);
}
