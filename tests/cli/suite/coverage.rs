//! `--coverage`, `--lcov` and `--min-coverage`.

use serde_json::{Value, json};

use super::{BREAK_RED, THREE_QUOTAS, with_case, with_suite};
use crate::support::Case;

fn happy_path() -> Case {
    with_case(&format!("asserts: [{THREE_QUOTAS}]"))
}

/// The uncovered lines of each file that has any.
fn uncovered(case: &Case, arguments: &str) -> Value {
    let report = case.run(&format!("test --coverage -o json {arguments}")).exits(0).json();
    let files =
        report["coverage"]["files"].as_array().unwrap().iter().filter(|file| file["uncoveredLines"] != json!([]));
    Value::Object(files.map(|file| (file["file"].as_str().unwrap().into(), file["uncoveredLines"].clone())).collect())
}

#[test]
fn the_table_names_the_files_that_a_person_edits() {
    insta::assert_snapshot!(happy_path().run("test --coverage").exits(0).stdout);
}

#[test]
fn a_guard_is_covered_by_the_case_that_trips_it() {
    assert_eq!(
        uncovered(&happy_path(), ""),
        json!({"quotas/files/child.tpl": [2], "quotas/templates/about.yaml": [2]})
    );
    let case = with_suite(&format!(
        "tests:
  - {{it: renders, asserts: [{THREE_QUOTAS}]}}
  - {{it: guards pods, patch: [{BREAK_RED}], asserts: [{{failedInstance: {{name: quota-for-red}}}}]}}
  - {{it: guards mode, set: {{mode: x}}, asserts: [{{failedTemplate: {{}}}}]}}
"
    ));
    assert_eq!(uncovered(&case, ""), json!({}));
}

#[test]
fn a_gotemplate_line_that_only_helm_printed_is_not_covered() {
    let case = happy_path();
    let inline = "    {{ `{{ if false }}` }}\n    never: printed\n    {{ `{{ end }}` }}\n";
    case.write("quotas/templates/templates.yaml", case.read("quotas/templates/templates.yaml") + inline);
    assert_eq!(uncovered(&case, "")["quotas/templates/templates.yaml"], json!([30]));
}

#[test]
fn the_chart_of_an_instance_is_covered_too() {
    let case = Case::copy_of("examples/workspaces");
    let helpers = "examples/workspaces/charts/workspace/templates/_helpers.tpl";
    case.write(helpers, case.read(helpers) + "{{- define \"unused\" }}x{{ end }}\n");
    assert_eq!(uncovered(&case, ""), json!({helpers: [6]}));
}

#[test]
fn lcov_replaces_only_its_own_file() {
    let case = happy_path();
    case.run("test --lcov out/lcov.info").exits(0);
    case.run("test --lcov out/lcov.info").exits(0);
    let child = "SF:quotas/files/child.tpl\nBRDA:1,0,0,0\nBRDA:1,0,1,2\nBRDA:4,1,0,2\nBRDA:4,1,1,0\nBRF:4\nBRH:2\n\
                 DA:1,2\nDA:2,0\nDA:4,2\nDA:5,3\n";
    assert!(case.read("out/lcov.info").contains(child), "{}", case.read("out/lcov.info"));
    let cluster = case.read("cluster.yaml");
    case.run("test --lcov cluster.yaml").exits(2);
    assert_eq!(case.read("cluster.yaml"), cluster);
}

#[test]
fn the_minimum_is_for_lines_and_for_branches() {
    let case = happy_path();
    case.run("test --min-coverage 50").exits(0);
    case.run("test --min-coverage 51").exits(1).has("50.0% of the branches").lacks("of the lines");
    case.run("test --min-coverage 100").exits(1).has("of the lines");
    case.run("test --min-coverage 101").exits(2);
}
