use std::collections::BTreeMap;

use super::*;

const IN_LOOP: &str = "  {{- if $tier }}";
const CHART: &str = "chart/templates/templates.yaml";

fn labels(items: &BTreeMap<String, String>) -> Vec<&str> {
    items.keys().map(String::as_str).collect()
}

#[test]
fn declared_parameters_complete_however_unfinished_the_action_is() {
    let case = extension();
    let mut editor = Editor::start(&case);
    let typed = [
        "{{ .parameters.‸",
        "{{ .parameters.te‸ }}",
        "{{- if eq $.parameters.‸",
        "{{ if .parameters.‸ }}{{ end }}",
        "{{ range list 1 }}{{ with 1 }}{{ printf \"%s\" (lower $.parameters.‸",
        "{{ $p := .parameters }}{{ $p.‸",
        "{{ with .parameters }}{{ .‸ }}{{ end }}",
        "{{ (default dict .parameters).‸",
        "{{ if false }}{{ .parameters.‸ }}{{ end }}",
        "{{ printf \"%s\"\n  .parameters.‸\n  | quote }}",
    ];
    for text in typed {
        let items = editor.complete(CHILD, "kind:", &format!("{text}\nkind:"));
        assert_eq!(labels(&items), ["comment", "tenant", "tier"], "{text}");
        assert_eq!((&*items["tier"], items["comment"].contains("optional")), ("string", true), "{text}");
    }
}

#[test]
fn they_complete_in_block_scalars_and_inside_helms_quotes() {
    let case = extension();
    let mut editor = Editor::start(&case);
    assert_eq!(labels(&editor.complete("plain.yaml", ".password | b64enc | quote }}", ".‸")), ["password"]);
    for (old, typed) in [(".size | quote }}", ".‸"), (".size |", ".s‸ |"), (".shape |", ".‸ |")] {
        assert_eq!(labels(&editor.complete(INLINE, old, typed)), ["shape", "size"], "{old}");
    }
}

#[test]
fn a_loop_variable_has_the_fields_of_the_snapshot_and_of_the_schema() {
    let case = extension();
    let mut editor = Editor::start(&case);
    let spec = editor.complete(PARENT, IN_LOOP, &format!("{{{{ $tenant.spec.‸\n{IN_LOOP}"));
    assert_eq!(spec["quota"], "string");
    assert_eq!(spec["desc"], "string, optional: in 1 of 3");
    assert_eq!(spec["namespaces"], "dict, optional: in 0 of 3");
    let metadata = editor.complete(PARENT, IN_LOOP, &format!("{{{{ $tenant.metadata.‸\n{IN_LOOP}"));
    assert_eq!((&*metadata["name"], &*metadata["annotations"]), ("string", "dict, optional"));
    let absent = editor.complete(PARENT, IN_LOOP, &format!("{{{{ $tenant.spec.namespaces.‸\n{IN_LOOP}"));
    assert!(absent.contains_key("withTenantPrefix"), "{absent:?}");

    editor.replace(".fanout.yaml", "snapshot: cluster.yaml\n", "");
    assert!(editor.complete(PARENT, IN_LOOP, &format!("{{{{ $tenant.spec.‸\n{IN_LOOP}")).contains_key("quota"));
}

#[test]
fn only_variables_in_scope_complete() {
    let case = extension();
    let mut editor = Editor::start(&case);
    assert_eq!(labels(&editor.complete(PARENT, IN_LOOP, "  {{- if $‸ }}")), ["$", "$tenant", "$tier"]);
    assert_eq!(labels(&editor.complete(PARENT, "\n{{- end }}", "\n{{- end }}{{ $t‸")), ["$"]);
}

#[test]
fn each_layer_has_its_own_functions() {
    let case = extension();
    let mut editor = Editor::start(&case);
    let of_operator = editor.complete(INLINE, ".size | quote", ".size | to‸");
    assert!(of_operator["toJson"] == "toJson(any)" && !of_operator.contains_key("toYaml"));
    assert!(!of_operator.contains_key("range"));
    assert!(editor.complete(INLINE, ".region | quote", ".region | to‸").contains_key("toYaml"));
    assert!(editor.complete(CHILD, "kind:", "{{ ra‸\nkind:").contains_key("range"));
}

#[test]
fn a_chart_has_its_values_objects_and_named_templates() {
    let case = extension();
    let mut editor = Editor::start(&case);
    let mut complete = |file, old, typed| editor.complete(file, old, typed);
    assert_eq!(labels(&complete(CHART, ".Values.ingress.host }}", ".Values.ingress.‸")), ["enabled", "host"]);
    assert!(complete("chart/templates/_helpers.tpl", ".region | quote }}", ".‸").contains_key("banner"));
    assert!(complete("charts/cache/templates/settings.yaml", ".owner", ".‸").contains_key("owner"));
    assert!(complete(CHART, ".Release.Name", ".Chart.‸").contains_key("AppVersion"));
    assert_eq!(complete(CHART, ".Files.Get", ".Files.‸")["Glob"], "Glob(string)");
    assert_eq!(labels(&complete(CHART, "\"tiers.labels\" . | nindent 4 }}", "\"tiers.‸")), ["tiers.labels"]);
}

#[test]
fn nothing_completes_in_text_comments_and_strings() {
    let case = extension();
    let mut editor = Editor::start(&case);
    for text in ["example.‸", "{{/* .parameters.‸ */}}", "{{ quote \"a.‸\" }}", "{{ 1.‸"] {
        assert_eq!(editor.complete(CHILD, "kind:", &format!("{text}\nkind:")), BTreeMap::new(), "{text}");
    }
}
