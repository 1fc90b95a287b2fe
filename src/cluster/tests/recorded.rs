//! Agreement with what a real API server said, as `tools/record-verdicts` recorded it.

use std::sync::LazyLock;

use super::{APPLY, SERVER, created, reapplied, records};
use crate::cluster::admission::{Effect, Verdict};
use crate::cluster::{Method, Object, Request};
use crate::value::Value;
use crate::{json, path};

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
    if SERVER.kinds.is_namespaced(&object.id().kind) { object } else { object.cluster_scoped() }
}

/// Runs `disagreement` on each record that has a value at `keys`, and fails with all that it finds.
fn check_all(keys: &[&str], at_least: usize, disagreement: impl Fn(&Value, &Object) -> Option<String>) {
    let all = (1..).zip(records(include_str!("../../../testdata/admission/verdicts.jsonl")));
    let chosen: Vec<_> = all.filter(|(_, record)| keys.iter().try_fold(record, Value::get).is_some()).collect();
    assert!(chosen.len() >= at_least, "only {} records", chosen.len());
    let found = |(line, record): &(usize, Value)| {
        Some(format!("line {line}: {}", disagreement(record, &object(&record["object"]))?))
    };
    let disagreements: Vec<String> = chosen.iter().filter_map(found).collect();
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
    check_all(&["apply"], 500, |record, object| {
        compare(&SERVER.judge(Request::create(object, APPLY)), object, &record["apply"]["refused"])
    });
}

#[test]
fn creates_are_judged_as_the_server_judges_them() {
    check_all(&["create"], 500, |record, object| {
        compare(&SERVER.judge(Request::create(object, Method::Put)), object, &record["create"])
    });
}

#[test]
fn updates_are_judged_as_the_server_judges_them() {
    check_all(&["update"], 30, |record, new| {
        let old = object(&record["before"]);
        compare(&SERVER.judge(reapplied(&created(&old), &old, new)), new, &record["update"])
    });
}

#[test]
fn objects_are_stored_as_the_server_stores_them() {
    check_all(&["apply", "stored"], 140, |record, object| {
        // The recorder names the namespace in the URL.
        let spelt = |value: &Value| {
            json::to_string(&super::edits::without_allocated(value).without_at(&path!["metadata", "namespace"]))
        };
        let ours = spelt(&SERVER.comparable(&created(object)));
        let mut theirs = record["apply"]["stored"].clone();
        if SERVER.schemas.definition(object.api_version(), &object.id().kind).ignores_status() {
            theirs = theirs.without_at(&path!["status"]);
        }
        let theirs = spelt(&theirs);
        (ours != theirs).then(|| format!("\n  ours:   {ours}\n  server: {theirs}"))
    });
}
