//! Hits and near misses of the rules that read a template, or what it printed.

use super::Findings;
use super::example::{CONFIG_MAP, Example};

/// Each hit gives one finding of the rule, and each miss none, as the value of a key in a ConfigMap.
#[track_caller]
fn assert_values(rule: &str, hits: &[&str], misses: &[&str]) {
    let values = hits.iter().chain(misses).enumerate().map(|(number, value)| format!("  key{number}: {value}\n"));
    let example = Example::of(&format!("{CONFIG_MAP}{}", values.collect::<String>())).template(
        "parameters: [{name: name}, {name: tenants}, {name: namespaces}, {name: map, value: {a: b}}, \
         {name: list, value: [a, b]}, {name: big, value: 2500000.5}, {name: text, value: 'map[a] <nil>'}]",
    );
    let line = |place: &String| place.rsplit_once(':').unwrap().1.parse::<usize>().unwrap();
    let found: Vec<_> = example.lint("--no-probe").of_rule(rule).iter().map(|place| line(place) - 11).collect();
    let all: Vec<_> = hits.iter().chain(misses).collect();
    assert_eq!(found.iter().map(|&number| *all[number]).collect::<Vec<_>>(), hits);
}

#[test]
fn undeclared_parameter() {
    let hits = [
        "x{{ if false }}{{ $.parameters.other }}{{ end }}",
        "x{{ $p := .parameters }}{{ if false }}{{ $p.other }}{{ end }}",
        "x{{ with .parameters }}{{ if false }}{{ .other }}{{ end }}{{ end }}",
        r#"x{{ index .parameters "other" | default "" }}"#,
        r#"x{{ define "a" }}{{ if false }}{{ .other }}{{ end }}{{ end }}{{ template "a" .parameters }}"#,
    ];
    let misses = [
        r#"x{{ if hasKey .parameters "asked" }}{{ .parameters.asked }}{{ end }}"#,
        r#"x{{ $_ := set .parameters "added" 1 }}{{ .parameters.added }}"#,
        "x{{ range .parameters.tenants }}{{ .parameters.other }}{{ end }}",
        r#"x{{ $key := .parameters.name }}{{ index .parameters $key | default "" }}"#,
        r#"x{{ $q := .parameters }}{{ with $q := dict "other" 1 }}{{ $q.other }}{{ end }}"#,
        "x{{/* .parameters.other */}}",
    ];
    assert_values("undeclared-parameter", &hits, &misses);
}

#[test]
fn an_undeclared_parameter_is_not_also_a_missing_key_or_no_value() {
    let example = Example::of(&format!("{CONFIG_MAP}  a: x{{{{ .parameters.nmae }}}}"));
    example.lint("").has("did you mean `name`?").has_errors_of(&["undeclared-parameter"]);
    example.lint("--operator-version 0.0.7").has_errors_of(&["undeclared-parameter"]);
    example.lint("--allow undeclared-parameter").has_errors_of(&["missing-key"]);
}

#[test]
fn unused_parameter() {
    let unused = |template: &str| {
        Example::of(&format!("{CONFIG_MAP}  a: x{template}")).lint("--no-probe").of_rule("unused-parameter").len()
    };
    assert_eq!(unused("{{ .instance.name }}"), 3);
    assert_eq!(unused(r#"{{ $p := .parameters }}{{ $p.name }}{{ len (index $p "tenants") }}"#), 1);
    assert_eq!(unused(r#"{{ range list "name" }}{{ index $.parameters . }}{{ end }}"#), 0);
    assert_eq!(unused("{{ toJson .parameters | len }}"), 0);
    assert_eq!(unused("{{ range $key, $_ := .parameters }}{{ $key }}{{ end }}"), 0);
}

#[test]
fn swallowed_error() {
    let hits = [
        "x{{ .parameters.name | fromJson | toJson }}",
        r#"x{{ regexMatch .parameters.name "a" }}"#,
        r#"x{{ $a := "^a" }}{{ if true }}{{ $a = .parameters.name }}{{ end }}{{ regexMatch $a "a" }}"#,
    ];
    let misses = [
        r#"x{{ .parameters.name | regexMatch "^a" }}"#,
        r#"x{{ $b := `^b` }}{{ $c := $b }}{{ regexMatch $c .parameters.name }}"#,
        r#"x{{ range list "^a" "^b" }}{{ regexMatch . $.parameters.name }}{{ end }}"#,
        r#"x{{ mustRegexMatch .parameters.name "fromJson" }}"#,
    ];
    assert_values("swallowed-error", &hits, &misses);
}

#[test]
fn nondeterministic() {
    let hits = [
        r#"x{{ date "2006" now }}"#,
        "x{{ range keys .parameters.map }}{{ . }}{{ end }}",
        "x{{ $v := values .parameters.map }}{{ first $v }}",
        r#"x{{ $l := list }}{{ range keys .parameters.map }}{{ $l = append $l . }}{{ end }}{{ join "," $l }}"#,
    ];
    let misses = [
        "x{{ keys .parameters.map | len }}",
        r#"x{{ $k := keys .parameters.map }}{{ join "," (sortAlpha $k) }}"#,
        r#"x{{ $s := keys .parameters.map }}{{ $s = sortAlpha $s }}{{ join "," $s }}"#,
        r#"x{{ has "a" (keys .parameters.map) }}"#,
        "x{{ range $key, $_ := .parameters.map }}{{ $key }}{{ end }}",
        r#"x{{ $d := dict }}{{ range keys .parameters.map }} {{ $_ := set $d . 1 }} {{ end }}{{ len $d }}"#,
        r#"x{{ range keys .parameters.map }}{{ if eq . "z" }}{{ fail (print .) }}{{ end }}{{ end }}"#,
    ];
    assert_values("nondeterministic", &hits, &misses);
}

#[test]
fn nested_scan() {
    let hits = [
        "x{{ $all := .parameters.namespaces | default list }}{{ range .parameters.tenants }}{{ range $all }}{{ end }}{{ end }}",
    ];
    let misses = [
        "x{{ range .parameters.tenants }}{{ range $.parameters.list }}{{ end }}{{ end }}",
        "x{{ range .parameters.tenants }}{{ else }}{{ range $.parameters.namespaces }}{{ end }}{{ end }}",
    ];
    assert_values("nested-scan", &hits, &misses);
}

#[test]
fn unformatted_value() {
    let hits = [
        "x{{ .parameters.list }}",
        "{{ .parameters.list | quote }}",
        r#"{{ splitList "," "c,d" | quote }}"#,
        r#"{{ printf "%d" .parameters.name | quote }}"#,
        "x{{ floor .parameters.big }}",
        "{{ floor .parameters.big | quote }}",
    ];
    let misses = [
        "{{ .parameters.list | toJson | quote }}",
        "{{ .parameters.text | quote }}",
        "x{{ .parameters.tenants }}",
        "x{{ int64 .parameters.big }}",
        r#"x[{{ join " " .parameters.list }}]"#,
        "x # {{ .parameters.map }}",
    ];
    assert_values("unformatted-value", &hits, &misses);
}

#[test]
fn no_value() {
    let misses = [r#"x # {{ index .parameters.map "z" }}"#, r#"{{ ne .parameters.name "<no value>" | quote }}"#];
    assert_values("no-value", &[r#"x-{{ index .parameters.map "z" }}"#], &misses);
}

#[test]
fn no_value_in_a_label_is_not_also_an_invalid_object() {
    let labelled = CONFIG_MAP.replace("\ndata:", "\n  labels: {a: \"{{ index (dict) `a` }}\"}");
    Example::of(&labelled).lint("").exits(1).has_errors_of(&["no-value"]);
}

#[test]
fn duplicate_keys_are_found_in_one_of_many_similar_documents_and_in_flow_maps() {
    let template = "{{- range list \"a\" \"b\" \"c\" }}\n---\napiVersion: v1\nkind: ConfigMap\n\
        metadata: {name: {{ . }}, labels: {b: x, {{ . }}: z}}\n{{- end }}";
    Example::of(template).lint("").has("metadata.labels.b").finds("duplicate-key", &["warning example.yaml:10"]);
}

#[test]
fn a_separator_that_is_glued_to_the_line_before_is_one_finding() {
    let template =
        "{{- range list \"a\" \"b\" -}}\n---\napiVersion: v1\nkind: Secret\nmetadata:\n  name: {{ . }}\n{{- end }}";
    let run = Example::of(template).lint("").exits(1).has_errors_of(&["glued-separator"]);
    run.finds("glued-separator", &["error example.yaml:6"]).finds("duplicate-key", &[]);
}

#[test]
fn dashes_that_are_data_are_no_separator() {
    let template = format!(
        "{CONFIG_MAP}  a: {{{{ .parameters.name -}}}} ---\n  b: |\n    {{{{ if true -}}}}\n    ---\n    {{{{- end }}}}"
    );
    Example::of(&template).lint("").exits(0).finds("glued-separator", &[]);
}

#[test]
fn every_unknown_function_is_found_in_one_run_and_so_are_habits() {
    let example = Example::of("{{ toYaml 1 }}\n{{ required \"a\" now }}\n{{ include \"a\" . }}");
    let run = example.lint("").exits(1).has("toJson").has("required: true").has("{{ template");
    run.finds("unknown-function", &["error example.yaml:6", "error example.yaml:7", "error example.yaml:8"])
        .finds("nondeterministic", &["warning example.yaml:7"]);
}

#[test]
fn package_operator_has_traps_of_its_own() {
    let lint = |labels: &str| {
        let head = "apiVersion: package-operator.run/v1alpha1\nkind: ObjectTemplate\nmetadata: {name: a}\nspec:\n  sources: []";
        let template = format!(
            "{head}\n  template: |\n    {{apiVersion: v1, kind: Secret, metadata: {{name: a, labels: {labels}}}}}\n"
        );
        Example::default().file("a.yaml", &template).lint("")
    };
    lint("{a: b, tier: 1}").exits(0).has("loses all its labels").finds("invalid-object", &["warning a.yaml:7"]);
    lint("{{ toYaml 1 }}").exits(1).has("write `toYAML`").finds("unknown-function", &["error a.yaml:7"]);
}

#[test]
fn a_secret_in_another_object_is_a_warning_and_its_digest_is_not() {
    let template =
        format!("{CONFIG_MAP}  a: {{{{ .parameters.name | b64enc }}}}\n  b: x{{{{ sha256sum .parameters.name }}}}");
    let example = Example::of(&template)
        .instance("parameters: [{name: name, valueFrom: {secretKeyRef: {name: db, key: password}}}]")
        .file(
            "cluster.yaml",
            "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: plum-otter-71}\n",
        );
    example.lint("").exits(0).finds("secret-exposed", &["warning example.yaml:11"]);
}

#[test]
fn a_default_of_the_wrong_type_is_one_finding() {
    let example =
        Example::default().template("parameters: [{name: name, type: number, value: two}]").instance("parameters: []");
    example.lint("").exits(1).has_errors_of(&["invalid-resource"]);
}

#[test]
fn a_refused_template_is_not_also_missing() {
    Example::default().template("sync: {mode: false}").lint("").exits(1).has_errors_of(&["invalid-resource"]);
}

#[test]
fn a_crd_beside_an_object_of_its_kind_is_a_dependency_whatever_its_plural() {
    let template = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: geese.a.example}\n\
        spec: {group: a.example, scope: Namespaced, names: {kind: Goose, plural: geese}, versions: []}\n---\n\
        apiVersion: a.example/v1\nkind: Goose\nmetadata: {name: a}";
    Example::of(template).lint("").finds("same-pass-dependency", &["warning example.yaml:12"]);
}

#[test]
fn every_command_names_the_replacement_for_a_helm_function() {
    let case = crate::support::Case::new("render/helm-functions-are-absent");
    case.write("alone.tpl", "{{ toYaml . }}");
    case.write("a.fanout.yaml", "paths: ext.yaml\ntests: [{it: renders, asserts: [{hasDocuments: {count: 1}}]}]\n");
    for command in ["render ext.yaml", "status ext.yaml", "eval alone.tpl", "test a.fanout.yaml"] {
        case.run(command).exits(1).has("template-operator-v2 has no `toYaml`: write `toJson`");
    }
}
