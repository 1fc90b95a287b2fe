//! Charts in the paths, and in `spec.helm`.

use serde_json::json;

use crate::support::Case;

/// Helm actions run first; those in backticks are left for the operator.
#[test]
fn backtick_escapes() {
    let case = Case::new("helm/backtick-escapes");
    let run = case.run("render two-layers -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "out")["data"], json!({"helm": "eu", "operator": "APP"}));
}

/// A .tgz in --chart-dir serves spec.helm.
#[test]
fn chart_archive() {
    let case = Case::new("helm/chart-archive");
    let mut archive = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    archive.append_dir_all("space", case.path("space")).unwrap();
    case.write("store/space-1.0.0.tgz", archive.into_inner().unwrap().finish().unwrap());
    std::fs::remove_dir_all(case.path("space")).unwrap();
    let run = case.run("render ext.yaml --chart-dir store -o json").exits(0);
    assert_eq!(
        run.object("ConfigMap", "red-space")["data"],
        json!({"tenant": "red", "tier": "basic", "chart": "1.0.0", "at": "ops"})
    );
}

/// --chart-dir is searched by the name and version in Chart.yaml; with no match the status is 2.
#[test]
fn chart_dir_matches_version() {
    let case = Case::new("helm/chart-dir-matches-version");
    let run = case.run("render ext.yaml --chart-dir store -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "red-space")["data"]["chart"], "1.1.0");
    std::fs::remove_dir_all(case.path("store/second")).unwrap();
    case.run("render ext.yaml --chart-dir store -o json").exits(2).has("1.1.0");
}

/// A chart embeds its gotemplate with .Files.Get; the release is named after the chart unless told.
#[test]
fn chart_embeds_gotemplate() {
    let case = Case::new("helm/chart-embeds-gotemplate");
    let run = case.run("render cards -n ops -s cluster.yaml -o json").exits(0).prints_objects(&case.read("want.json"));
    assert_eq!(run.each("/metadata/namespace"), ["blue", "red"]);
    let run = case.run("status cards -s cluster.yaml -o json").exits(0);
    assert_eq!(run.object("TemplateInstance", "cards")["metadata"]["namespace"], "default");
    let run = case.run("status cards --release mine -n ops -s cluster.yaml -o json");
    assert_eq!(run.names(), ["mine"]);
}

/// A chart that calls fail gives status 1 and the chart's own message.
#[test]
fn chart_fail() {
    let case = Case::new("helm/chart-fail");
    case.run("render app -o json").exits(1).has("set a domain first");
    let run = case.run("render app --set domain=example.com -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "out")["data"], json!({"domain": "example.com"}));
}

/// A failure inside a spec.helm chart fails that instance only, and points into the chart.
#[test]
fn child_chart_fails_alone() {
    let case = Case::new("helm/child-chart-fails-alone");
    let run = case
        .run("render ext.yaml --chart-dir store -o json")
        .exits(1)
        .has("this tenant name is reserved")
        .has("guard.yaml:2");
    assert_eq!(run.names(), ["red-space"]);
    let run = case.run("status ext.yaml --chart-dir store -o json");
    assert_eq!(run.status_of("red-space")["phase"], "Ready");
    assert_eq!(run.condition("root-space", "Rendered"), "False TemplateExecutionFailed");
}

/// Children with spec.helm find their chart beside the chart in PATH.
#[test]
fn children_from_sibling_chart() {
    let case = Case::new("helm/children-from-sibling-chart");
    let run =
        case.run("render charts/boot -n ops -s cluster.yaml -o json").exits(0).prints_objects(&case.read("want.json"));
    assert_eq!(
        run.object("ConfigMap", "ops/space-red")["data"],
        json!({"tenant": "red", "tier": "basic", "chart": "1.0.0", "at": "ops"})
    );
}

/// An error in an embedded gotemplate points into the file under files/.
#[test]
fn error_in_embedded_file() {
    let case = Case::new("helm/error-in-embedded-file");
    case.run("render cards -n ops -s cluster.yaml -o json")
        .exits(1)
        .has(r#"map has no entry for key "annotations""#)
        .has("cards/files/card.tpl:10");
}

/// The operator drops a chart's hooks, and releaseName replaces the instance's name.
#[test]
fn hooks_are_dropped() {
    let case = Case::new("helm/hooks-are-dropped");
    let run = case.run("render ext.yaml --chart-dir store -o json").exits(0);
    assert_eq!(run.names(), ["chosen"]);
}

/// --inputs-only prints what any chart installs: CRDs too, but no hooks and no notes.
#[test]
fn inputs_only() {
    let case = Case::new("helm/inputs-only");
    let run = case.run("render plain --inputs-only -n shop -o json").exits(0).prints_objects(&case.read("want.json"));
    assert_eq!(run.names(), ["plain-settings", "regions.example.com"]);
}

/// A large number from a values file prints in exponent form; from --set or through int64 it does not.
#[test]
fn large_numbers() {
    let case = Case::new("helm/large-numbers");
    let run = case.run("render app -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "out")["data"], json!({"plain": "2.5e+06", "cast": "2500000"}));
    let run = case.run("render app --set big=2500000 -o json");
    assert_eq!(run.object("ConfigMap", "out")["data"], json!({"plain": "2500000", "cast": "2500000"}));
}

/// A null from valuesTemplate removes a default; one with no default stays null.
#[test]
fn null_deletes_default() {
    let case = Case::new("helm/null-deletes-default");
    let run = case.run("render ext.yaml --chart-dir store -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "out")["data"], json!({"m": "{\"b\":2,\"c\":null}"}));
}

/// Each --set form types its value as Helm does.
#[test]
fn set_forms() {
    let case = Case::new("helm/set-forms");
    let run = case.run(r#"render app --set 'v.n=3,v.flag=true,v.list={a,b},v.dotted\.key=x,v.rows[0].id=7' --set-string v.text=3 --set-json 'v.json={"k":[1]}' --set-literal 'v.literal=a,b' --set-file v.file=note.txt -o json"#).exits(0);
    let values: serde_json::Value = run.object("ConfigMap", "out")["data"]["v"].as_str().unwrap().parse().unwrap();
    assert_eq!(
        values,
        json!({"n": 3, "flag": true, "list": ["a", "b"], "dotted.key": "x", "rows": [{"id": 7}], "text": "3", "json": {"k": [1]}, "literal": "a,b", "file": "from a file\n"})
    );
}

/// A subchart honours its alias, its condition and global values.
#[test]
fn subcharts() {
    let case = Case::new("helm/subcharts");
    let run = case.run("render ext.yaml --chart-dir store -o json").exits(0);
    assert_eq!(run.names(), ["front"]);
    assert_eq!(run.object("ConfigMap", "front")["data"], json!({"size": "large", "domain": "example.com"}));
}

/// Later values files beat earlier ones, --set beats files, and maps merge.
#[test]
fn values_precedence() {
    let case = Case::new("helm/values-precedence");
    let run = case.run("render app -f one.yaml -f two.yaml --set db.d=set -o json").exits(0);
    assert_eq!(
        run.object("ConfigMap", "out")["data"],
        json!({"db": "{\"a\":\"chart\",\"b\":\"one\",\"c\":\"two\",\"d\":\"set\"}"})
    );
}

/// values.schema.json is enforced unless --skip-schema-validation.
#[test]
fn values_schema() {
    let case = Case::new("helm/values-schema");
    case.run("render app --set mode=never -o json").exits(0);
    case.run("render app --set mode=Alwys -o json").exits(1).has("mode");
    let run = case.run("render app --set mode=Alwys --skip-schema-validation -o json").exits(0);
    assert_eq!(run.object("ConfigMap", "out")["data"], json!({"mode": "Alwys"}));
}
