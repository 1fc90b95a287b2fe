//! Agreement with what a real API server said, as `tools/record-verdicts` recorded it.

use std::sync::{Arc, LazyLock};

use super::{CRDS, SCHEMAS};
use crate::cluster::admission::{Effect, Verdict, Write, admit, against_live, refused_update, stored};
use crate::cluster::{Kinds, Object};
use crate::json;
use crate::value::Value;

/// Kinds to which the server adds defaults, or allocations, that `stored` leaves out.
const PARTLY_STORED: [&str; 11] = [
    "CustomResourceDefinition",
    "CronJob",
    "DaemonSet",
    "Deployment",
    "HorizontalPodAutoscaler",
    "Job",
    "PersistentVolumeClaim",
    "Pod",
    "Service",
    "StatefulSet",
    "StorageClass",
];

fn expanded(value: &Value) -> Value {
    match (value, value["$repeat"].items()) {
        (_, [text, count]) => text.as_str().unwrap().repeat(count.as_i64().unwrap() as usize).into(),
        (Value::Map(map), _) => map.map_values(expanded).into(),
        (Value::List(list), _) => list.map_items(expanded).into(),
        _ => value.clone(),
    }
}

fn object(value: &Value) -> Object {
    let object = Object::new(expanded(value), None);
    let kinds = Kinds::new(CRDS.iter().map(Arc::as_ref), []);
    if kinds.is_namespaced(&object.id().kind) { object } else { object.cluster_scoped() }
}

/// Runs `disagreement` on each record that has `key`, and fails with all that it finds.
fn check_all(key: &str, at_least: usize, disagreement: impl Fn(&Value, &Object) -> Option<String>) {
    let lines = include_str!("../../../../testdata/admission/verdicts.jsonl").lines();
    let records = lines.map(|line| json::parse(line.as_bytes(), json::Numbers::Kubernetes).unwrap());
    let records: Vec<_> = (1..).zip(records).filter(|(_, record)| record.get(key).is_some()).collect();
    assert!(records.len() >= at_least);
    let found = |(line, record): &(usize, Value)| {
        Some(format!("line {line}: {}", disagreement(record, &object(&record["object"]))?))
    };
    let disagreements: Vec<String> = records.iter().filter_map(found).collect();
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}

/// Every cause that we give must be one that the server gives. It may give more, as it often says a thing twice.
fn compare(verdict: &Verdict, object: &Object, refusal: &Value) -> Option<String> {
    let ours = verdict.server_message(object);
    let is_agreed = match refusal.as_str() {
        None => !verdict.is_refused() && verdict.problems.iter().all(|problem| problem.effect != Effect::Unjudged),
        Some(theirs) => {
            verdict.is_refused() && (prints_go_struct(theirs) || parts(&ours).all(|part| theirs.contains(part)))
        }
    };
    let is_helpful = verdict.problems.iter().all(|problem| !problem.help.is_empty());
    (!is_agreed || !is_helpful)
        .then(|| format!("\n  ours:   {ours:?} {}\n  server: {refusal:?}", verdict.problems.len()))
}

/// Cuts a message between causes, and between supported values, whose order varies from field to field.
fn parts(message: &str) -> impl Iterator<Item = &str> {
    let halves = message.split(" is invalid: ").flat_map(|half| half.split("supported values: "));
    halves.flat_map(|half| half.split(", ")).map(|part| part.trim_matches(['[', ']']))
}

/// We quote the field as it was written, where the server prints its own Go struct with every zero value.
fn prints_go_struct(message: &str) -> bool {
    static CAPITALISED_KEY: LazyLock<regex::Regex> = LazyLock::new(|| regex::Regex::new(r#"[{,]"[A-Z]\w+":"#).unwrap());
    CAPITALISED_KEY.is_match(message)
}

#[test]
fn applies_are_judged_as_the_server_judges_them() {
    check_all("apply", 450, |record, object| {
        compare(&admit(object, Write::Apply, &SCHEMAS), object, &record["apply"]["refused"])
    });
}

#[test]
fn creates_are_judged_as_the_server_judges_them() {
    check_all("create", 450, |record, object| {
        compare(&admit(object, Write::Create, &SCHEMAS), object, &record["create"])
    });
}

#[test]
fn updates_are_judged_as_the_server_judges_them() {
    check_all("update", 25, |record, after| {
        compare(&refused_update(&object(&record["before"]), after, &SCHEMAS).into(), after, &record["update"])
    });
}

#[test]
fn objects_are_stored_as_the_server_stores_them() {
    check_all("apply", 450, |record, object| {
        let mut theirs = record["apply"].get("stored").filter(|_| !PARTLY_STORED.contains(&object.kind()))?.clone();
        let mut ours = stored(object, &SCHEMAS);
        // The recorder names the namespace in the URL, and an empty status is not worth storing.
        theirs = theirs.without_at(&crate::path!["metadata", "namespace"]);
        if ours.get("status").is_none() && object.kind() != "Widget" {
            theirs = theirs.without_at(&crate::path!["status"]);
        }
        if object.namespace() == "default" {
            ours = ours.without_at(&crate::path!["metadata", "namespace"]);
        }
        ours = ours.without_at(&crate::path!["metadata", "creationTimestamp"]);
        (ours != theirs)
            .then(|| format!("\n  ours:   {}\n  server: {}", json::to_string(&ours), json::to_string(&theirs)))
    });
}

#[test]
fn an_object_does_not_differ_from_what_the_server_made_of_it() {
    check_all("apply", 450, |record, rendered| {
        let comparison = against_live(rendered, &object(record["apply"].get("stored")?), &SCHEMAS);
        let (live, rendered) = (json::to_string(&comparison.live), json::to_string(&comparison.rendered));
        (comparison.live != comparison.rendered).then(|| format!("\n  live:     {live}\n  rendered: {rendered}"))
    });
}
