//! Edits that a trace suggests: what a template looks for, and what it compares a string with.

use crate::cluster::mto;
use crate::gotemplate::trace::Call;
use crate::lint::probe::baseline::{Baseline, KeyLookup, Miss};
use crate::lint::probe::cluster::synthetic::{self, TEXT};
use crate::lint::probe::cluster::{ClusterEdit, Constraints, ObjectField, TestCluster};
use crate::lint::probe::runner::ProbeRunner;
use crate::lint::probe::trial::Trial;
use crate::operator::Failure;
use crate::path;
use crate::source::Span;
use crate::value::{Map, Str, Value};

/// Of the values that one call compares a string with, this many are tried.
const MAX_CHOICES: usize = 8;

/// Stands in for a string that should stop matching.
const OTHER: &str = "other";

const JSON_TEXTS: [&str; 3] = [r#"["text"]"#, r#"{"key":"text"}"#, "[{}]"];

/// Texts that a template may go on to parse.
const SCALAR_TEXTS: [&str; 2] = ["1", "true"];

/// An edit that is worth a trial.
#[derive(Clone, PartialEq)]
pub struct Hint {
    pub edit: ClusterEdit,
    /// The lookup that asks for it. What was of no use to one may be to the next.
    asked_at: Option<Span>,
}

impl From<ClusterEdit> for Hint {
    fn from(edit: ClusterEdit) -> Self {
        Self { edit, asked_at: None }
    }
}

/// The most promising first. `edited` is the field whose edit led to this baseline.
pub fn hints(baseline: &Baseline, edited: Option<&ObjectField>, runner: &ProbeRunner) -> Vec<Hint> {
    let trial = &baseline.trial;
    let mut calls: Vec<_> = trial.traces().flat_map(|trace| &trace.calls).collect();
    // The last decision is the likeliest to be what held the render back.
    calls.reverse();
    let values = calls.iter().flat_map(|call| satisfying(call, baseline, runner)).chain(repairs(trial, edited, runner));
    let references = baseline.misses.iter().flat_map(|miss| joins(miss, baseline));
    let opposites = calls.iter().flat_map(|call| contradicting(call, baseline)).chain(removals(baseline));
    let later = references.chain(second_labels(baseline)).chain(opposites).map(Hint::from);
    values.map(Hint::from).chain(additions(baseline, runner)).chain(later).collect()
}

/// A value for `field`, of the type that its schema gives.
pub fn addition(field: &ObjectField, cluster: &TestCluster, runner: &ProbeRunner) -> Option<ClusterEdit> {
    field.parent()?;
    let schema = Constraints::of(cluster.get(&field.object)?, runner.schemas()).schema_at(&field.path);
    let value = match field.words()[..] {
        _ if field.is_encoded() => TEXT.into(),
        ["metadata", "labels", mto::TENANT_LABEL] => {
            cluster.tenant().map_or(synthetic::NAME, |tenant| tenant.name()).into()
        }
        ["spec" | "status"] if schema.is_none() => Map::default().into(),
        _ => schema.map_or_else(|| TEXT.into(), synthetic::value),
    };
    Some(ClusterEdit::Set(field.clone(), value))
}

/// The keys that were looked for in vain.
fn additions(baseline: &Baseline, runner: &ProbeRunner) -> impl Iterator<Item = Hint> {
    let trial = &baseline.trial;
    let is_wanted = move |KeyLookup { field, is_found, is_exact, span }: &&KeyLookup| match field.words()[..] {
        _ if *is_found => false,
        // An object that is being deleted is left out by most templates, and has a probe of its own.
        ["metadata", "deletionTimestamp"] => fails_at(trial, span),
        _ => {
            *is_exact
                || trial
                    .cluster
                    .get(&field.object)
                    .is_some_and(|it| Constraints::of(it, runner.schemas()).may_have(field))
        }
    };
    baseline.lookups.iter().filter(is_wanted).filter_map(|lookup| {
        Some(Hint { edit: addition(&lookup.field, &trial.cluster, runner)?, asked_at: Some(lookup.span.clone()) })
    })
}

/// A Namespace starts with one label, which nobody can edit, so a template that ranges over labels needs another.
fn second_labels(baseline: &Baseline) -> impl Iterator<Item = ClusterEdit> {
    let has_one_entry =
        |field: &&ObjectField| baseline.trial.cluster.at(field).is_some_and(|map| map.entries().len() == 1);
    let labels = baseline.uses.keys().filter(|field| field.words() == ["metadata", "labels"]);
    labels.filter(has_one_entry).map(|labels| ClusterEdit::text(&labels.child(synthetic::KEY), TEXT))
}

fn fails_at(trial: &Trial, span: &Span) -> bool {
    trial.faults().any(|fault| matches!(fault.failure, Failure::Execution(error) if error.span == *span))
}

/// Edits by which a call would say yes, or would stop failing.
fn satisfying(call: &Call, baseline: &Baseline, runner: &ProbeRunner) -> Vec<ClusterEdit> {
    let trial = &baseline.trial;
    let is_match = call.result == Some(true.into());
    let mut edits = Vec::new();
    for (target, text) in wanted_texts(call).into_iter().filter(|_| !is_match || call.function == "ne") {
        edits.extend(baseline.sources_of(target).into_iter().map(|field| ClusterEdit::text(field, text.as_bytes())));
        let entry = trial.tags.mapping_of(target).map(|mapping| mapping.child(&Str::new(&text)));
        edits.extend(entry.and_then(|entry| addition(&entry, &trial.cluster, runner)));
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
            let Some(found) = synthetic::matching(&pattern.to_str()).map(Str::from) else { return Vec::new() };
            // A bare prefix or suffix is seldom a valid name.
            let name = synthetic::NAME.as_bytes();
            vec![(text, found.clone()), (text, joined(&[&found, name])), (text, joined(&[name, &found]))]
        }
        ("fromJson" | "mustFromJson", [Text(text)]) if is_synthetic(text) || *text == "[]" || *text == "{}" => {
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
    let others = others.iter().filter_map(Value::as_string).take(MAX_CHOICES);
    others.flat_map(|other| [(one, other.clone()), (other, one.clone())]).collect()
}

/// What a call that was given a synthetic string reveals of the real ones.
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

fn is_synthetic(text: &Str) -> bool {
    [TEXT].iter().chain(&SCALAR_TEXTS).chain(&JSON_TEXTS).any(|synthetic| text == synthetic)
}

/// Other types for a synthetic value that a failure may be due to.
fn repairs(trial: &Trial, edited: Option<&ObjectField>, runner: &ProbeRunner) -> Vec<ClusterEdit> {
    let suspects = trial.refused_fields().into_iter().chain(edited.filter(|_| trial.faults().next().is_some()));
    let synthetic = suspects.flat_map(|field| [field.clone(), field.child(0)]);
    let synthetic = synthetic.filter(|field| trial.cluster.text_at(field).is_some_and(|text| is_synthetic(&text)));
    let repairs = synthetic.flat_map(|field| {
        let schema = trial
            .cluster
            .get(&field.object)
            .and_then(|object| Constraints::of(object, runner.schemas()).schema_at(&field.path));
        let values: Vec<Value> = match schema {
            Some(_) => SCALAR_TEXTS.into_iter().chain(JSON_TEXTS).map(Value::from).collect(),
            None => vec![vec![Value::from(TEXT)].into(), Map::default().into(), 1.into(), true.into()],
        };
        values.into_iter().map(move |value| ClusterEdit::Set(field.clone(), value))
    });
    repairs.collect()
}

/// Edits by which a string of the cluster would be found in a mapping that the template holds or has built.
///
/// A trace does not show what `set` wrote. Such an index is keyed by names, so references to names are tried too.
fn joins(miss: &Miss, baseline: &Baseline) -> Vec<ClusterEdit> {
    let cluster = &baseline.trial.cluster;
    let names = || cluster.objects().map(|object| ObjectField::new(object.id(), path!["metadata", "name"]));
    let holds_key = |field: &ObjectField| cluster.text_at(field).is_some_and(|text| text == miss.key);
    let mut edits = Vec::new();
    for field in baseline.uses.keys().filter(|field| holds_key(field)) {
        edits.extend(miss.map.keys().take(MAX_CHOICES).map(|key| ClusterEdit::text(field, key.as_bytes())));
        let references: Vec<_> = match field.is_name() {
            true => baseline.uses.keys().filter(|label| label.is_label()).map(|label| (label, field.clone())).collect(),
            false => names().map(|name| (field, name)).collect(),
        };
        let to_others = references.into_iter().filter(|(reference, name)| reference.object != name.object);
        edits.extend(to_others.map(|(reference, name)| ClusterEdit::text(reference, name.object.name)));
    }
    edits
}

/// Edits by which a call that found a match would find none.
fn contradicting(call: &Call, baseline: &Baseline) -> Vec<ClusterEdit> {
    let is_match = call.result == Some((call.function != "ne").into());
    let strings = call.arguments.iter().filter_map(Value::as_string).filter(|_| is_match);
    strings.flat_map(|text| baseline.sources_of(text)).map(|field| ClusterEdit::text(field, OTHER)).collect()
}

/// A label or an annotation that a template looks for may be there to opt out, and a list may be empty.
fn removals(baseline: &Baseline) -> impl Iterator<Item = ClusterEdit> {
    let found = baseline.lookups.iter().filter(|lookup| lookup.is_found).map(|lookup| &lookup.field);
    let entries =
        found.filter(|field| matches!(field.words()[..], ["metadata", _, _])).cloned().map(ClusterEdit::Remove);
    entries.chain(baseline.objects().filter(|id| baseline.lists(id)).cloned().map(ClusterEdit::Delete))
}
