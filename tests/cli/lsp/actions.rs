use serde_json::Value;

use super::*;

const NONE: [&str; 0] = [];

fn titled(actions: &[Value], start: &str) -> Value {
    let found = actions.iter().find(|action| action["title"].as_str().unwrap().starts_with(start));
    found.unwrap_or_else(|| panic!("no {start:?} in {actions:#?}")).clone()
}

#[test]
fn the_preferred_fix_clears_its_finding() {
    let case = probed_extension();
    let mut editor = Editor::start(&case);
    editor.replace(PARENT, SAFE_READ, UNSAFE_READ);
    assert!(editor.actions(PARENT, "kind: ‸TemplateInstance", None).is_empty());
    let actions = editor.actions(PARENT, "$tier :‸=", None);
    editor.apply(actions.iter().find(|action| action["isPreferred"] == true).unwrap());
    assert_eq!(editor.rules(PARENT), NONE);
}

#[test]
fn fix_all_writes_what_lint_fix_does() {
    let case = probed_extension();
    case.edit(PARENT, SAFE_READ, UNSAFE_READ);
    case.edit(PARENT, "{{ $tier | quote }}", "{{ $tier }}");
    case.edit(CHILD, "{{ .parameters.tenant | quote }}", "{{ .parameters.tenant }}");
    let (mut editor, before) = (Editor::start(&case), case.read(PARENT));
    let actions = editor.actions(PARENT, "‸", Some("source.fixAll"));
    assert_eq!(actions.len(), 1);
    editor.apply(&actions[0]);
    let in_editor = [PARENT, CHILD].map(|file| editor.text(file));
    assert_eq!(case.read(PARENT), before);
    case.run("lint --fix");
    assert_ne!(case.read(PARENT), before);
    assert_eq!(in_editor, [PARENT, CHILD].map(|file| case.read(file)));
}

#[test]
fn an_allow_comment_clears_its_finding_and_changes_no_object() {
    let faults = [
        (PARENT, SAFE_READ, "(‸fromJson (toJson $tenant.metadata.annotations))"),
        (CHILD, "{{ .parameters.tenant | quote }}", "{{ ‸fromJson `{}` | toJson | quote }}"),
        (
            CHILD,
            "{{ .parameters.tenant | quote }}",
            "{{ list\n    .parameters.tenant (‸fromJson `{}`) | toJson | quote }}",
        ),
        (CHILD, "  tier:", "  text: |+\n    a {{ 1 -}}\n\n    {{ ‸fromJson `1` }}\n\n  tier:"),
        ("plain.yaml", "{{ .instance.name }}-copy", "copy-{{ ‸fromJson `1` }}"),
        ("plain.yaml", "required: true\n", "required: true\n    - name: ‸unused\n"),
        (INLINE, ".parameters.size | quote", ".parameters.size | cat (‸fromJson \"1\") | quote"),
    ];
    for (file, old, marked) in faults {
        let case = extension();
        case.edit(file, old, &marked.replace('‸', ""));
        let (mut editor, rendered) = (Editor::start(&case), case.run("render").exits(0).stdout);
        editor.open(file);
        let before = editor.diagnostics(file).len();
        let allow = titled(&editor.actions(file, marked, None), "allow ");
        editor.apply(&allow);
        assert_eq!(editor.diagnostics(file).len(), before - 1, "{}", editor.text(file));
        case.write(file, editor.text(file));
        assert_eq!(case.run("render").exits(0).stdout, rendered, "{}", editor.text(file));
    }
}

#[test]
fn input_that_cannot_be_read_cannot_be_allowed() {
    let case = extension();
    let mut editor = Editor::start(&case);
    editor.replace(CLUSTER, "{quota: large}", "{quota: large}}");
    assert_eq!(editor.rules(CLUSTER), ["invalid-input"]);
    assert!(editor.actions(CLUSTER, "{quota: large}‸}", None).is_empty());
}
