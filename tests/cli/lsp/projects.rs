use super::*;

const NONE: [&str; 0] = [];

const BROKEN: &str = "\
apiVersion: templates.v2.stakater.com/v2alpha1
kind: Template
metadata: {name: lone}
spec:
  sync: {mode: revert}
  gotemplate: '{{ toYaml . }}'
";

#[test]
fn the_nearest_settings_decide() {
    let case = extension();
    case.write("one/.fanout.yaml", "paths: .");
    case.write("two words/.fanout.yaml", "paths: .\nlint: {rules: {unknown-function: allow}}");
    let mut editor = Editor::start(&case);
    // Neither is ever saved.
    editor.set("one/é.yaml", BROKEN);
    editor.set("two words/new.yaml", BROKEN);
    assert_eq!(editor.rules("one/é.yaml"), ["unknown-function"]);
    assert_eq!(editor.rules("two words/new.yaml"), NONE);
    editor.close("one/é.yaml");
    assert_eq!(editor.rules("one/é.yaml"), NONE);
}

#[test]
fn without_settings_a_file_goes_with_its_chart_or_alone() {
    let case = extension();
    std::fs::remove_file(case.path(".fanout.yaml")).unwrap();
    let mut editor = Editor::start(&case);
    editor.replace(CHILD, "| upper", "| toYaml");
    editor.set("lone.yaml", BROKEN);
    assert_eq!(editor.rules(CHILD), ["unknown-function"]);
    assert_eq!(editor.rules("lone.yaml"), ["unknown-function"]);
}

#[test]
fn other_yaml_is_left_alone_and_a_plain_chart_is_judged_as_helm_would() {
    let case = extension();
    std::fs::remove_file(case.path(".fanout.yaml")).unwrap();
    let (mut editor, template) = (Editor::start(&case), "charts/cache/templates/settings.yaml");
    editor.set("compose.yaml", "services: [");
    editor.open(template);
    editor.diagnostics(template);
    assert!(editor.published.iter().all(|(_, list)| list.is_empty()), "{:?}", editor.published);
    editor.replace(template, "| quote", "| qoute");
    assert_eq!(editor.rules(template).len(), 1);
}

#[test]
fn a_template_that_the_settings_leave_out_is_said_to_be_unchecked() {
    let case = extension();
    case.write("forgotten.yaml", BROKEN);
    let mut editor = Editor::start(&case);
    editor.open("forgotten.yaml");
    assert_has(editor.diagnostics("forgotten.yaml")[0]["message"].as_str().unwrap(), "this file is not checked");
}

#[test]
fn changes_on_disk_count_with_no_word_from_the_editor() {
    let case = extension();
    let mut editor = Editor::start(&case);
    editor.open(CHILD);
    assert_eq!(editor.rules(CHILD), NONE);
    case.edit(CLUSTER, "tier: silver", "tier: platinum");
    editor.wait_for_rules(CHILD, &["render-failed"]);
    case.write("chart/.fanout.yaml", "paths: .\nnamespace: platform");
    editor.wait_for_rules(CHILD, &[]);
}

#[test]
fn a_snapshot_outside_the_project_goes_with_it() {
    let case = extension();
    std::fs::remove_file(case.path(".fanout.yaml")).unwrap();
    case.write("chart/.fanout.yaml", "paths: .\nnamespace: platform\nsnapshot: ../cluster.yaml");
    let mut editor = Editor::start(&case);
    editor.open(CHILD);
    assert_eq!(editor.rules(CHILD), NONE);
    editor.replace(CLUSTER, "tier: silver", "tier: platinum");
    assert_eq!(editor.rules(CHILD), ["render-failed"]);
}

#[cfg(unix)]
#[test]
fn files_are_named_by_the_link_that_the_editor_came_through() {
    let case = extension();
    std::os::unix::fs::symlink(".", case.path("link")).unwrap();
    let mut editor = Editor::start(&case);
    editor.replace("link/cluster.yaml", "tier: silver", "tier: platinum");
    assert_eq!(editor.rules(&format!("link/{CHILD}")), ["render-failed"]);
}
