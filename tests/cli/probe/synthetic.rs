//! Faults that every Tenant would show are found with no snapshot, and a poor guess at a value is not taken for one.

use super::{Extension, TENANTS, child_instance, config_map, findings, for_each};
use crate::support::Case;

fn rules(extension: &Extension) -> Vec<String> {
    extension.findings().iter().map(|finding| finding.split(' ').next().unwrap().to_owned()).collect()
}

/// A parent whose loop has this body.
fn looping(body: &str) -> Extension {
    Extension::parent(&[("all", TENANTS)], &format!("{{{{- range $it := .parameters.all }}}}{body}{{{{- end }}}}\n"))
}

#[test]
fn a_fault_in_the_body_of_a_loop() {
    for (data, rule) in [
        ("a: b\n c: d", "invalid-yaml"),
        ("a: {{ upper 1 2 }}", "render-failed"),
        (r#"a: {{ template "absent" }}"#, "render-failed"),
        ("a: {{ $.Values.a }}", "missing-key"),
        ("a: {{ $.instance.nme }}", "missing-key"),
        ("site: again", "duplicate-key"),
        (r#"a: "{{ dict `b` 1 }}""#, "unformatted-value"),
    ] {
        assert_eq!(rules(&Extension::of_each(TENANTS, data)), [rule], "{data}");
    }
}

#[test]
fn a_fault_that_needs_a_second_turn() {
    let each = config_map("of-{{ $it.metadata.name }}", "");
    assert_eq!(rules(&looping(&format!("\n---\n{}", config_map("same", "")))), ["object-conflict"]);
    assert_eq!(rules(&looping(&format!("{{{{ `` -}}}}\n---\n{each}"))), ["glued-separator"]);
    assert_eq!(looping(&format!("\n{each}")).findings()[0], "duplicate-key at apiVersion: v1");
}

#[test]
fn a_child_that_can_never_run() {
    let child = config_map("{{ .instance.name }}", "a: {{ quote .parameters.given }}");
    for (sound, broken, rule) in [
        (
            "{name: child, namespace: ops}\n      parameters",
            "{name: chld, namespace: ops}\n      parameters",
            "template-not-found",
        ),
        ("- name: given", "- name: gven", "invalid-parameter"),
        ("name: for-", "namespace: other\n      name: for-", "namespace-not-permitted"),
        ("{{ .instance.name }}", "{{ .instance.nme }}", "missing-key"),
    ] {
        let case = Extension::with_child("$it.metadata.name", &child).case();
        case.edit("ext.yaml", sound, broken);
        case.run("lint ext.yaml").exits(0).has(&format!("warning[{rule}]")).has("objects that fanout made up");
        case.run(&format!("lint ext.yaml --strict --allow {rule}")).exits(0);
    }
}

#[test]
fn a_broken_branch_that_no_object_of_the_snapshot_takes() {
    let case = Extension::of_each(TENANTS, "{{- if hasKey $notes `extra` }}\na: [\n{{- end }}").case();
    case.write(
        "cluster.yaml",
        "apiVersion: tenantoperator.stakater.com/v1beta3\nkind: Tenant\nmetadata: {name: red}\n",
    );
    case.run("render ext.yaml -s cluster.yaml").exits(0);
    assert!(findings(&case, "ext.yaml -s cluster.yaml")[0].starts_with("invalid-yaml"));
}

#[test]
fn a_failure_that_another_value_would_avoid_is_no_finding() {
    for check in ["mustFromJson .parameters.given | len", "fail `no`", "index (splitList `/` .parameters.given) 1"] {
        let child = config_map("{{ .instance.name }}", &format!("a: {{{{ {check} | quote }}}}"));
        assert_eq!(Extension::with_child("$it.metadata.name", &child).findings(), [""; 0], "{check}");
    }
    let by_name = child_instance("for-{{ $it.metadata.name }}", "`x`")
        .replace("{name: child", "{name: t-{{ $it.metadata.name }}");
    assert_eq!(Extension::parent(&[("all", TENANTS)], &for_each(&by_name)).findings(), [""; 0]);
}

#[test]
fn the_chart_of_a_child() {
    let lint = "lint examples/workspaces/charts/workspaces";
    let case = Case::copy_of("examples/workspaces");
    case.write("examples/workspaces/charts/workspace/templates/typo.yaml", "# {{ .Values.qouta.pods }}\n");
    case.run(lint).exits(0).has("warning[render-failed]").has("typo.yaml:1:");
    case.edit("examples/workspaces/charts/workspace/Chart.yaml", "0.1.0", "0.2.0");
    case.run(&format!("{lint} --strict")).exits(0).has("note[render-failed]").has("helm pull");
}

#[test]
fn guessed_types_and_values_that_happen_to_be_alike_are_no_findings() {
    let widgets = "{apiVersion: example.com/v1, kind: Widget, jsonPath: .items}";
    let number = r#"a: {{ dig "spec" "replicas" 1 $it | printf "%d" | quote }}"#;
    assert_eq!(super::findings(&Extension::of_each(widgets, number).case(), "ext.yaml --allow long-name"), [""; 0]);
    let hosts = "{apiVersion: example.com/v1, kind: Widget, name: main, namespace: ops, jsonPath: .spec.hosts}";
    let case =
        Extension::parent(&[("hosts", hosts)], &config_map("hosts", "a: {{ len .parameters.hosts | quote }}")).case();
    case.edit("ext.yaml", "[{name: hosts}]", "[{name: hosts, type: array}]");
    assert_eq!(findings(&case, "ext.yaml"), [""; 0]);
    let keys = |role| {
        let groups = format!("dig `spec` `accessControl` `{role}` `groups` list $it");
        format!("{{{{- range {groups} }}}}\n{{{{ sha256sum . | quote }}}}: {role}\n{{{{- end }}}}\n")
    };
    assert_eq!(Extension::of_each(TENANTS, &(keys("owners") + &keys("editors"))).findings(), [""; 0]);
}

#[test]
fn an_object_template_whose_source_is_not_there() {
    let rules_for = |kind: &str, destination: &str, data: &str| {
        let template = serde_json::json!({
            "apiVersion": "package-operator.run/v1alpha1",
            "kind": "ObjectTemplate",
            "metadata": {"name": "copy", "namespace": "ops"},
            "spec": {
                "template": config_map("copy", "") + data,
                "sources": [{
                    "apiVersion": "v1", "kind": kind, "name": "database",
                    "items": [{"key": ".data.host", "destination": destination}],
                }],
            },
        });
        rules(&Extension(format!("{template:#}")))
    };
    let sound = "  host: {{ .config.db.host | quote }}\n";
    assert_eq!(rules_for("ConfigMap", ".db.host", sound), [""; 0]);
    assert_eq!(rules_for("ConfigMap", ".db.hots", sound), ["missing-key"]);
    assert_eq!(rules_for("ConfigMap", "db.host", sound), ["invalid-parameter"]);
    assert_eq!(rules_for("ConfigMap", ".db.host", &format!("{sound}---\nkind: Secret\n")), ["ignored-document"]);
    assert_eq!(rules_for("Secret", ".db.host", sound), ["secret-exposed"]);
}
