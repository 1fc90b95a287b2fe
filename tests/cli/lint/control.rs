//! Levels, comments that allow a finding, and input that cannot be read.

use super::Findings;
use super::example::{CONFIG_MAP, Example};
use crate::support::Case;

#[test]
fn flags_set_levels_and_the_exit_status() {
    let case = Case::new("lint/levels");
    let lint = |arguments: &str| case.run(&format!("lint {arguments} -o json"));
    lint("warn.yaml").exits(0).finds("nondeterministic", &["warning warn.yaml:14"]);
    lint("warn.yaml --strict").exits(1);
    lint("warn.yaml --deny nondeterministic").exits(1).finds("nondeterministic", &["error warn.yaml:14"]);
    lint("warn.yaml --allow no-value,nondeterministic --strict").exits(0).finds("nondeterministic", &[]);
    lint("warn.yaml --deny nondeterministic --allow nondeterministic").exits(1);
    lint("error.yaml --warn no-value").exits(0).finds("no-value", &["warning error.yaml:14"]);
    lint("warn.yaml --allow nondeterminstic").exits(2).has("did you mean `nondeterministic`?");
}

#[test]
fn settings_set_levels_and_flags_win() {
    let case = Case::new("lint/levels");
    case.write(".fanout.yaml", "paths: warn.yaml\nlint:\n  rules: {nondeterministic: deny}\n");
    case.run("lint -o json").exits(1).finds("nondeterministic", &["error warn.yaml:14"]);
    case.run("lint --warn nondeterministic").exits(0);
    case.write(".fanout.yaml", "paths: warn.yaml\nlint: {strict: true}\n");
    case.run("lint").exits(1);
    case.write(".fanout.yaml", "paths: warn.yaml\nlint:\n  rules:\n    no-valeu: allow\n");
    case.run("lint").exits(2).has(".fanout.yaml:4").has("did you mean `no-value`?");
}

#[test]
fn a_comment_allows_its_rule_on_its_line_and_the_next() {
    let run = Case::new("lint/suppression-comments").run("lint ext.yaml -o json").exits(0);
    assert_eq!(run.json()["summary"]["allowed"], 3);
    run.finds("nondeterministic", &["warning ext.yaml:20", "warning ext.yaml:24"])
        .finds("unused-parameter", &["note ext.yaml:10"]);
}

#[test]
fn a_comment_that_names_no_rule_is_an_error() {
    let example = Example::of(&format!("{{{{/* fanout:allow no-valeu */}}}}\n{CONFIG_MAP}"));
    example.lint("").exits(2).has("did you mean `no-value`?").finds("invalid-input", &["error example.yaml:6"]);
}

#[test]
fn an_unreadable_file_hides_nothing_in_any_format() {
    let case = Case::new("lint/levels");
    case.write("broken.yaml", "a: [\n");
    for format in ["human", "json", "sarif", "github", "junit"] {
        let run =
            case.run(&format!("lint broken.yaml absent.yaml error.yaml --allow invalid-input -o {format}")).exits(2);
        for text in ["broken.yaml", "absent.yaml", "error.yaml"] {
            assert!(run.stdout.contains(text), "{format} lacks {text}:\n{}", run.stdout);
        }
    }
}

#[test]
fn an_input_with_nothing_to_reconcile_is_no_pass() {
    let case = Case::empty();
    case.write("old.yaml", "apiVersion: template.openshift.io/v1\nkind: Template\nmetadata: {name: a}\n");
    case.run("lint old.yaml -o json")
        .exits(2)
        .has_errors_of(&["invalid-input"])
        .finds("unsupported-api", &["warning old.yaml:1"]);
}

#[test]
fn a_failure_on_a_placeholder_is_a_note_at_every_level() {
    let example = Example::of(&format!("{{{{ $_ := mustFromJson .parameters.name }}}}\n{CONFIG_MAP}"))
        .instance("parameters: [{name: name, valueFrom: {secretKeyRef: {name: db, key: config}}}]");
    let with_value = |value: &str| {
        let secret = format!("apiVersion: v1\nkind: Secret\nmetadata: {{name: db}}\nstringData: {{config: {value}}}\n");
        example.clone().file("cluster.yaml", &secret).lint("--deny render-failed")
    };
    with_value("fanout-secret-placeholder").exits(0).finds("render-failed", &["note example.yaml:6"]);
    with_value("not-json-at-all").exits(1).finds("render-failed", &["error example.yaml:6"]);
}

#[test]
fn the_examples_are_clean_under_strict() {
    let case = Case::copy_of("examples");
    let mut folders: Vec<_> =
        std::fs::read_dir(case.path("examples")).unwrap().map(|entry| entry.unwrap().path()).collect();
    folders.retain(|folder| folder.join(".fanout.yaml").exists());
    assert!(!folders.is_empty());
    for folder in folders {
        case.run(&format!("lint --strict --config '{}'", folder.join(".fanout.yaml").display())).exits(0);
    }
}

/// A template that renders an invalid label for each Tenant, and reads a key that not every Tenant has.
fn per_tenant() -> Example {
    Example::of(
        "{{- range .parameters.tenants }}\n---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: t-{{ .metadata.name }}\n  \
         labels: {a: b c}\ndata:\n  team: {{ .metadata.labels.team | quote }}\n{{- end }}",
    )
}

#[test]
fn with_no_snapshot_made_up_objects_are_judged_as_warnings() {
    let run = per_tenant().lint("").exits(0).finds("invalid-object", &["warning example.yaml:12"]);
    for text in ["there is no snapshot", "(Namespace, Tenant)"] {
        assert!(run.stderr.contains(text), "{}", run.stderr);
    }
    per_tenant().lint("--no-probe").exits(0).finds("invalid-object", &[]).finds("optional-key", &[]);
}

#[test]
fn probing_is_capped_and_its_counterexamples_are_written() {
    let case = per_tenant().case();
    case.edit("example.yaml", "b c", "b");
    case.run("lint example.yaml --max-probes 1").has("raise `--max-probes`");
    let run = case
        .run("lint example.yaml --counterexamples found -o json")
        .finds("optional-key", &["warning example.yaml:14"]);
    let findings = run.json()["diagnostics"].take();
    let proved = findings.as_array().unwrap().iter().find(|finding| finding["rule"] == "optional-key").unwrap();
    assert_eq!(proved["counterexample"]["object"]["kind"], "Tenant");
    case.run("render example.yaml -s found/optional-key-line-14.yaml").exits(1).has("map has no entry for key");
}

#[test]
fn a_value_that_is_empty_for_want_of_a_snapshot_is_a_note() {
    let child = |value: &str| {
        let template = format!(
            "{{{{- if eq .instance.name \"example\" }}}}\napiVersion: templates.v2.stakater.com/v2alpha1\nkind: TemplateInstance\n\
             metadata: {{name: child}}\nspec:\n  templateRef: {{name: example, namespace: default}}\n  \
             parameters:\n    - name: name\n      value: {value}\n{{{{- end }}}}"
        );
        Example::of(&template)
    };
    let joined = child(r#"{{ join "," .parameters.namespaces | quote }}"#);
    joined.lint("").exits(0).finds("invalid-parameter", &["note example.yaml:14"]);
    joined.file("cluster.yaml", "").lint("").exits(1).finds("invalid-parameter", &["error example.yaml:14"]);
    child("''").lint("").exits(1).finds("invalid-parameter", &["error example.yaml:14"]);
}

#[test]
fn a_field_read_of_an_optional_source_fails_today_only_with_a_snapshot() {
    let template = "apiVersion: package-operator.run/v1alpha1\nkind: ObjectTemplate\nmetadata: {name: a}\nspec:\n  \
        sources: [{apiVersion: v1, kind: ConfigMap, name: b, optional: true, items: [{key: .data.c, destination: .c}]}]\n  \
        template: |\n    {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {c: {{ quote .config.c }}}}\n";
    let example = Example::default().file("a.yaml", template);
    example.lint("").exits(0).finds("optional-key", &["warning a.yaml:7"]);
    example
        .file("cluster.yaml", "")
        .lint("")
        .exits(1)
        .finds("missing-key", &["error a.yaml:7"])
        .finds("optional-key", &[]);
}
