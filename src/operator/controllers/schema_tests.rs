//! The kinds of the two operators, against the messages of their published CRDs.

use super::{Release, coded_kinds};
use crate::cluster::admission::Verdict;
use crate::cluster::schema::Schemas;
use crate::cluster::{Kinds, Method, Object, Request, Server};

const TEMPLATE: &str = "templates.v2.stakater.com/v2alpha1 Template";
const INSTANCE: &str = "templates.v2.stakater.com/v2alpha1 TemplateInstance";

/// The verdict on an object, from `apps/v1 Deployment` and its spec in flow style.
fn applied(kind: &str, spec: &str, release: &Release) -> Verdict {
    let (api_version, kind) = kind.split_once(' ').unwrap();
    let yaml = format!("{{apiVersion: {api_version}, kind: {kind}, metadata: {{name: a}}, spec: {{{spec}}}}}");
    let object = Object::new(serde_yaml::from_str::<serde_json::Value>(&yaml).unwrap().into(), None);
    let server = Server::new(Kinds::default(), Schemas::default().with_coded(coded_kinds(release)));
    server.judge(Request::create(&object, Method::Apply { manager: "test" }))
}

/// `expected` is the path of the first problem and part of its message, or nothing.
#[track_caller]
fn assert_judged(kind: &str, spec: &str, expected: &str) {
    let problems = applied(kind, spec, Release::DEFAULT).problems;
    match (problems.first(), expected.split_once(' ')) {
        (None, None) => {}
        (Some(problem), Some((path, phrase))) if problem.is_refused() && problem.message.contains(phrase) => {
            assert_eq!(problem.path.to_string(), path, "{spec}");
        }
        _ => panic!("{spec}: {problems:?}"),
    }
}

#[test]
fn templates() {
    let helm = |version| format!("helm: {{chart: {{repository: {{url: 'oci://a', name: a, version: {version}}}}}}}");
    assert_judged(TEMPLATE, &helm("v1.2.3-rc.1"), "");
    assert_judged(TEMPLATE, &helm("1.2.x"), ".spec.helm.chart.repository.version should match");
    assert_judged(TEMPLATE, &format!("gotemplate: '', {}", helm("1.2.3")), ".spec exactly one of gotemplate or helm");
    assert_judged(TEMPLATE, "", ".spec exactly one of gotemplate or helm");
    for (fields, expected) in [
        ("sync: {}, parameters: [{name: a, value: {b: [1]}, required: true, disableOverride: false}]", ""),
        ("sync: {mode: false}", ".spec.sync.mode expected string"),
        ("parameters: [{name: a}, {name: a}]", ".spec.parameters[1] duplicate entries"),
        ("parameters: [{name: a, default: b}]", ".spec.parameters[0].default not declared"),
        ("parameters: [{name: a, required: true, disableOverride: true}]", ".spec.parameters[0] cannot be both"),
    ] {
        assert_judged(TEMPLATE, &format!("gotemplate: '', {fields}"), expected);
    }
}

#[test]
fn outputs() {
    let from = "from: {apiVersion: v1, kind: ConfigMap, name: a}";
    for (source, query, expected) in [
        (from, "{.a}", ""),
        (&format!("{from}, forEach: '{{.a}}', keyTemplate: a"), "{.a}", ""),
        ("fromAll: {apiVersion: apps/v1, kind: Deployment}", "{.a}", ""),
        ("keyTemplate: a", "{.a}", ".spec.outputs[0] exactly one combination"),
        ("fromAll: {apiVersion: v1, kind: Pod}, forEach: '{.a}'", "{.a}", ".spec.outputs[0] exactly one combination"),
        (&format!("{from}, forEach: '{{.a}}'"), "{.a}", ".spec.outputs[0] keyTemplate is required"),
        (&format!("{from}, forEach: .a, keyTemplate: a"), "{.a}", ".spec.outputs[0].forEach forEach must be a single"),
        (from, "{.a}{.b}", ".spec.outputs[0].fields[0].jsonPath jsonPath must be a single"),
        ("fromAll: {apiVersion: a/b/c, kind: Pod}", "{.a}", ".spec.outputs[0].fromAll.apiVersion at most one '/'"),
        ("fromAll: {apiVersion: v1, kind: Secret}", "{.a}", ".spec.outputs[0].fromAll.kind reading from Secrets"),
    ] {
        let output = format!("{{name: a, {source}, fields: [{{name: a, jsonPath: '{query}'}}]}}");
        assert_judged(TEMPLATE, &format!("gotemplate: '', outputs: [{output}]"), expected);
    }
}

#[test]
fn instances() {
    let read = |fields: &str| format!("valueFrom: {{objectFieldRef: {{apiVersion: v1, kind: Pod, {fields}}}}}");
    let selecting = "jsonPath: .items, namespaceSelector: {matchLabels: {a: b}}";
    assert_judged(INSTANCE, "templateRef: {name: a}", ".spec.templateRef.namespace Required value");
    for (fields, path, phrase) in [
        ("value: ''", "", ""),
        (&format!("defaultValue: a, {}", read(selecting)), "", ""),
        ("value: 3", ".value", "expected string"),
        ("value: null", ".value", "must be of type string"),
        (&format!("value: a, {}", read(selecting)), "", "exactly one of value or valueFrom"),
        ("value: a, defaultValue: b", "", "only allowed with valueFrom"),
        ("valueFrom: {}", ".valueFrom", "exactly one of"),
        (&read("jsonPath: '{.a}'"), ".valueFrom.objectFieldRef.jsonPath", "must start with a dot"),
        (
            &read(&format!("namespace: '', {selecting}")),
            ".valueFrom.objectFieldRef.namespaceSelector",
            "mutually exclusive",
        ),
        (&read(&format!("name: a, {selecting}")), ".valueFrom.objectFieldRef.namespaceSelector", "requires LIST mode"),
        (&read("jsonPath: .a, namespaceSelector: {}"), ".valueFrom.objectFieldRef.namespaceSelector", "non-empty"),
    ] {
        let expected = if phrase.is_empty() { String::new() } else { format!(".spec.parameters[0]{path} {phrase}") };
        assert_judged(
            INSTANCE,
            &format!("templateRef: {{name: a, namespace: b}}, parameters: [{{name: a, {fields}}}]"),
            &expected,
        );
    }
}

#[test]
fn a_service_account_is_a_field_only_where_the_release_has_it() {
    let spec = "templateRef: {name: a, namespace: b}, serviceAccountRef: {name: c}";
    let is_refused = |name| applied(INSTANCE, spec, Release::named(name).unwrap()).is_refused();
    assert_eq!(["0.0.8", "main"].map(is_refused), [true, false]);
}

#[test]
fn object_templates() {
    assert_judged("package-operator.run/v1alpha1 ObjectTemplate", "template: '', sources: []", "");
    assert_judged(
        "package-operator.run/v1alpha1 ClusterObjectTemplate",
        "template: ''",
        ".spec.sources Required value",
    );
}
