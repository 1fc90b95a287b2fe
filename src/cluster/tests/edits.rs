//! Agreement with what a real API server made of small edits to stored objects, as `tools/record-edits` recorded it.

use std::collections::BTreeSet;

use super::{APPLY, SERVER, created, judged, reapplied, records};
use crate::cluster::admission::{Effect, Problem};
use crate::cluster::{Object, Prior, Request};
use crate::value::{FieldPath, Step, Value};
use crate::{json, path};

/// A stored object without what only a real server can choose: addresses, node ports, uids and counters.
pub(super) fn without_allocated(object: &Value) -> Value {
    let mut allocated = Vec::new();
    object.walk(&mut |path, value| {
        let is_headless = *value == "None".into() || value.items().contains(&"None".into());
        if is_allocated(&dotted(path)) && !is_headless {
            allocated.push(path.clone());
        }
    });
    let is_job = object["kind"].as_str() == Some("Job");
    allocated.extend(is_job.then(|| path!["spec", "selector"]));
    let rest = allocated.iter().fold(object.clone(), |object, path| object.without_at(path));
    let emptied = [path!["metadata", "annotations"], path!["metadata", "finalizers"]];
    let is_empty = |value: &Value| value.entries().is_empty() && value.items().iter().all(is_protection);
    emptied
        .iter()
        .fold(rest, |rest, path| if rest.at(path).is_some_and(is_empty) { rest.without_at(path) } else { rest })
}

fn is_allocated(path: &str) -> bool {
    [".clusterIP", ".clusterIPs", ".nodePort", ".healthCheckNodePort", "controller-uid", ".template.generation"]
        .iter()
        .any(|name| path.ends_with(name))
}

/// A finalizer that the server puts on volumes and claims.
fn is_protection(finalizer: &Value) -> bool {
    finalizer.as_str().is_some_and(|name| name.starts_with("kubernetes.io/") && name.ends_with("-protection"))
}

fn dotted(path: &[Step]) -> String {
    let name = |step: &Step| match step {
        Step::Key(key) => format!(".{key}"),
        Step::Index(index) => format!(".{index}"),
    };
    path.iter().map(name).collect()
}

fn edited(object: &Value, edit: &Value) -> Object {
    let step = |step: &Value| step.as_str().map_or_else(|| Step::Index(step.as_i64().unwrap() as usize), Step::from);
    let value = edit.items().iter().fold(object.clone(), |object, change| {
        let path = FieldPath(change.items()[0].items().iter().map(step).collect());
        change.items().get(1).map_or_else(|| object.without_at(&path), |new| object.with_at(&path, new.clone()))
    });
    placed(value)
}

fn placed(value: Value) -> Object {
    let object = Object::new(value, None);
    if SERVER.kinds.is_namespaced(&object.id().kind) && object.namespace().is_empty() {
        object.with_value(object.value().with_at(&path!["metadata", "namespace"], "default"))
    } else {
        object
    }
}

/// As the recorder finds them: lists of the same length are compared item by item.
fn changed_paths(before: Option<&Value>, after: Option<&Value>, path: &str, found: &mut BTreeSet<String>) {
    match (before, after) {
        (Some(Value::Map(before)), Some(Value::Map(after))) => {
            for key in before.keys().chain(after.keys()) {
                changed_paths(before.get(key), after.get(key), &format!("{path}.{key}"), found);
            }
        }
        (Some(Value::List(before)), Some(Value::List(after))) if before.len() == after.len() => {
            for index in 0..before.len() {
                changed_paths(before.get(index), after.get(index), &format!("{path}.{index}"), found);
            }
        }
        _ if before != after && !is_allocated(path) => drop(found.insert(path.into())),
        _ => {}
    }
}

/// How our answer to `request` differs from the `recorded` one. Only where the stored object is our own prediction
/// may a refusal be left unjudged.
fn disagreement(request: Request, recorded: &Value) -> Option<String> {
    let (prior, problems) = (request.prior?, SERVER.judge(request).problems);
    let is_predicted = prior.last_applied.is_some();
    if let Value::Map(causes) = recorded {
        let names_a_cause = |problem: &Problem| {
            let is_cause = |(field, detail): &(_, Value)| {
                problem.message.starts_with(&format!("{field}")) && problem.message.contains(detail.as_str().unwrap())
            };
            causes.entries().iter().any(is_cause)
        };
        let mut stops = problems
            .iter()
            .filter(|problem| problem.is_refused() || (is_predicted && problem.effect == Effect::Unjudged));
        let said: Vec<&str> = problems.iter().map(|problem| problem.message.as_str()).collect();
        return (!stops.any(names_a_cause)).then(|| format!("ours {said:?}, server {}", json::to_string(recorded)));
    }
    if let Some(refusal) = problems.iter().find(|problem| problem.is_refused()) {
        return Some(format!("a false refusal: {}", refusal.message));
    }
    let after = request.object.with_value(SERVER.stored(request));
    let mut ours = BTreeSet::new();
    changed_paths(Some(&SERVER.comparable(prior.object)), Some(&SERVER.comparable(&after)), "", &mut ours);
    let theirs = recorded.items().iter().filter_map(Value::as_str).filter(|path| !is_allocated(path));
    let theirs: BTreeSet<String> = theirs.map(String::from).collect();
    (ours != theirs).then(|| format!("we change {ours:?}, the server {theirs:?}"))
}

/// Each edit is applied over the object that the server stored, and over our prediction of it, and is then undone.
fn check(recording: &str, at_least: usize) {
    let (mut sample, mut count, mut disagreements) = (Value::Nil, 0, Vec::new());
    for (line, record) in (1..).zip(records(recording)) {
        if record.get("object").is_some() {
            sample = record;
            continue;
        }
        let (old, live) = (placed(sample["object"].clone()), placed(sample["live"].clone()));
        let new = edited(&sample["object"], &record["edit"]);
        let over_live =
            Request { object: &new, method: APPLY, prior: Some(Prior { object: &live, last_applied: None }) };
        let mut found = vec![("live", disagreement(over_live, &record["forward"]))];
        if let Some(backward) = record.get("backward") {
            found.push(("forward", disagreement(reapplied(&created(&old), &old, &new), &record["forward"])));
            found.push(("backward", disagreement(reapplied(&created(&new), &new, &old), backward)));
        }
        if record["edit"].items().is_empty() && record.get("backward").is_some() {
            found.push(("stored", stored_differently(&old, &live)));
        }
        count += 1;
        let edit = json::to_string(&record["edit"]);
        let described =
            |(way, text): (_, Option<_>)| Some(format!("line {line}, {} {edit} {way}: {}", old.kind(), text?));
        disagreements.extend(found.into_iter().filter_map(described));
    }
    assert!(count >= at_least, "only {count} edits");
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}

fn stored_differently(object: &Object, live: &Object) -> Option<String> {
    let [ours, theirs] = [&created(object), live].map(|stored| without_allocated(&SERVER.comparable(stored)));
    // A stored object that is invalid as a new one is taken for a stub, over which no update is refused.
    assert!(!judged(&live.with_value(SERVER.comparable(live))).is_refused(), "{}", live.kind());
    let mut paths = BTreeSet::new();
    changed_paths(Some(&ours), Some(&theirs), "", &mut paths);
    (!paths.is_empty()).then(|| format!("differs at {paths:?}"))
}

macro_rules! recordings {
    ($($name:ident: $at_least:literal),* $(,)?) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("../../../testdata/admission/edits/", stringify!($name), ".jsonl")), $at_least);
        }
    )*};
}

recordings!(cluster: 150, config: 250, custom: 120, network: 250, pods: 500, storage: 150, workloads: 300);
