//! Inputs as people save, paste and lay them out: each gives the clean result, or a message that names the cause.

use crate::support::Case;

const TEMPLATE: &str = r#"apiVersion: templates.v2.stakater.com/v2alpha1
kind: Template
metadata: {name: greeting}
spec:
  parameters: [{name: namespaces}]
  gotemplate: |
    {{- range .parameters.namespaces }}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: greeting, namespace: {{ .metadata.name }}}
    data: {text: "{{ .metadata.annotations.text }}"}
    {{- end }}
---
apiVersion: templates.v2.stakater.com/v2alpha1
kind: TemplateInstance
metadata: {name: greeting}
spec:
  templateRef: {name: greeting, namespace: default}
  parameters:
    - name: namespaces
      valueFrom:
        objectFieldRef: {apiVersion: v1, kind: Namespace, jsonPath: .items}
"#;

const SNAPSHOT: &str = "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: red\n  annotations:\n    text: café\n";
const SETTINGS: &str = "paths:\n  - template.yaml\nsnapshot:\n  - cluster.yaml\n";
const FILES: [(&str, &str); 3] = [("template.yaml", TEMPLATE), ("cluster.yaml", SNAPSHOT), (".fanout.yaml", SETTINGS)];

const GREETING: &str = r#"[{"apiVersion": "v1", "kind": "ConfigMap",
    "metadata": {"name": "greeting", "namespace": "red"}, "data": {"text": "café"}}]"#;

fn project() -> Case {
    let case = Case::empty();
    FILES.iter().for_each(|(file, text)| case.write(file, text));
    case
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let ways: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.trim_end().into(),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for save in ways {
        let case = Case::empty();
        FILES.iter().for_each(|(file, text)| case.write(file, save(text)));
        case.run("render -o json").exits(0).prints_objects(GREETING);
    }
}

#[test]
fn paths_may_have_spaces_commas_and_accents() {
    let case = Case::empty();
    case.write("mes modèles/un, deux.yaml", TEMPLATE);
    case.write("état du cluster, à jour.yaml", SNAPSHOT);
    case.run("render 'mes modèles' -s 'état du cluster, à jour.yaml' -o json").exits(0).prints_objects(GREETING);
}

#[test]
fn what_a_terminal_or_a_web_page_adds_is_named_in_every_file() {
    for (file, text) in FILES {
        for (saved, cause) in [
            (format!("$ cat {file}\n{text}"), "shell prompt"),
            (format!("```yaml\n{text}```\n"), "code fence"),
            (text.replace("\n  ", "\n\t"), "replace the tabs"),
        ] {
            let case = project();
            case.write(file, saved);
            case.run("render").exits(2).has(&format!("{file}:")).has(cause);
        }
    }
}

#[test]
fn messages_that_are_valid_yaml_are_passed_over_with_a_warning() {
    let list = format!("apiVersion: v1\nkind: List\nitems:\n- {}", SNAPSHOT.replace('\n', "\n  "));
    for message in [
        "Warning: v1 Endpoints is deprecated\n",
        "E0102 10:11:12.123456    4242 memcache.go:287] no resource list for metrics.k8s.io/v1beta1: unavailable\n",
        "Pulled: example.com/charts/greeting:1.0.0\nDigest: sha256:0123\n---\n",
    ] {
        for (file, text) in [("template.yaml", TEMPLATE), ("cluster.yaml", SNAPSHOT), ("cluster.yaml", &list)] {
            let case = project();
            case.write(file, format!("{message}{text}"));
            case.run("render -o json")
                .exits(0)
                .has(&format!("{file}:1:"))
                .has("is passed over")
                .prints_objects(GREETING);
        }
        let case = project();
        case.write(".fanout.yaml", message.replace("---\n", "") + SETTINGS);
        case.run("render").exits(2).has(".fanout.yaml:1:").has("not a setting");
    }
}

#[test]
fn a_failed_export_is_no_empty_cluster() {
    let case = project();
    case.write("cluster.yaml", "error: You must be logged in to the server (Unauthorized)\n");
    case.run("render").exits(2).has("cluster.yaml:1:").has("may have failed");
}

#[test]
fn a_mistyped_kind_never_drops_an_object_in_silence() {
    for (api_version, kind, said) in [
        ("v1", "Namespace.", "did you mean `Namespace`?"),
        ("v1", "'Namespace '", "did you mean `Namespace`?"),
        ("v1", "Namespaces", "did you mean `Namespace`?"),
        ("tenantoperator.stakater.com/v1beta3", "Tennant", "did you mean `Tenant`?"),
        ("v1", "Ｎａｍｅｓｐａｃｅ", "cannot be a kind"),
        ("example.com/v1", "'Widget '", "cannot be a kind"),
    ] {
        let case = project();
        case.write("cluster.yaml", format!("apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: red}}\n"));
        case.run("render").exits(2).has("cluster.yaml:2:7").has(said);
    }
}

#[test]
fn a_custom_kind_may_resemble_a_standard_one() {
    let case = project();
    case.write("more.yaml", "apiVersion: example.com/v1\nkind: Namespaces\nmetadata: {name: red}\n");
    case.run("render -s cluster.yaml -s more.yaml -o json").exits(0).prints_objects(GREETING);
}

#[test]
fn a_parameter_that_lists_a_mistyped_kind_gets_the_right_one() {
    let case = project();
    case.edit("template.yaml", "kind: Namespace,", "kind: namespace,");
    case.run("render").has("did you mean `Namespace`?");
    case.edit("template.yaml", "apiVersion: v1, kind: namespace,", "apiVersion: core/v1, kind: Namespace,");
    case.run("render").has("write `apiVersion: v1`");
}

#[test]
fn the_command_for_a_missing_kind_covers_every_namespace_that_is_listed() {
    let case = project();
    let selected = "kind: Pod, namespaceSelector: {matchLabels: {team: red}},";
    case.edit("template.yaml", "kind: Namespace,", selected);
    let namespace =
        |name| format!("---\napiVersion: v1\nkind: Namespace\nmetadata: {{name: {name}, labels: {{team: red}}}}\n");
    case.write("cluster.yaml", namespace("one"));
    case.run("render").has("kubectl get pods -n one -o yaml");
    case.write("cluster.yaml", namespace("one") + &namespace("two"));
    case.run("render").has("kubectl get pods -A -o yaml");
}

#[test]
fn a_comment_above_json_is_named() {
    let case = project();
    case.write("cluster.json", "// exported today\n{\n  \"apiVersion\": \"v1\"\n}\n");
    case.run("render -s cluster.json").exits(2).has("cluster.json:1:1").has("JSON has no comments");
}

#[test]
fn a_setting_with_no_value_is_named() {
    let case = project();
    case.write(".fanout.yaml", format!("{SETTINGS}simulateMto:\n"));
    case.run("render").exits(2).has(".fanout.yaml:5:").has("`simulateMto` has no value");
}

#[test]
fn a_folder_of_charts_does_not_install_the_one_that_children_render() {
    let case = Case::copy_of("examples/workspaces");
    let render =
        |path| case.run(&format!("render examples/workspaces/{path} -s examples/workspaces/cluster.yaml -o json"));
    let of_one_chart = render("charts/workspaces").exits(0).items();
    assert!(!of_one_chart.is_empty());
    assert_eq!(render("charts").exits(0).items(), of_one_chart);
    render("charts/workspaces examples/workspaces/charts/workspace").exits(1).has("tenant is required");
}

#[test]
fn a_part_of_a_chart_gets_one_error_that_names_the_chart() {
    let case = Case::copy_of("examples/workspaces");
    for part in ["templates", "templates/parent.yaml", "files/parent.tpl", "Chart.yaml"] {
        let run = case.run(&format!("render examples/workspaces/charts/workspaces/{part}")).exits(2);
        assert_eq!(run.stderr.matches("error").count(), 1, "{}", run.stderr);
        run.has("name the chart's folder, `examples/workspaces/charts/workspaces`");
    }
}

#[test]
fn a_broken_file_that_only_lies_in_a_chart_keeps_its_own_error() {
    let case = project();
    case.write("Chart.yaml", "apiVersion: v2\nname: greeting\nversion: 1.0.0\n");
    case.write("cluster.yaml", "a: [");
    case.run("render").exits(2).has("cluster.yaml:1:").lacks("part of a chart");
}

#[test]
fn an_operator_version_may_be_written_as_its_tag() {
    let case = project();
    case.edit("template.yaml", ".metadata.annotations.text", ".metadata.absent");
    case.run("render --operator-version v0.0.7").exits(0).has("<no value>");
    case.run("diff --base-operator-version v0.0.7 --operator-version v0.0.8").exits(1).has("0.0.7 → 0.0.8");
    case.run("render --operator-version 0.0.9").exits(2).has("0.0.5, 0.0.6, 0.0.7, 0.0.8, main");
}

#[test]
fn an_output_may_read_what_the_server_fills_in() {
    let service = r#"  outputs:
    - name: address
      from: {apiVersion: v1, kind: Service, name: web}
      fields: [{name: found, jsonPath: "{PATH}"}]
  gotemplate: |
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {type: NodePort, ports: [{port: 80}]}
    {{- range list }}"#;
    let run = |path| {
        let case = project();
        case.edit(
            "template.yaml",
            "  gotemplate: |\n    {{- range .parameters.namespaces }}",
            &service.replace("PATH", path),
        );
        case.run("status").exits(0)
    };
    for path in [".spec.clusterIP", ".spec.ports[0].nodePort", ".metadata.resourceVersion"] {
        run(path).lacks("warning");
    }
    for path in [".spec.clusterIp", ".spec.ports[0].nodeport", ".metadata.labels.app"] {
        run(path).has(&format!("warning: output \"address\": {{{path}}} matches nothing"));
    }
}

/// CRLF input and a UTF-16 snapshot read like any other.
#[test]
fn windows_files() {
    let case = Case::new("render/windows-files");
    case.edit("ext.yaml", "\n", "\r\n");
    case.edit("cluster.yaml", "\n", "\r\n");
    let utf16: Vec<_> =
        format!("\u{feff}{}", case.read("cluster.yaml")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    case.write("cluster.yaml", utf16);
    let run = case.run("render ext.yaml -s cluster.yaml -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "out")["data"], serde_json::json!({"text": "one\ntwo\n", "city": "Malmö"}));
}
