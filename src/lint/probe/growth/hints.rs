//! Edits that a trace suggests: what a template looks for, and what it compares a string with.

use crate::cluster::mto;
use crate::gotemplate::trace::Call;
use crate::lint::probe::edit::Edit;
use crate::lint::probe::reading::{Baseline, Miss};
use crate::lint::probe::scene::{Field, Scene};
use crate::lint::probe::shape::Shape;
use crate::lint::probe::specimen::{self, TEXT};
use crate::lint::probe::stage::Stage;
use crate::lint::probe::trial::Trial;
use crate::operator::Failure;
use crate::source::Span;
use crate::value::{Map, Str, Value};
use crate::{map, path};

/// Of the values that one call compares a string with, this many are tried.
const MOST_CHOICES: usize = 8;

/// Stands in for a string that should stop matching.
const OTHER: &str = "other";

const JSON_TEXTS: [&str; 3] = [r#"["text"]"#, r#"{"key":"text"}"#, "[{}]"];

/// The most promising first. `edited` is the field whose edit led to this baseline.
pub(super) fn edits(baseline: &Baseline, edited: Option<&Field>, stage: &Stage) -> Vec<Edit> {
    let trial = &baseline.trial;
    let mut calls: Vec<_> = trial.traces().flat_map(|trace| &trace.calls).collect();
    // The last decision is the likeliest to be what held the render back.
    calls.reverse();
    let mut edits: Vec<_> = calls.iter().flat_map(|call| satisfying(call, trial, stage)).collect();
    edits.extend(repairs(trial, edited, stage));
    edits.extend(additions(baseline, stage));
    edits.extend(baseline.misses.iter().flat_map(|miss| joins(miss, baseline)));
    edits.extend(calls.iter().flat_map(|call| contradicting(call, trial)));
    edits.extend(removals(baseline));
    edits.extend(baseline.objects().filter(|id| baseline.lists(id)).cloned().map(Edit::Delete));
    edits
}

/// A value for `field`, of the type that its schema gives.
pub(super) fn addition(field: &Field, scene: &Scene, stage: &Stage) -> Option<Edit> {
    field.parent()?;
    let schema = Shape::of(scene.get(&field.object)?, stage.schemas()).schema_at(&field.path);
    let value = match field.words()[..] {
        _ if field.is_encoded() => TEXT.into(),
        ["metadata", "labels", mto::TENANT_LABEL] => {
            scene.tenant().map_or(specimen::NAME, |tenant| tenant.name()).into()
        }
        ["spec" | "status"] if schema.is_none() => Map::default().into(),
        _ => schema.map_or_else(|| TEXT.into(), specimen::value),
    };
    Some(Edit::Set(field.clone(), value))
}

fn additions(baseline: &Baseline, stage: &Stage) -> Vec<Edit> {
    let trial = &baseline.trial;
    // An object that is being deleted is left out by most templates, and has a probe of its own.
    let is_wanted = |field: &Field, span| field.words() != ["metadata", "deletionTimestamp"] || fails_at(trial, span);
    let absent = baseline.sought.iter().filter(|sought| !sought.is_found && is_wanted(&sought.field, &sought.span));
    let mut edits: Vec<_> = absent.filter_map(|sought| addition(&sought.field, &trial.scene, stage)).collect();
    // A Namespace has one label from the start, which nobody can edit.
    let only_named = baseline.uses.keys().filter(|field| {
        field.words() == ["metadata", "labels"]
            && trial.scene.at(field).is_some_and(|labels| labels.entries().len() == 1)
    });
    edits.extend(only_named.map(|labels| Edit::text(&labels.child("key"), TEXT)));
    edits
}

fn fails_at(trial: &Trial, span: &Span) -> bool {
    trial.faults().any(|fault| matches!(fault.failure, Failure::Execution(error) if error.span == *span))
}

/// Edits by which a call would say yes, or would stop failing.
fn satisfying(call: &Call, trial: &Trial, stage: &Stage) -> Vec<Edit> {
    let is_match = call.result == Some(true.into());
    let mut edits = Vec::new();
    for (subject, text) in wanted_texts(call).into_iter().filter(|_| !is_match || call.function == "ne") {
        edits.extend(trial.tags.field_of(subject).map(|field| Edit::text(field, text.as_bytes())));
        let entry = trial.tags.mapping_of(subject).map(|mapping| mapping.child(&Str::new(&text)));
        edits.extend(entry.and_then(|entry| addition(&entry, &trial.scene, stage)));
    }
    edits
}

/// Each string among the arguments, with a text that the call suggests in its place.
fn wanted_texts(call: &Call) -> Vec<(&Str, Str)> {
    use Value::{List, Str as Text};
    let joined = |parts: &[&[u8]]| Str::from(parts.concat());
    match (call.function, &call.arguments[..]) {
        ("eq" | "ne", [Text(first), others @ ..]) => pairs(first, others),
        ("has" | "mustHas", [Text(needle), List(list)]) => pairs(needle, list),
        ("hasPrefix" | "contains", [Text(part), Text(text)]) => vec![(text, joined(&[part, text]))],
        ("hasSuffix", [Text(part), Text(text)]) => vec![(text, joined(&[text, part]))],
        ("regexMatch" | "mustRegexMatch", [Text(pattern), Text(text)]) => {
            let Some(found) = specimen::matching(&pattern.to_str()).map(Str::from) else { return Vec::new() };
            // A bare prefix or suffix is seldom a valid name.
            let name = specimen::NAME.as_bytes();
            vec![(text, found.clone()), (text, joined(&[&found, name])), (text, joined(&[name, &found]))]
        }
        ("fromJson" | "mustFromJson", [Text(text)]) if [TEXT, "[]", "{}"].iter().any(|plain| text == plain) => {
            JSON_TEXTS.iter().map(|&json| (text, json.into())).collect()
        }
        (_, [.., Text(text)]) if *text == TEXT => {
            better_than_placeholder(call).map(|new| (text, new)).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

/// `one` in place of each of `others`, and each of them in place of `one`.
fn pairs<'a>(one: &'a Str, others: &'a [Value]) -> Vec<(&'a Str, Str)> {
    let others = others.iter().filter_map(Value::as_string).take(MOST_CHOICES);
    others.flat_map(|other| [(one, other.clone()), (other, one.clone())]).collect()
}

/// What a call that was given a made-up string reveals of the real ones.
fn better_than_placeholder(call: &Call) -> Option<Str> {
    match (call.function, call.arguments.first()?) {
        ("default", Value::Str(fallback)) => Some(fallback.clone()).filter(|fallback| !fallback.is_empty()),
        ("default", fallback) if fallback.depth() == 0 => Some(crate::json::to_string(fallback).into()),
        ("atoi" | "int" | "int64" | "float64", _) => Some("1".into()),
        ("semver" | "semverCompare", _) => Some("1.0.0".into()),
        ("split" | "splitList", Value::Str(separator)) => Some(format!("{TEXT}{separator}{TEXT}").into()),
        _ => None,
    }
}

/// Other types for a made-up value that a failure may be due to.
fn repairs(trial: &Trial, edited: Option<&Field>, stage: &Stage) -> Vec<Edit> {
    let suspects = trial.blamed().into_iter().chain(edited.filter(|_| trial.faults().next().is_some()));
    let made_up = suspects.flat_map(|field| [field.clone(), field.child(0)]);
    let made_up = made_up.filter(|field| trial.scene.text_at(field).is_some_and(|text| text == TEXT));
    let repairs = made_up.flat_map(|field| {
        let schema =
            trial.scene.get(&field.object).and_then(|object| Shape::of(object, stage.schemas()).schema_at(&field.path));
        let values: Vec<Value> = match schema {
            Some(_) => ["1", "true"].into_iter().chain(JSON_TEXTS).map(Value::from).collect(),
            None => vec![map! {}.into(), vec![Value::from(TEXT)].into(), 1.into(), true.into()],
        };
        values.into_iter().map(move |value| Edit::Set(field.clone(), value))
    });
    repairs.collect()
}

/// Edits by which a string of the scene would be found in a mapping that the template holds or has built.
///
/// A trace does not show what `set` wrote. Such an index is keyed by names, so references to names are tried too.
fn joins(miss: &Miss, baseline: &Baseline) -> Vec<Edit> {
    let scene = &baseline.trial.scene;
    let names = || scene.objects().map(|object| Field::new(object.id(), path!["metadata", "name"]));
    let holds_key = |field: &Field| scene.text_at(field).is_some_and(|text| text == miss.key);
    let mut edits = Vec::new();
    for field in baseline.uses.keys().filter(|field| holds_key(field)) {
        edits.extend(miss.map.keys().take(MOST_CHOICES).map(|key| Edit::text(field, key.as_bytes())));
        let references: Vec<_> = match field.is_name() {
            true => baseline.uses.keys().filter(|label| label.is_label()).map(|label| (label, field.clone())).collect(),
            false => names().map(|name| (field, name)).collect(),
        };
        let to_others = references.into_iter().filter(|(reference, name)| reference.object != name.object);
        edits.extend(to_others.map(|(reference, name)| Edit::text(reference, name.object.name)));
    }
    edits
}

/// Edits by which a call that found a match would find none.
fn contradicting(call: &Call, trial: &Trial) -> Vec<Edit> {
    let is_match = call.result == Some((call.function != "ne").into());
    let strings = call.arguments.iter().filter_map(Value::as_string).filter(|_| is_match);
    strings.filter_map(|text| trial.tags.field_of(text)).map(|field| Edit::text(field, OTHER)).collect()
}

/// A label or an annotation that a template looks for may be there to opt out.
fn removals(baseline: &Baseline) -> impl Iterator<Item = Edit> {
    let found = baseline.sought.iter().filter(|sought| sought.is_found).map(|sought| &sought.field);
    found.filter(|field| matches!(field.words()[..], ["metadata", _, _])).cloned().map(Edit::Remove)
}
