//! What a dry run cannot record: secrets, placeholders, sharing, the limit of etcd, and objects written by hand.

use std::sync::Arc;

use super::{APPLY, SERVER, applied, created, judged, object, parse, reapplied};
use crate::cluster::admission::Effect;
use crate::cluster::schema::Schemas;
use crate::cluster::{Kinds, Method, Object, Prior, Request, Server, secrets, served};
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
        let verdict = judged(&object);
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
    assert_eq!(identity(created(&plain).value()), identity(plain.value()));
    let defaulted = object("example.com/v1 Widget", "spec: {class: hot, env: {a: b}}");
    assert_eq!(identity(&created(&defaulted).value()["spec"]["env"]), identity(&defaulted.spec()["env"]));
}

#[test]
fn etcd_has_a_limit_of_its_own() {
    let message = |bytes| {
        let widget = object("example.com/v1 Widget", "spec: {class: hot}");
        let widget = widget.with_value(widget.value().with_at(&path!["spec", "any"], "a".repeat(bytes)));
        judged(&widget).server_message(&widget)
    };
    assert_eq!([1_560_000, 1_580_000].map(message), ["", "etcdserver: request is too large"]);
}

#[test]
fn of_a_kind_without_a_crd_only_the_metadata_is_judged() {
    assert_eq!(applied("example.com/v1 Gadget", "spec: {a: null}, anything: 1").problems, []);
    let is_refused = |api_version: &str, metadata: &str| {
        let object = parse(&format!("{{apiVersion: {api_version}, kind: User, metadata: {metadata}}}"));
        judged(&object).is_refused()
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
        let server = Server::new(Kinds::default(), Schemas::new([&Arc::new(crd)]));
        let verdict = server.judge(Request::create(&object("a.io/v1 Thing", "text: éx, tags: [a, b]"), APPLY));
        assert_eq!(
            verdict.problems.iter().map(|problem| problem.effect).collect::<Vec<_>>(),
            [Effect::Unjudged],
            "{rule}"
        );
    }
}

fn effects(request: Request) -> Vec<Effect> {
    SERVER.judge(request).problems.iter().map(|problem| problem.effect).collect()
}

/// A write over an object of which nothing says who owns its fields.
fn over<'a>(stored: &'a Object, object: &'a Object, method: Method) -> Request<'a> {
    Request { object, method, prior: Some(Prior { object: stored, last_applied: None }) }
}

#[test]
fn a_placeholder_is_never_grounds_for_a_refusal() {
    let secret = |text: &str| object("v1 Secret", &format!("immutable: true, stringData: {{a: {text}}}"));
    let updates = [secrets::PLACEHOLDER, "old"].map(|before| effects(over(&secret(before), &secret("new"), APPLY)));
    assert_eq!(updates, [[Effect::Unjudged], [Effect::Refused]]);

    let service = object("v1 Service", &format!("spec: {{ports: [{{port: {}}}]}}", secrets::PLACEHOLDER));
    let service = service.with_value(secrets::with_placeholders_marked(service.value()));
    assert!(!judged(&service).is_refused());
}

#[test]
fn the_problem_of_an_update_leads_into_the_object_as_it_was_sent() {
    let paths = |stored: &Object, sent: &Object| {
        let problems = SERVER.judge(over(stored, sent, APPLY)).problems;
        problems.iter().map(|problem| problem.path.to_string()).collect::<Vec<_>>()
    };
    let stored = object("v1 Service", "spec: {ports: [{name: other, port: 9}, {name: web, port: 80}]}");
    let sent = object("v1 Service", "spec: {ports: [{name: Web, port: 80}]}");
    assert_eq!(paths(&stored, &sent), [".spec.ports[0].name"]);
    let secret = |fields| object("v1 Secret", fields);
    assert_eq!(paths(&secret("immutable: true, data: {a: eA==}"), &secret("stringData: {a: z}")), [".stringData.a"]);
}

#[test]
fn an_update_is_judged_as_a_whole_but_not_for_the_gaps_of_a_stub() {
    let whole = object("v1 Service", "spec: {ports: [{port: 80}]}");
    let (stub, part) = (object("v1 Service", "spec: {}"), object("v1 Service", "spec: {selector: {app: a}}"));
    assert_eq!(effects(over(&whole, &part, APPLY)), []);
    assert_eq!(effects(over(&whole, &part, Method::Put)), [Effect::Refused]);
    let nameless = object("v1 Service", "spec: {ports: [{port: 80, protocol: UDP, appProtocol: 'a b'}]}");
    assert_eq!(effects(over(&nameless, &part, APPLY)), []);
    assert_eq!(effects(over(&stub, &part, APPLY)), [Effect::Refused]);
}

#[test]
fn a_custom_resource_may_keep_an_invalid_value_but_not_take_one() {
    let widget = |count: u8, mode| {
        object("example.com/v1 Widget", &format!("spec: {{class: hot, count: {count}, mode: {mode}}}"))
    };
    assert_eq!(effects(over(&widget(11, "a"), &widget(11, "b"), APPLY)), [Effect::Unjudged]);
    assert_eq!(effects(over(&widget(11, "a"), &widget(12, "a"), APPLY)), [Effect::Refused]);
}

#[test]
fn a_put_replaces_all_but_the_status_and_what_was_allocated() {
    let stored =
        object("v1 Service", "spec: {clusterIP: 10.96.0.7, selector: {a: b}, ports: [{port: 80}]}, status: {a: b}");
    let after = SERVER.stored(over(&stored, &object("v1 Service", "spec: {ports: [{port: 81}]}"), Method::Put));
    assert_eq!(after["spec"]["clusterIP"].as_str(), Some("10.96.0.7"));
    assert!(after["spec"]["selector"].is_nil() && after["spec"]["ports"].items().len() == 1);
    assert!(!after["status"].is_nil());
}

#[test]
fn a_forced_apply_takes_a_field_from_its_owner_for_good() {
    let entry = "{manager: kubectl, operation: Update, fieldsV1: {'f:data': {'f:a': {}, 'f:b': {}}}}";
    let live = parse(&format!(
        "{{apiVersion: v1, kind: ConfigMap, metadata: {{name: a, managedFields: [{entry}]}}, data: {{a: x, b: x}}}}"
    ));
    let (first, second) = (object("v1 ConfigMap", "data: {a: z, b: x}"), object("v1 ConfigMap", ""));
    let stored = live.with_value(SERVER.stored(over(&live, &first, APPLY)));
    for request in [reapplied(&stored, &first, &second), over(&stored, &second, APPLY)] {
        assert_eq!(crate::json::to_string(&SERVER.stored(request)["data"]), r#"{"b":"x"}"#);
    }
}

#[test]
fn without_a_schema_managed_fields_show_which_maps_are_atomic() {
    let fields = "{'f:spec': {'f:selector': {}}}";
    let metadata = format!("{{name: a, managedFields: [{{manager: recorder, operation: Apply, fieldsV1: {fields}}}]}}");
    let live = parse(&format!(
        "{{apiVersion: a.io/v1, kind: Gadget, metadata: {metadata}, spec: {{selector: {{a: b, c: d}}}}}}"
    ));
    let sent = object("a.io/v1 Gadget", "spec: {selector: {a: b}}");
    assert_eq!(&SERVER.stored(over(&live, &sent, APPLY))["spec"], sent.spec());
}
