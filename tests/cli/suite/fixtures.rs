//! What a case runs on: inherited keys, matrices and edits.

use serde_json::Value;

use super::{HEAD, SUITE, THREE_QUOTAS, judge_cases, run_case, with_case, with_suite};
use crate::support::{Case, Run};

fn names(run: &Run) -> Vec<Value> {
    run.json()["suites"][0]["cases"].as_array().unwrap().iter().map(|case| case["name"].clone()).collect()
}

#[test]
fn a_case_inherits_and_values_append() {
    let case = with_suite(
        r#"values: [../fifteen.yaml]
set: {mode: never}
x-pods: &pods {select: {namespace: red-dev}, equal: {path: spec.hard.pods, value: "15"}}
tests:
  - {it: inherits, asserts: [*pods]}
  - {it: appends, values: [../empty.yaml], asserts: [*pods]}
  - it: merges
    set: {pods: 3}
    release: {namespace: other}
    asserts:
      - {select: {namespace: red-dev}, equal: {path: spec.hard.pods, value: "3"}}
      - {select: {scope: installed, namespace: other, name: about}, equal: {path: data.mode, value: never}}
  - {it: leaves nothing behind, asserts: [*pods]}
"#,
    );
    case.write("fifteen.yaml", "pods: 15\n");
    case.write("empty.yaml", "");
    case.run("test").exits(0).has("4 passed");
}

#[test]
fn snapshots_repeat_and_parameters_replace_reads() {
    let tenant = "apiVersion: tenantoperator.stakater.com/v1beta3, kind: Tenant";
    let services = |count: usize| format!("asserts: [{{select: {{kind: Service}}, hasDocuments: {{count: {count}}}}}]");
    let repeat = format!("repeat: {{count: 40, objects: [{{{tenant}, metadata: {{name: 'team-${{i}}'}}}}]}}");
    judge_cases(&[
        (&format!("snapshot: [{{{repeat}}}], {}", services(42)), None),
        (&format!("snapshot: [{{{tenant}, metadata: {{name: red}}}}], {}", services(2)), None),
        (&format!("parameters: {{quotas: {{tenants: [{{metadata: {{name: green}}}}]}}}}, {}", services(1)), None),
        (&format!("parameters: {{quotsa: {{tenants: []}}}}, {}", services(2)), Some("did you mean `quotas`?")),
        (&format!("parameters: {{quotas: {{tenant: []}}}}, {}", services(2)), Some("did you mean `tenants`?")),
        (&format!("patch: [{{kind: Tenant, name: rde, merge: {{}}}}], {}", services(2)), Some("did you mean `red`?")),
        (&format!("delete: [{{kind: Tenant, name: blue}}], {}", services(1)), None),
    ]);
}

#[test]
fn a_matrix_runs_every_combination_under_every_release() {
    let case = with_suite(
        r#"operatorVersion: [0.0.7, 0.0.8]
tests:
  - it: ${team} has a quota
    matrix: {team: [red, blue], n: [prod]}
    asserts: [{select: {namespace: "${team}-${n}"}, hasDocuments: {count: 1}}]
"#,
    );
    let run = case.run("test -o json").exits(1);
    let expected = [("red", 7), ("red", 8), ("blue", 7), ("blue", 8)];
    assert_eq!(names(&run), expected.map(|(team, patch)| format!("{team} has a quota [n=prod, operator 0.0.{patch}]")));
    assert_eq!([&run.json()["summary"]["passed"], &run.json()["summary"]["failed"]], [2, 2]);
    assert_eq!(names(&case.run("test -o json --operator-version main --filter red")), ["red has a quota [n=prod]"]);
}

#[test]
fn a_lone_variable_keeps_its_type() {
    let port = "asserts: [{select: {name: usage-red}, equal: {path: 'spec.ports[0].port', value: '${port}'}}]";
    judge_cases(&[
        (&format!("matrix: {{port: [8080]}}, {port}"), None),
        (&format!("matrix: {{port: ['8080']}}, {port}"), Some("differs")),
    ]);
    run_case(&format!("matrix: {{team: [red]}}, asserts: [{THREE_QUOTAS}]")).exits(0).has("nothing uses the matrix");
}

#[test]
fn settings_are_no_suite_and_give_the_paths() {
    let case = with_case(&format!("asserts: [{THREE_QUOTAS}]"));
    case.edit(SUITE, "chart: ../quotas\n", "");
    case.run("test").exits(2).has("nothing to install");
    case.write(".fanout.yaml", "paths: [quotas]\n");
    case.run("test").exits(0);
    Run::of(case.command("test").current_dir(case.path("quotas/files")), "").exits(0);
}

#[test]
fn each_document_of_a_file_is_a_suite_and_runs_once() {
    let suite = format!("tests: [{{it: works, asserts: [{THREE_QUOTAS}]}}]\n");
    with_suite(&format!("{suite}---\n{HEAD}{suite}"))
        .run(&format!("test . {SUITE}"))
        .exits(0)
        .has("2 suites: 2 passed");
}

#[test]
fn what_no_case_renders_is_named() {
    let case = with_case("asserts: [{hasDocuments: {count: 0}}]");
    case.edit(SUITE, "[../cluster.yaml]", "[]");
    case.run("test").exits(0).has("quotas-child").has("Tenant");
    assert_eq!(run_case(&format!("asserts: [{THREE_QUOTAS}]")).exits(0).stderr, "");
}

#[test]
fn what_would_make_a_check_idle_is_named() {
    run_case("asserts: [{select: {kind: “Service”}, hasDocuments: {count: 0}}]")
        .has("warning")
        .has(&format!("{SUITE}:6:"));
    let case = Case::copy_of("examples/database-url");
    let suite = "examples/database-url/tests/database-url.fanout.yaml";
    case.edit(suite, "tests:", "set: {a: 1}\nparameters: {database-url: {.password: x}}\ntests:");
    let run = case.run("test").exits(1).has("no parameters to replace");
    assert_eq!(run.stderr.matches("no chart to take them").count(), 1);
}
