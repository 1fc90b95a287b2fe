use super::*;

#[test]
fn values_are_folded_and_named_by_the_objects_that_gave_them() {
    let case = extension();
    let mut editor = Editor::start(&case);
    let expected = "\
string: 2 values, taken 3 times

```yaml
\"gold\"    # Tenant/acme, Tenant/coral
\"silver\"  # Tenant/blue
```";
    for place in ["if $ti‸er", "‸$tier :=", "$tier :‸= index", "\"example.com/‸tier\""] {
        assert_eq!(editor.hover(PARENT, place), expected, "{place}");
    }
    assert_has(&editor.hover(PARENT, "range $ten‸ant"), "# Tenant/blue\napiVersion: ");
    assert_eq!(editor.hover(PARENT, "kind: Templ‸ateInstance"), "");
}

#[test]
fn a_function_has_its_signature_and_its_results() {
    let case = extension();
    let shown = Editor::start(&case).hover(CHILD, "| up‸per");
    assert_has(&shown, "upper(string)");
    assert_has(&shown, "\"SILVER\"  # platform/tier-");
}

#[test]
fn it_works_wherever_a_template_is_written() {
    let case = extension();
    let mut editor = Editor::start(&case);
    let places = [
        ("plain.yaml", ".instance.na‸me }}-copy", "\"database\""),
        ("plain.yaml", "owner: {{ .instance.na‸me", "\"team-cache\""),
        (CHILD, "{{ .instance.na‸me }}{{ end", "\"tier-"),
        (INLINE, ".parameters.si‸ze", "\"large\""),
        (INLINE, ".parameters.sh‸ape", "\"round\""),
        (INLINE, ".Values.reg‸ion", "\"north\""),
        ("chart/templates/_helpers.tpl", ".Values.reg‸ion", "\"north\""),
        ("chart/templates/templates.yaml", ".Release.Na‸me", "\"tiers\""),
        ("chart/values.yaml", ".Values.reg‸ion", "\"north\""),
        ("charts/cache/templates/settings.yaml", ".Values.ow‸ner", "\"team-cache\"  # platform/team-cache"),
    ];
    for (file, place, value) in places {
        let shown = editor.hover(file, place);
        assert!(shown.contains(value), "{file} {place}: {shown}");
    }
}

#[test]
fn it_says_where_the_values_are_from_when_no_render_took_them() {
    let case = extension();
    let mut editor = Editor::start(&case);
    let shown = editor.hover("chart/templates/templates.yaml", ".ingress.ho‸st");
    assert_has(&shown, "\"tiers.example.com\"");
    assert_has(&shown, "No render gets here");
    editor.replace(".fanout.yaml", "snapshot: cluster.yaml\n", "");
    assert_has(&editor.hover(PARENT, "{{ $tenant.metadata.na‸me | quote"), "made up");
}

#[test]
fn an_absent_key_and_a_written_map_are_shown_as_they_were() {
    let case = extension();
    let mut editor = Editor::start(&case);
    let added = "{{ $seen := dict }}{{ $_ := set $seen \"a\" 1 }}{{ $_ = $seen }}{{ $_ = set $seen \"b\" 2 }}";
    editor.replace(PARENT, "  {{- if $tier", &format!("{added}{{{{ $_ = $tenant.spec.desc }}}}\n  {{{{- if $tier"));
    assert_has(&editor.hover(PARENT, "$tenant.spec.de‸sc"), "<absent>     # Tenant/blue");
    assert_has(&editor.hover(PARENT, "$_ = $se‸en"), "\na: 1  # Tenant/acme");
}

#[test]
fn many_values_are_cut_short() {
    let case = extension();
    let mut editor = Editor::start(&case);
    editor.replace(CHILD, "kind:", "{{ range $n := until 500 }}{{ end }}kind:");
    let shown = editor.hover(CHILD, "range $‸n");
    assert_has(&shown, "500 values, taken 1500 times");
    assert_has(&shown, "# and 492 more values");
}

#[test]
fn a_secret_and_what_is_made_of_it_are_masked_unless_the_flag_says_otherwise() {
    let case = extension();
    let mut editor = Editor::start(&case);
    for place in [".parameters.pass‸word", ".param‸eters.password", "b64‸enc", "b64enc | quo‸te"] {
        let shown = editor.hover("plain.yaml", place);
        assert!(shown.contains("<masked>") && !shown.contains("horse") && !shown.contains("Y29ycmVj"), "{shown}");
    }
    let mut editor = Editor::with_arguments(&case, "lsp --show-secrets");
    assert_has(&editor.hover("plain.yaml", ".parameters.pass‸word"), "correct-horse");
}

#[test]
fn a_value_cannot_end_its_code_block() {
    let case = extension();
    let mut editor = Editor::start(&case);
    editor.replace(CLUSTER, "tier: silver", r#"tier: "```\n[link](https://example.com)""#);
    let shown = editor.hover(PARENT, "if $ti‸er");
    assert!(shown.contains("\n````yaml\n") && shown.ends_with("\n````"), "{shown}");
}

#[test]
fn the_name_of_a_template_has_its_instances_and_their_phases() {
    let case = extension();
    let mut editor = Editor::start(&case);
    editor.replace(CLUSTER, "tier: silver", "tier: platinum");
    for (file, place) in [("chart/templates/templates.yaml", "name: tiers-‸child"), (PARENT, "name: tiers-‸child")]
    {
        assert_has(&editor.hover(file, place), "3 instances: 2 Ready, 1 Failed\n\n```text\nFailed  platform/tier-");
    }
    assert_has(&editor.hover("chart/templates/templates.yaml", "}}-par‸ent"), "Ready   platform/tiers");
}
