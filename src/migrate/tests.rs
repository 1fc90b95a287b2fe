//! Generated v1alpha1 Templates render the same objects as their migrations.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value as Json, json};

use super::{migrate, prove};
use crate::helm::Chart;
use crate::input::{Contents, Loader, Strictness};
use crate::limits::Limits;
use crate::operator::{Charts, Inputs, Options, Outcome, is_instance, settle};
use crate::source::{Diagnostic, Severity, Source};

/// The parameters of every generated Template. The last holds YAML.
const PARAMETERS: [&str; 4] = ["A", "b-c", "NAMESPACE", "TYPED"];

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "${A}", "${b-c}", "${namespace}", "${Tenant}", "${namespace.metadata.labels.example.com/cost}",
    "${namespace.metadata.annotations.note}", "${unknown}", "$${A}", "$$${A}", "${{A}}x", "$(A)", "$", "${}", "{", "}",
    "{{", "}}", "{{- end }}", "word", "é😀", "no", "010", "1e3", "null", "~", "<<", " ", "\n", "\n\n", "\t", "\r", ": ",
    " #", "- ", "---", "\"", "'", "\\", "%s", "`", "|", "&a", "*", "\u{85}", "\u{7f}", "\u{2028}",
];

#[rustfmt::skip]
const YAML_TEXTS: &[&str] = &[
    "3", "010", "1.5", "on", "plain words", "'quoted: 1'", "[a, 1]", "{a: b}", "a: 1\nb: [2]", "- x\n- y: z", "null",
    "x # comment", "2001-12-14",
];

#[rustfmt::skip]
const ACTIONS: &[&str] = &[
    "{{ .A | quote }}", "{{ $.A | upper | quote }}", r#"{{ index . "b-c" | quote }}"#, r#"{{ .Unset | default "d" }}"#,
    "{{ with .A }}{{ print . $.A | quote }}{{ else }}{{ .TYPED | quote }}{{ end }}",
    "[{{ range $i, $word := splitList `o` .A }}{{ print . $i (len $.A) | quote }}, {{ end }}]",
    r#"{{ template "quoted" . }}"#, "{{ if .A }}{{ (.).A | quote }}{{ end }}", "{{ $all := $ }}{{ $all.A | quote }}",
];

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(FRAGMENTS), 0..5).prop_map(|fragments| fragments.concat())
}

fn tree() -> impl Strategy<Value = Json> {
    let scalar = prop_oneof![
        6 => text().prop_map(Json::from),
        2 => select(&["${{TYPED}}", "${{namespace}}", "${{unknown}}"][..]).prop_map(Json::from),
        1 => select(vec![json!(7), json!(0.5), json!(true), json!(null)]),
    ];
    scalar.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Json::from),
            prop::collection::btree_map(text(), inner, 0..3).prop_map(Json::from_iter),
        ]
    })
}

/// A value for each of [`PARAMETERS`].
fn values(text: impl Strategy<Value = String>) -> impl Strategy<Value = Vec<Json>> {
    (prop::collection::vec(text, 3), select(YAML_TEXTS)).prop_map(|(texts, typed)| {
        let values = texts.iter().map(String::as_str).chain([typed]);
        PARAMETERS.iter().zip(values).map(|(name, value)| json!({"name": name, "value": value})).collect()
    })
}

fn template() -> impl Strategy<Value = Json> {
    let gotemplate = prop::option::of(select(ACTIONS));
    (values(text()), prop::collection::vec(tree(), 1..3), gotemplate, any::<bool>()).prop_map(
        |(mut parameters, specs, action, has_copies)| {
            parameters[0]["validation"] = json!("(?s).");
            let manifest = |(index, spec): (usize, &Json)| {
                let metadata = json!({"name": format!("w{index}-${{namespace}}"), "namespace": "elsewhere"});
                json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": metadata, "spec": spec})
            };
            let mut resources = json!({"manifests": specs.iter().enumerate().map(manifest).collect::<Json>()});
            if let Some(action) = action {
                let head =
                    "{{- define \"quoted\" }}{{ $.A | quote }}{{ end -}}\napiVersion: example.com/v1\nkind: Gadget";
                resources["gotemplate"] = json!(format!("{head}\nmetadata: {{name: g}}\nspec: {action}"));
            }
            if has_copies {
                let source = json!([{"name": "shared.one", "namespace": "ops"}]);
                resources["resourceMappings"] = json!({"secrets": source, "configMaps": source});
            }
            let mut template = old_object("Template", json!({"name": "app"}));
            (template["parameters"], template["resources"]) = (parameters.into(), resources);
            template
        },
    )
}

/// The `spec` of any kind of instance. v2 takes no empty value.
fn instance_spec() -> impl Strategy<Value = Json> {
    let given = values(text().prop_filter("empty", |text| !text.is_empty()));
    (given.prop_flat_map(|given| subsequence(given, 0..=PARAMETERS.len())), any::<bool>())
        .prop_map(|(parameters, sync)| json!({"template": "app", "sync": sync, "parameters": parameters}))
}

/// It matches no Namespace of the Tenant `blue`, or `green`, which get the Template in other ways.
fn selector() -> impl Strategy<Value = Json> {
    let tier = |operator: &str, values: &[&str]| json!({"key": "tier", "operator": operator, "values": values});
    let requirements = vec![
        tier("In", &["web", "data"]),
        tier("In", &["", "web"]),
        tier("NotIn", &["data"]),
        tier("NotIn", &[""]),
        tier("Exists", &[]),
        tier("DoesNotExist", &[]),
    ];
    subsequence(requirements, 0..3)
        .prop_map(|chosen| json!({"matchLabels": {"stakater.com/tenant": "red"}, "matchExpressions": chosen}))
}

fn input() -> impl Strategy<Value = Vec<Json>> {
    (template(), instance_spec(), instance_spec(), instance_spec(), selector()).prop_map(
        |(template, own, mut selecting, of_tenant, selector)| {
            let mut instance = old_object("TemplateInstance", json!({"name": "app", "namespace": "green"}));
            let mut cluster_instance = old_object("ClusterTemplateInstance", json!({"name": "app"}));
            selecting["selector"] = selector;
            (instance["spec"], cluster_instance["spec"]) = (own, selecting);
            let tenant = json!({
                "apiVersion": "tenantoperator.stakater.com/v1beta2",
                "kind": "Tenant",
                "metadata": {"name": "blue"},
                "spec": {"quota": "small", "templateInstances": [{"spec": of_tenant}]},
            });
            vec![template, instance, cluster_instance, tenant]
        },
    )
}

fn old_object(kind: &str, metadata: Json) -> Json {
    json!({"apiVersion": "templates.stakater.com/v1alpha1", "kind": kind, "metadata": metadata})
}

fn cluster() -> Vec<Json> {
    let namespace = |(name, tenant, tier): (&str, &str, Option<&str>)| {
        let mut labels = json!({"stakater.com/tenant": tenant, "example.com/cost": "0042"});
        tier.into_iter().for_each(|tier| labels["tier"] = json!(tier));
        let metadata = json!({"name": name, "labels": labels, "annotations": {"note": "a: \"b\"\n# c"}});
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata})
    };
    let source = |kind| json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": "shared.one", "namespace": "ops"}, "data": {"k": "dg=="}});
    let namespaces = [
        ("red-web", "red", Some("web")),
        ("red-data", "red", Some("data")),
        ("red-blank", "red", Some("")),
        ("1234", "red", None),
        ("blue", "blue", None),
        ("green", "green", None),
    ];
    namespaces.map(namespace).into_iter().chain(["Secret", "ConfigMap"].map(source)).collect()
}

struct NoCharts;

impl Charts for NoCharts {
    fn find(&self, _: &str, name: &str, _: &str) -> Result<Arc<Chart>, Diagnostic> {
        Err(Diagnostic::error(format!("no chart {name}")))
    }
}

fn settled(input: Vec<Json>) -> Outcome {
    let read = |objects: Vec<Json>| {
        let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
        let text = crate::yaml::to_string(&list.into());
        Contents::of(&Source::file("input.yaml", text), Strictness::Named, &Limits::default()).objects
    };
    settle(&Inputs {
        secret_chart_values: Vec::new(),
        installed: read(input),
        snapshot: Loader::store(&read(cluster()), &[], "ops"),
        discovery: Arc::default(),
        schemas: Vec::new(),
        charts: Arc::new(NoCharts),
        definitions: Arc::default(),
        options: Options { namespace: "ops".into(), ..Options::default() },
    })
}

fn objects(outcome: &Outcome) -> BTreeMap<String, Json> {
    let plain = outcome.rendered().map(|(_, object)| object).filter(|object| !is_instance(&object.id().kind));
    plain.map(|object| (object.id().to_string(), object.value().to_serde())).collect()
}

fn errors(diagnostics: &[Diagnostic]) -> Vec<&str> {
    diagnostics.iter().filter(|it| it.severity == Severity::Error).map(|it| it.message.as_str()).collect()
}

#[test]
fn a_migration_renders_the_same_objects() {
    let config = Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let check = |input| {
        let old = settled(input);
        let migration = migrate(&old, Path::new("v2"));
        let proof = prove(&old, &migration);
        let (before, after) = (objects(&old), objects(&proof.outcome));
        prop_assert_eq!(errors(&proof.diagnostics), [""; 0], "{:#?}", migration.files);
        prop_assert!(before.contains_key("Widget green/w0-green") && before.contains_key("Widget blue/w0-blue"));
        prop_assert_eq!(proof.same, before.len());
        prop_assert_eq!(before, after);
        Ok(())
    };
    TestRunner::new(config).run(&input(), check).unwrap();
}

#[test]
fn the_proof_finds_a_changed_value_a_missing_object_and_an_added_one() {
    let mut template = old_object("Template", json!({"name": "app"}));
    template["resources"] = json!({"manifests": [
        {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "motd"}, "data": {"text": "hello"}},
    ]});
    let mut instance = old_object("TemplateInstance", json!({"name": "app", "namespace": "green"}));
    instance["spec"] = json!({"template": "app", "sync": true});
    let old = settled(vec![template, instance]);
    for (from, to, expected) in [
        ("hello", "hullo", &["v2 renders data.text of ConfigMap green/motd differently"][..]),
        ("motd", "news", &["v2 does not render ConfigMap green/motd", "only v2 renders ConfigMap green/news"]),
    ] {
        let mut migration = migrate(&old, Path::new("v2"));
        migration.files.iter_mut().for_each(|(_, text)| *text = text.replace(from, to));
        let proof = prove(&old, &migration);
        assert_eq!((proof.same, errors(&proof.diagnostics)), (0, expected.to_vec()));
    }
}
