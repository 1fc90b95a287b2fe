//! Agreement with what a real API server said under admission policies, as `tools/record-policies` recorded it.

use std::sync::Arc;

use super::{APPLY, CRDS, SERVER, created, object, parse, reapplied, records};
use crate::cluster::admission::{Effect, Policies, StoredObjects, Verdict};
use crate::cluster::schema::Schemas;
use crate::cluster::{GroupKind, Object, ObjectId, Request, Server, Store, secrets};
use crate::value::Value;

impl StoredObjects for Store {
    fn get(&self, _: &str, id: &ObjectId) -> Option<Arc<Object>> {
        self.get(id).cloned()
    }

    fn list(&self, _: &str, kind: &GroupKind, namespace: &str) -> Vec<Arc<Object>> {
        self.list(kind).filter(|object| object.namespace() == namespace).cloned().collect()
    }
}

fn server_with(installed: &[Arc<Object>]) -> Server {
    let policies = Policies::new(&Store::default(), installed);
    Server { kinds: SERVER.kinds.clone(), schemas: Schemas::new(CRDS.iter()), policies }
}

fn objects(list: &Value) -> Vec<Arc<Object>> {
    list.items().iter().map(|value| Arc::new(created(&Object::new(value.clone(), None)))).collect()
}

fn messages(verdict: &Verdict, effect: Effect) -> Vec<Value> {
    verdict
        .problems
        .iter()
        .filter(|problem| problem.effect == effect)
        .map(|problem| (&problem.message).into())
        .collect()
}

#[test]
fn policies_judge_as_they_do_on_the_server() {
    let (mut cluster, mut server) = (Store::default(), Server::default());
    let (mut count, mut disagreements) = (0, Vec::new());
    for (line, record) in (1..).zip(records(include_str!("../../../testdata/admission/policies.jsonl"))) {
        if let Some(shared) = record.get("cluster") {
            cluster = objects(shared).into_iter().collect();
            continue;
        }
        if let Some(installed) = record.get("installed") {
            server = server_with(&objects(installed));
            continue;
        }
        let [new, old] = ["object", "old"].map(|key| Object::new(record[key].clone(), None));
        let stored = created(&old);
        let request = if old.value().is_nil() { Request::create(&new, APPLY) } else { reapplied(&stored, &old, &new) };
        let verdict = server.judge_by_policies(request, &cluster);
        let is_unjudged = !messages(&verdict, Effect::Unjudged).is_empty();
        let is_agreed = match (record.get("offline"), record["refused"].as_str()) {
            (Some(_), _) => is_unjudged && !verdict.is_refused(),
            (None, Some(refusal)) => verdict.server_message(&new) == refusal,
            (None, None) => {
                !is_unjudged
                    && !verdict.is_refused()
                    && messages(&verdict, Effect::Warned) == record["warnings"].items()
            }
        };
        if !is_agreed || (!verdict.problems.is_empty() && !server.policies.apply_to(&new.id().kind, &server.kinds)) {
            disagreements.push(format!("line {line}: {:?}, not {:?}", record["refused"], verdict.problems));
        }
        count += 1;
    }
    assert!(count >= 70, "only {count} writes");
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}

fn verdict_of(validation: &str, selector: &str, sent: &Object) -> Verdict {
    let rules = "[{apiGroups: [''], apiVersions: [v1], resources: ['*'], operations: [CREATE]}]";
    let constraints = format!("{{resourceRules: {rules}, namespaceSelector: {selector}}}");
    let installed = [
        ("Policy", format!("spec: {{matchConstraints: {constraints}, validations: [{validation}]}}")),
        ("PolicyBinding", "spec: {policyName: a, validationActions: [Deny]}".into()),
    ]
    .map(|(kind, spec)| Arc::new(object(&format!("admissionregistration.k8s.io/v1 ValidatingAdmission{kind}"), &spec)));
    server_with(&installed).judge_by_policies(Request::create(sent, APPLY), &Store::default())
}

#[test]
fn what_the_snapshot_lacks_is_no_ground_for_a_denial() {
    let text = format!("stringData: {{a: {}}}", secrets::PLACEHOLDER);
    let secret = parse(&format!("{{apiVersion: v1, kind: Secret, metadata: {{name: a, namespace: unseen}}, {text}}}"));
    for (expression, selector, effect) in [
        ("size(object.data.a) < 9", "{}", Effect::Unjudged),
        ("has(object.metadata.labels)", "{}", Effect::Refused),
        ("has(object.metadata.labels)", "{matchLabels: {a: b}}", Effect::Unjudged),
    ] {
        let verdict = verdict_of(&format!("{{expression: '{expression}'}}"), selector, &secret);
        assert_eq!(verdict.problems[0].effect, effect, "{expression} {selector}");
    }
}

#[test]
fn a_denial_points_at_the_field_and_quotes_no_secret() {
    let validation = "{expression: 'size(object.data.pin) > 9', messageExpression: 'object.data.pin.reverse()'}";
    let verdict = verdict_of(validation, "{}", &object("v1 Secret", "data: {pin: NDcxMQ==}"));
    assert_eq!(verdict.problems[0].path.to_string(), ".data.pin");
    assert!(verdict.problems[0].message.ends_with("failed expression: size(object.data.pin) > 9"));
}
