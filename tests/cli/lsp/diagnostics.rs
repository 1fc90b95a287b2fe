use super::editor::rules_of;
use super::*;

const NONE: [&str; 0] = [];

fn messages(editor: &mut Editor, file: &str) -> String {
    editor.diagnostics(file).iter().map(|diagnostic| format!("{}\n", diagnostic["message"])).collect()
}

#[test]
fn an_unsaved_fault_is_marked_in_utf16_columns_until_it_is_taken_back() {
    for line_end in ["\n", "\r\n"] {
        let case = extension();
        let mut editor = Editor::start(&case);
        editor.set(CHILD, &case.read(CHILD).replace('\n', line_end));
        assert_eq!(editor.rules(CHILD), NONE);
        editor.replace(CHILD, "{{ .parameters.tenant ", "{{/* 🚀é */}}{{ .parameters.tenant | toYaml ");
        assert_eq!(editor.rules(CHILD), ["unknown-function"]);
        let found = editor.diagnostics(CHILD);
        assert_eq!(editor.marked_text(CHILD, &found[0]), "toYaml");
        assert_has(found[0]["message"].as_str().unwrap(), "\nhelp: ");
        editor.replace(CHILD, "| toYaml ", "");
        assert_eq!(editor.rules(CHILD), NONE);
    }
}

#[test]
fn they_are_those_of_lint() {
    let case = probed_extension();
    case.edit(PARENT, SAFE_READ, UNSAFE_READ);
    case.edit(PARENT, "{{ $tier | quote }}", "{{ $tier }}");
    let mut editor = Editor::start(&case);
    editor.open(CHILD);
    let linted = case.run("lint -o json").json();
    let in_parent = linted["diagnostics"].as_array().unwrap().iter().filter(|finding| finding["file"] == PARENT);
    let mut expected: Vec<_> = in_parent.map(|finding| finding["rule"].as_str().unwrap()).collect();
    let diagnostics = editor.diagnostics(PARENT);
    let mut shown: Vec<_> = diagnostics.iter().filter_map(|diagnostic| diagnostic["code"].as_str()).collect();
    expected.sort_unstable();
    shown.sort_unstable();
    assert!(expected.contains(&"optional-key") && expected.contains(&"unquoted-value"), "{expected:?}");
    assert_eq!(shown, expected);
}

#[test]
fn probes_follow_and_what_they_found_stays_in_view_while_typing() {
    let case = probed_extension();
    let mut editor = Editor::start(&case);
    editor.set(PARENT, &case.read(PARENT).replace(SAFE_READ, UNSAFE_READ));
    assert_eq!(editor.rules(PARENT), ["optional-key"]);
    let of_parent = |editor: &Editor| -> Vec<_> {
        editor.published.iter().filter(|(file, _)| file == PARENT).map(|(_, list)| list.clone()).collect()
    };
    assert_eq!(rules_of(&of_parent(&editor)[0]), NONE);

    editor.published.clear();
    editor.replace(PARENT, "{{- range", "{{- /* a new line */}}\n{{- range");
    editor.diagnostics(PARENT);
    let first = &of_parent(&editor)[0];
    assert_eq!(rules_of(first), ["optional-key"]);
    assert_has(&editor.marked_text(PARENT, &first[0]), ".annotations");
}

#[test]
fn only_the_last_of_many_quick_edits_counts() {
    let case = probed_extension();
    let mut editor = Editor::start(&case);
    let child = editor.text(CHILD);
    (0..30).for_each(|number| editor.set(CHILD, &format!("{child}{{{{ unknown{number} }}}}")));
    assert_has(&messages(&mut editor, CHILD), "unknown29");
    editor.set(CHILD, &child);
    editor.diagnostics(CHILD);
    editor.published.clear();
    (0..30).for_each(|number| editor.set(CHILD, &format!("{child}{{{{/* {number} */}}}}")));
    editor.diagnostics(CHILD);
    // A cancelled check has seen no instance, and would report that.
    assert!(editor.published.iter().all(|(_, list)| rules_of(list).is_empty()), "{:?}", editor.published);
}

#[test]
fn an_edit_of_the_snapshot_marks_the_template_which_need_not_be_open() {
    let case = extension();
    let mut editor = Editor::start(&case);
    editor.replace(CLUSTER, "tier: silver", "tier: platinum");
    assert_eq!(editor.rules(CHILD), ["render-failed"]);
    editor.open(PARENT);
    editor.close(CLUSTER);
    assert_eq!(editor.rules(CHILD), NONE);
}

#[test]
fn a_related_place_is_in_its_own_file() {
    let case = extension();
    let mut editor = Editor::start(&case);
    editor.replace(INLINE, "{{ .Values.region | quote }}", "{{ .Values.region.name }}");
    let found = editor.diagnostics(INLINE);
    assert_eq!(editor.file_of(&found[0]["relatedInformation"][0]["location"]["uri"]), "production.yaml");
}

#[test]
fn what_stops_the_checks_is_marked_and_named_in_the_open_files() {
    let case = extension();
    let faults = [
        (CLUSTER, "{quota: large}", "{quota: large", "cluster.yaml"),
        (".fanout.yaml", "namespace:", "namspace:", ".fanout.yaml"),
        (".fanout.yaml", "cluster.yaml", "absent.yaml", ".fanout.yaml"),
        (INLINE, "| quote }}\n---", "| quote\n---", "inline.yaml"),
    ];
    let mut editor = Editor::start(&case);
    editor.open(CHILD);
    for (file, old, new, named) in faults {
        editor.replace(file, old, new);
        assert!(editor.diagnostics(file).iter().any(|diagnostic| diagnostic["severity"] == 1), "{new}");
        assert_has(&messages(&mut editor, CHILD), &format!("not fully checked until an error in {named}"));
        editor.close(file);
        assert_eq!((editor.rules(file), messages(&mut editor, CHILD)), (vec![], String::new()), "{new}");
    }
}

#[test]
fn a_template_that_would_fill_the_memory_is_stopped_and_the_server_goes_on() {
    let case = extension();
    case.edit(".fanout.yaml", "lint:", "limits: {memory: 20000000}\nlint:");
    let instance = |number| {
        let head = "---\napiVersion: templates.v2.stakater.com/v2alpha1\nkind: TemplateInstance";
        format!("{head}\nmetadata: {{name: i{number}}}\nspec: {{templateRef: {{name: inline, namespace: platform}}}}\n")
    };
    case.write("chart/templates/many.yaml", (0..200).map(instance).collect::<String>());
    let mut editor = Editor::start(&case);
    editor.replace(INLINE, "    data:", "    # {{`{{ repeat 2000000 \"x\" }}`}}\n    data:");
    assert_has(&messages(&mut editor, ".fanout.yaml"), "--max-memory");
    editor.replace(INLINE, "2000000", "2");
    assert_eq!(messages(&mut editor, ".fanout.yaml"), "");
}

#[test]
fn a_secret_is_masked() {
    let case = extension();
    let mut editor = Editor::start(&case);
    editor.replace("plain.yaml", "| b64enc | quote", "| fail");
    let shown = messages(&mut editor, "plain.yaml");
    assert!(shown.contains("<masked>") && !shown.contains("correct-horse"), "{shown}");
}
