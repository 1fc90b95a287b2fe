use super::*;

const CHART: &str = "chart/templates/templates.yaml";

#[test]
fn each_kind_of_name_leads_to_its_declaration() {
    let case = extension();
    let mut editor = Editor::start(&case);
    let ways = [
        (CHILD, ".parameters.ten‸ant", CHART, "- name: tenant"),
        (CHILD, "\"com‸ment\"", CHART, "- name: comment"),
        (INLINE, ".parameters.sh‸ape", INLINE, "- {name: shape, value: round}"),
        ("plain.yaml", ".parameters.pass‸word", "plain.yaml", "- name: password"),
        (PARENT, "- name: ti‸er", CHART, "- name: tier"),
        (PARENT, "{{ $ten‸ant.metadata.name | quote", PARENT, "{{- range $tenant := .parameters.tenants }}"),
        (PARENT, "name: tiers-‸child", CHART, "name: tiers-child"),
        (CHART, "{name: tiers-‸parent", CHART, "name: {{ .Release.Name }}-parent"),
        (CHILD, "template \"na‸me\"", CHILD, "{{- define \"name\" }}{{ .instance.name }}{{ end }}"),
        (CHART, "\"tiers.la‸bels\"", "chart/templates/_helpers.tpl", "{{- define \"tiers.labels\" -}}"),
        (CHART, ".ingress.ho‸st", "chart/values.yaml", "host: tiers.example.com"),
        (CHART, ".ingr‸ess.host", "chart/values.yaml", "ingress:"),
        ("chart/templates/_helpers.tpl", ".Values.reg‸ion", "production.yaml", "region: north"),
        (CHART, "files/par‸ent.tpl", PARENT, "{{- range $tenant := .parameters.tenants }}"),
    ];
    for (file, place, target, line) in ways {
        assert_eq!(editor.definitions(file, place), [format!("{target}: {line}")], "{place}");
    }
    assert!(editor.definitions(CHILD, "kind: Config‸Map").is_empty());
}

#[test]
fn a_variable_leads_to_the_declaration_that_is_in_scope() {
    let case = extension();
    let mut editor = Editor::start(&case);
    let added =
        "{{ $x := 1 }}\n{{ if true }}\n{{ $x := 2 }}\n{{ $_ := add $x }}{{ end }}\n{{ $x = 3 }}{{ $_ := mul $x }}";
    editor.replace(CHILD, "kind:", &format!("{added}\nkind:"));
    assert_eq!(editor.definitions(CHILD, "add $‸x"), [format!("{CHILD}: {{{{ $x := 2 }}}}")]);
    assert_eq!(editor.definitions(CHILD, "mul $‸x"), [format!("{CHILD}: {{{{ $x := 1 }}}}")]);
}
