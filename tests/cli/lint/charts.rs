//! Lint of a chart's own templates, objects and values.

use super::Findings;
use super::example::Example;

fn chart(template: &str) -> Example {
    Example::default().file("chart/Chart.yaml", "{apiVersion: v2, name: a, version: 0.1.0}").file(
        "chart/templates/a.yaml",
        &format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: a}}\n{template}\n"),
    )
}

#[test]
fn a_chart_that_fails_hides_nothing_else() {
    let broken = chart("{{ fail \"no mode\" }}").template("sync: {mode: strict}");
    let run = broken.lint("").exits(1).finds("render-failed", &["error chart/templates/a.yaml:4"]);
    run.has_errors_of(&["render-failed"]).finds_in("strict-finalizers", "note example.yaml");
    chart("data: a: b").lint("").exits(1).has_errors_of(&["invalid-yaml"]);
}

#[test]
fn what_a_chart_installs_is_checked_too() {
    chart("data: {a: 1}").lint("").exits(1).finds("invalid-object", &["error chart/templates/a.yaml:4"]);
    chart("dta: {a: b}").lint("").exits(0).finds("unknown-field", &["warning chart/templates/a.yaml:4"]);
    chart("data: {a: b, a: c}").lint("").finds("duplicate-key", &["warning chart/templates/a.yaml:4"]);
    let large = chart("data: {a: {{ .Values.size | quote }}}").file("chart/values.yaml", "size: 2500000");
    large.lint("").finds("unformatted-value", &["warning chart/templates/a.yaml:4"]);
}

#[test]
fn helm_splits_at_a_separator_that_is_glued_to_the_next_line() {
    chart("---\n{{- if true -}}\napiVersion: v1\nkind: Secret\nmetadata: {name: a}\n{{- end }}").lint("").exits(0);
}

#[test]
fn a_value_is_known_if_it_is_declared_or_read() {
    let template = "data:\n  port: {{ .Values.server.port | quote }}\n  {{- with .Values.pool }}\n  size: {{ .size | quote }}\n  {{- end }}\n  \
        {{- with .Values.labels }}\n  {{- toYaml . | nindent 2 }}\n  {{- end }}\n  {{- if false }}{{ .Values.later.mode }}{{ end }}";
    let example = chart(template)
        .file("chart/values.yaml", "server: {port: 80}\npool: {size: 1}\nlabels: {a: b}\nfree: {}\n")
        .file(
            "chart/values.schema.json",
            r##"{"allOf": [{"$ref": "#/$defs/a"}], "$defs": {"a": {"properties": {"listed": {}}}}}"##,
        )
        .file("chart/charts/db/Chart.yaml", "{apiVersion: v2, name: db, version: 0.1.0}")
        .file("chart/charts/db/values.yaml", "user: a");
    let known = "labels.c=d,free.a.b=c,later.mode=a,listed=a,global.a=b,db.user=b,db.enabled=true";
    example.lint(&format!("--set {known}")).finds("unknown-chart-value", &[]);
    for (key, meant) in [
        ("server.prot", "port"),
        ("pool.sise", "size"),
        ("port", "server.port"),
        ("db.usr", "user"),
        ("srver.port", "server"),
    ] {
        let run = example.lint(&format!("--set {key}=1")).has(&format!("did you mean `{meant}`?"));
        assert_eq!(run.of_rule("unknown-chart-value").len(), 1, "{key}");
    }
}
