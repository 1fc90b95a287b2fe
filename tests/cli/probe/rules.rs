//! Each rule on a faulty extension and a mended one, with a snapshot and without, and what is reported of it.

use serde_json::Value;

use super::{Extension, NAMESPACES, TENANTS, config_map, diagnostics};
use crate::support::Case;

const RULES: [&str; 6] = [
    "optional-key",
    "unquoted-value",
    "parent-blast-radius",
    "name-collision",
    "terminating-namespace",
    "empty-parameter",
];

/// Checks that `bad.yaml` has the fault on the given line and `good.yaml` does not, with a snapshot and without.
/// Gives each case, with the counterexample in the folder `found`.
#[track_caller]
fn bad_and_good(rule: &str, lines: [u64; 2]) -> [Case; 2] {
    let others =
        RULES.iter().filter(|other| **other != rule).map(|other| format!(" --allow {other}")).collect::<String>();
    [("snapshot", "-s cluster.yaml", lines[0]), ("no-snapshot", "", lines[1])].map(|(variant, snapshot, line)| {
        let case = Case::new(&format!("probe/{rule}-{variant}"));
        let of_rule = |arguments: String| -> Vec<Value> {
            let run = case.run(&format!("lint {arguments} {snapshot} -o json{others} --allow long-name")).exits(0);
            diagnostics(&run).into_iter().filter(|finding| finding["rule"] == rule).collect()
        };
        let [found] = &of_rule("bad.yaml --counterexamples found".into())[..] else {
            panic!("{variant}: not one finding")
        };
        assert_eq!(
            (&found["severity"], &found["file"], &found["line"]),
            (&"warning".into(), &"bad.yaml".into(), &line.into())
        );
        assert!(found["counterexample"].is_object());
        assert!(of_rule("good.yaml".into()).is_empty());
        case.run(&format!("render bad.yaml {snapshot}")).exits(0);
        case
    })
}

#[test]
fn optional_key() {
    for case in bad_and_good("optional-key", [18, 18]) {
        case.run("render bad.yaml -s found").exits(1).has(r#"map has no entry for key "annotations""#);
        case.run("render good.yaml -s found").exits(0);
    }
}

#[test]
fn unquoted_value() {
    let [cards, notes] = bad_and_good("unquoted-value", [18, 19]);
    assert_eq!(
        cards.run("render bad.yaml -s found -o json").items()[0]["metadata"]["labels"]["example.com/tenant"],
        1234
    );
    assert_eq!(notes.run("render bad.yaml -s found -o json").items()[0]["data"]["of-sample-dev"], 1234);
}

#[test]
fn parent_blast_radius() {
    for (case, parent) in bad_and_good("parent-blast-radius", [25, 13]).iter().zip(["repos", "sizes"]) {
        let rendered = |file| case.run(&format!("status {file} -s found -o json")).condition(parent, "Rendered");
        assert_eq!([rendered("bad.yaml"), rendered("good.yaml")], ["False TemplateExecutionFailed", "True Success"]);
    }
}

#[test]
fn name_collision() {
    for case in bad_and_good("name-collision", [16, 16]) {
        case.run("lint bad.yaml -s found --no-probe").exits(1).has("object-conflict");
        case.run("render good.yaml -s found").exits(0);
    }
}

#[test]
fn terminating_namespace() {
    for case in bad_and_good("terminating-namespace", [18, 17]) {
        let rendered = |file| case.run(&format!("render {file} -s found -o json")).items().len();
        assert_eq!([rendered("bad.yaml"), rendered("good.yaml")], [1, 0]);
    }
}

#[test]
fn empty_parameter() {
    for case in bad_and_good("empty-parameter", [27, 26]) {
        case.run("render bad.yaml -s found").exits(1).has("no value or valueFrom is set");
        case.run("render good.yaml -s found").exits(0);
    }
}

#[test]
fn how_the_findings_look() {
    for rule in RULES {
        let run = Case::new(&format!("probe/{rule}-snapshot")).run("lint bad.yaml -s cluster.yaml --allow long-name");
        let findings = run.stdout.split("Checked ").next().unwrap();
        insta::assert_snapshot!(rule, findings);
    }
}

#[test]
fn a_counterexample_holds_only_what_the_fault_needs() {
    let case = Case::new("probe/empty-parameter-snapshot");
    case.run("lint bad.yaml -s cluster.yaml --counterexamples found");
    insta::assert_snapshot!(case.read("found/empty-parameter-line-27.yaml"));
}

#[test]
fn counts_come_from_the_whole_snapshot_and_the_work_does_not() {
    let case = Extension::with_child("toJson $it.metadata.annotations", &config_map("{{ .instance.name }}", "")).case();
    let lint = |count| {
        let tenants = (0..count).map(|number| {
            format!(
                "---\napiVersion: tenantoperator.stakater.com/v1beta3\nkind: Tenant\n\
                 metadata: {{name: t{number}, annotations: {{a: b}}}}\nspec: {{quota: small}}\n"
            )
        });
        case.write("cluster.yaml", tenants.collect::<String>());
        case.run("lint ext.yaml -s cluster.yaml -o json")
    };
    let fleet =
        lint(120).has("a Tenant with no `metadata.annotations` fails `ops/parent`, and with it all 120 children");
    assert_eq!(fleet.json()["probing"], lint(2).json()["probing"]);
}

#[test]
fn a_counterexample_has_no_data_of_a_secret() {
    let secret = "{apiVersion: v1, kind: Secret, name: login, namespace: ops, jsonPath: .data}";
    let data = "user: {{ .parameters.login.user | b64dec | quote }}\nword: {{ index .parameters.login `word` | default `` | b64dec }}";
    let case = Extension::parent(&[("login", secret)], &config_map("out", data)).case();
    case.write(
        "cluster.yaml",
        "apiVersion: v1\nkind: Secret\nmetadata: {name: login, namespace: ops}\nstringData: {user: hunter22, word: hunter22}\n",
    );
    let run = case.run("lint ext.yaml -s cluster.yaml -o json --counterexamples found --show-secrets");
    run.has("optional-key").has("unquoted-value").lacks("hunter22").lacks("aHVudGVyMjI");
    for file in ["optional-key-line-15", "unquoted-value-line-16"] {
        let text = case.read(&format!("found/{file}.yaml"));
        assert!(text.contains("kind: Secret") && !text.contains("hunter22") && !text.contains("aHVudGVyMjI"), "{text}");
    }
}

#[test]
fn says_when_the_cap_is_reached() {
    let case = Extension::of_each(NAMESPACES, "name: {{ $it.metadata.name }}").case();
    let probing = |flags| case.run(&format!("lint ext.yaml -o json {flags}")).json()["probing"].take();
    assert_eq!((&probing("--max-probes 2")["probes"], &probing("--max-probes 2")["capped"]), (&2.into(), &true.into()));
    assert_eq!(probing("")["capped"], false);
    case.run("lint ext.yaml --max-probes 2").has("--max-probes");
    assert!(diagnostics(&case.run("lint ext.yaml --no-probe -o json")).is_empty());
}

#[test]
fn says_how_much_it_reached() {
    let case = Extension::of_each(TENANTS, "{{- if eq $.instance.name `nobody` }}\nx: y\n{{- end }}").case();
    let reach = case.run("lint ext.yaml -o json").json()["probing"]["reach"][0].take();
    assert_eq!((&reach["reached"], &reach["branches"]), (&3.into(), &4.into()));
}

#[test]
fn is_the_same_on_every_run_and_any_number_of_threads() {
    let case = Case::new("probe/empty-parameter-snapshot");
    case.edit("bad.yaml", " | quote", "");
    let lint =
        |threads| case.command("lint bad.yaml -s cluster.yaml -o json").env("RAYON_NUM_THREADS", threads).output();
    assert_eq!(lint("1").unwrap().stdout, lint("8").unwrap().stdout);
}

#[test]
fn a_terminating_namespace_is_traced_to_the_template_that_keeps_it() {
    let case = Case::new("probe/terminating-namespace-no-snapshot");
    case.write("other.yaml", case.read("good.yaml").replace("robots", "helpers").replace("robot", "helper"));
    case.run("lint other.yaml bad.yaml").has("warning[terminating-namespace]").lacks("─[other.yaml:12");
}

#[test]
fn the_namespace_of_the_instance_does_not_stand_for_the_others() {
    let case = Case::new("probe/terminating-namespace-no-snapshot");
    let namespaces =
        ["default", "ops", "red"].map(|name| format!("apiVersion: v1\nkind: Namespace\nmetadata: {{name: {name}}}\n"));
    case.write("cluster.yaml", namespaces.join("---\n"));
    case.run("lint bad.yaml -s cluster.yaml -o json").has("terminating-namespace").has(r#""name": "red""#);
}
