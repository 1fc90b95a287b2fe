//! What a dry run cannot record: secrets, sharing, the limit of etcd, doubts, and differences from live objects.

use std::sync::Arc;

use super::{SCHEMAS, applied, object, parse};
use crate::cluster::admission::{Effect, Write, admit, against_live, refused_update, served, stored};
use crate::cluster::schema::Schemas;
use crate::cluster::{Object, secrets};
use crate::path;
use crate::value::{Origin, Value};

#[test]
fn no_problem_quotes_a_secret() {
    let secret = Value::from("hunter\n2").marked(Origin::SECRET);
    let with_secret = |object: Object, path| object.with_value(object.value().with_at(path, secret.clone()));
    let (label, class, port) = (path!["metadata", "labels", "a"], path!["spec", "class"], path!["spec", "ports"]);
    for object in [
        with_secret(object("v1 ConfigMap", ""), &label),
        with_secret(object("example.com/v1 Widget", ""), &class),
        with_secret(object("v1 Service", ""), &port),
        object("v1 Secret", "stringData: {pin: 4711}"),
    ] {
        let verdict = admit(&object, Write::Apply, &SCHEMAS);
        let said = format!("{verdict:?}");
        assert!(verdict.is_refused() && !said.contains("hunter") && !said.contains("4711"), "{said}");
    }
}

#[test]
fn string_data_keeps_its_origin_when_it_moves() {
    let secret = served(object("v1 Secret", "stringData: {a: x}").value());
    assert_eq!(secret["data"]["a"].as_str(), Some("eA=="));
    assert!(secret["data"]["a"].origin().is_secret() && secret.get("stringData").is_none());
}

#[test]
fn what_the_server_leaves_alone_stays_the_same_map() {
    let identity = |value: &Value| value.as_map().unwrap().identity();
    let plain = object("v1 ConfigMap", "data: {a: b}");
    assert_eq!(identity(&stored(&plain, &SCHEMAS)), identity(plain.value()));
    let defaulted = object("example.com/v1 Widget", "spec: {class: hot, env: {a: b}}");
    assert_eq!(identity(&stored(&defaulted, &SCHEMAS)["spec"]["env"]), identity(&defaulted.spec()["env"]));
}

#[test]
fn etcd_has_a_limit_of_its_own() {
    let message = |bytes| {
        let widget = object("example.com/v1 Widget", "spec: {class: hot}");
        let widget = widget.with_value(widget.value().with_at(&path!["spec", "any"], "a".repeat(bytes)));
        admit(&widget, Write::Apply, &SCHEMAS).server_message(&widget)
    };
    assert_eq!([1_560_000, 1_580_000].map(message), ["", "etcdserver: request is too large"]);
}

#[test]
fn of_a_kind_without_a_crd_only_the_metadata_is_judged() {
    assert_eq!(applied("example.com/v1 Gadget", "spec: {a: null}, anything: 1").problems, []);
    let is_refused = |api_version: &str, metadata: &str| {
        let object = parse(&format!("{{apiVersion: {api_version}, kind: User, metadata: {metadata}}}"));
        admit(&object, Write::Apply, &SCHEMAS).is_refused()
    };
    assert!(is_refused("example.org/v1", "{name: a, labels: {a: 1}}"));
    assert!(is_refused("example.org/v1", "{name: a, namespace: Ops}"));
    assert!(is_refused("example.org/v1", "{name: a@b}") && !is_refused("user.openshift.io/v1", "{name: a@b}"));
}

#[test]
fn a_rule_that_cannot_be_evaluated_faithfully_refuses_nothing() {
    for rule in [
        "self.tags == ['b', 'a']",
        "self.text.indexOf('x') == 7",
        "self.tags.exists(tag, tag == 'b' || self.absent)",
        "self.tags.all(index, tag, tag == '')",
        "self.text.madeUp()",
        "Thing{a: 1} == self",
    ] {
        let properties =
            "{text: {type: string}, tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}}";
        let schema = format!("{{properties: {properties}, x-kubernetes-validations: [{{rule: {rule:?}}}]}}");
        let versions = format!("[{{name: v1, schema: {{openAPIV3Schema: {schema}}}}}]");
        let crd = parse(&format!("spec: {{group: a.io, names: {{kind: Thing}}, versions: {versions}}}"));
        let verdict =
            admit(&object("a.io/v1 Thing", "text: éx, tags: [a, b]"), Write::Apply, &Schemas::new([&Arc::new(crd)]));
        assert_eq!(
            verdict.problems.iter().map(|problem| problem.effect).collect::<Vec<_>>(),
            [Effect::Unjudged],
            "{rule}"
        );
    }
}

#[test]
fn a_live_object_differs_only_in_what_is_rendered() {
    let rendered = object(
        "v1 Service",
        "spec: {selector: {app: a, tier: b}, ports: [{name: web, port: 80}, {name: new, port: 81}]}",
    );
    let ports = "[{name: other, port: 9}, {name: edited, port: 80, protocol: TCP, targetPort: 80}]";
    let live =
        object("v1 Service", &format!("spec: {{type: NodePort, selector: {{app: a, more: c}}, ports: {ports}}}"));
    let comparison = against_live(&rendered, &live, &SCHEMAS);
    assert_eq!(&comparison.rendered, rendered.value());
    assert_eq!(
        &comparison.live,
        object("v1 Service", "spec: {selector: {app: a}, ports: [{name: edited, port: 80}]}").value()
    );
}

#[test]
fn the_placeholder_of_a_snapshot_is_no_change_to_an_immutable_secret() {
    let secret = |text: &str| object("v1 Secret", &format!("immutable: true, stringData: {{a: {text}}}"));
    let refusals = |before| refused_update(&secret(before), &secret("new"), &SCHEMAS).len();
    assert_eq!([secrets::PLACEHOLDER, "old"].map(refusals), [0, 1]);
}
