//! Edits that a trace suggests: what a template looks for, and what it compares a string with.

use rustc_hash::FxHashSet;

use crate::cluster::{GroupKind, mto};
use crate::gotemplate::trace::Call;
use crate::lint::probe::baseline::{Baseline, KeyLookup, Miss};
use crate::lint::probe::cluster::synthetic::{self, TEXT};
use crate::lint::probe::cluster::{ClusterEdit, Constraints, EditKey, ObjectField, TestCluster};
use crate::lint::probe::runner::ProbeRunner;
use crate::lint::probe::trial::Trial;
use crate::operator::Failure;
use crate::path;
use crate::source::Span;
use crate::value::{Map, Str, Value};

/// Of the values that one call compares a string with, this many are tried.
const MAX_CHOICES: usize = 8;

/// Texts for a string that should stop matching. The later ones are for a pattern that takes any word.
const OTHERS: [&str; 3] = ["other", "not.a-word", "Not Valid"];

/// The lengths at which a label value and a name end.
const LENGTHS: [usize; 2] = [63, 253];

const JSON_TEXTS: [&str; 3] = [r#"["text"]"#, r#"{"key":"text"}"#, "[{}]"];

/// Texts that a template may go on to parse.
const SCALAR_TEXTS: [&str; 2] = ["1", "true"];

/// An edit that is worth a trial.
pub struct Hint {
    pub edit: ClusterEdit,
    /// The lookup that asks for it. What was of no use to one may be to the next.
    asked_at: Option<Span>,
    /// The call or the lookup that it should turn, and to which answer. Once a trial has done that, it cannot gain.
    pub goal: Option<(Span, bool)>,
}

pub type HintKey = (EditKey, Option<Span>);

impl Hint {
    fn each(edits: Vec<ClusterEdit>, goal: Option<(&Span, bool)>) -> impl Iterator<Item = Self> {
        edits
            .into_iter()
            .map(move |edit| Self { goal: goal.map(|(span, answer)| (span.clone(), answer)), ..edit.into() })
    }

    pub fn key(&self) -> HintKey {
        (self.edit.key(), self.asked_at.clone())
    }

    /// Whether it adds a key that was looked for.
    pub const fn is_addition(&self) -> bool {
        self.asked_at.is_some()
    }

    /// A certain name or a deletion mostly leaves an object out, and a second object hides what edits of the first do.
    pub fn starts_own_cluster(&self) -> bool {
        let field = self.edit.field();
        let is_deletion = field.words() == ["metadata", "deletionTimestamp"] && !self.is_addition();
        field.is_name() || is_deletion || matches!(self.edit, ClusterEdit::Duplicate(_))
    }
}

impl From<ClusterEdit> for Hint {
    fn from(edit: ClusterEdit) -> Self {
        Self { edit, asked_at: None, goal: None }
    }
}

/// The most promising first. `edited` is the field whose edit led to this baseline.
pub fn hints(baseline: &Baseline, edited: Option<&ObjectField>, runner: &ProbeRunner) -> Vec<Hint> {
    let trial = &baseline.trial;
    let mut calls: Vec<_> = trial.traces().flat_map(|trace| &trace.calls).collect();
    // The last decision is the likeliest to be what held the render back.
    calls.reverse();
    let values = calls.iter().flat_map(|call| Hint::each(satisfying(call, baseline, runner), other_answer(call)));
    let absent = baseline.json_lookups.iter().filter(|lookup| !lookup.is_found());

    let mut hints: Vec<_> = absent.map(|lookup| Hint::from(lookup.adding(TEXT))).chain(values).collect();
    hints.extend(repairs(baseline, edited, runner).into_iter().map(Hint::from));
    hints.extend(additions(baseline, runner));
    hints.extend(baseline.misses.iter().flat_map(|miss| Hint::each(joins(miss, baseline), Some((&miss.span, true)))));
    hints.extend(second_labels(baseline).map(Hint::from));
    hints.extend(calls.iter().flat_map(|call| Hint::each(contradicting(call, baseline, runner), other_answer(call))));
    hints.extend(removals(baseline).chain(rare_states(baseline).into_iter().map(Hint::from)));
    hints
}

/// For a call that says yes or no, the answer that it did not give.
fn other_answer(call: &Call) -> Option<(&Span, bool)> {
    Some((&call.span, !call.result.as_ref()?.as_bool()?))
}

/// A value for `field`, of the type that its schema gives.
pub fn addition(field: &ObjectField, cluster: &TestCluster, runner: &ProbeRunner) -> Option<ClusterEdit> {
    field.parent()?;
    let schema = Constraints::of(cluster.get(&field.object)?, runner.server()).schema_at(&field.path);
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
        // Most templates leave out an object that is being deleted, so that comes last, unless they require it.
        ["metadata", "deletionTimestamp"] => fails_at(trial, span),
        _ => {
            *is_exact
                || trial
                    .cluster
                    .get(&field.object)
                    .is_some_and(|it| Constraints::of(it, runner.server()).may_have(field))
        }
    };
    baseline.lookups.iter().filter(is_wanted).filter_map(|lookup| {
        Some(Hint {
            edit: addition(&lookup.field, &trial.cluster, runner)?,
            asked_at: Some(lookup.span.clone()),
            goal: None,
        })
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
        edits.extend(replacing(target, text.as_bytes(), baseline, runner));
        let entry = trial.tags.mapping_of(target).map(|mapping| mapping.child(&Str::new(&text)));
        edits.extend(entry.and_then(|entry| addition(&entry, &trial.cluster, runner)));
    }
    edits
}

/// Edits that put `new` where the string `old` of a trace came from, which may be inside JSON.
fn replacing(old: &Str, new: &[u8], baseline: &Baseline, runner: &ProbeRunner) -> Vec<ClusterEdit> {
    let edits_of = |field| {
        let mut targets = baseline.texts_in(field, runner);
        // A string that is equal to none of them was made from the whole field.
        if targets.iter().any(|target| target.text == *old) {
            targets.retain(|target| target.text == *old);
        } else {
            targets.truncate(1);
        }
        targets.into_iter().map(|target| target.edit(Str::new(new)))
    };
    baseline.sources_of(old).into_iter().flat_map(edits_of).collect()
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
fn repairs(baseline: &Baseline, edited: Option<&ObjectField>, runner: &ProbeRunner) -> Vec<ClusterEdit> {
    let trial = &baseline.trial;
    let suspects = trial.refused_fields().into_iter().chain(edited.filter(|_| trial.faults().next().is_some()));
    let any_type = || vec![vec![Value::from(TEXT)].into(), Map::default().into(), 1.into(), true.into()];
    let mut repairs = Vec::new();
    for field in suspects.flat_map(|field| [field.clone(), field.child(0)]) {
        let Some(object) = trial.cluster.get(&field.object) else { continue };
        let is_string = Constraints::of(object, runner.server()).schema_at(&field.path).is_some();
        for target in baseline.texts_in(&field, runner).into_iter().filter(|target| is_synthetic(&target.text)) {
            let values: Vec<Value> = if is_string && !target.is_inside_json() {
                SCALAR_TEXTS.into_iter().chain(JSON_TEXTS).map(Value::from).collect()
            } else {
                any_type()
            };
            repairs.extend(values.into_iter().map(|value| target.edit(value)));
        }
    }
    repairs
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

/// Edits by which a call that found a match would find none, or a name that is measured would be long.
fn contradicting(call: &Call, baseline: &Baseline, runner: &ProbeRunner) -> Vec<ClusterEdit> {
    let strings = call.arguments.iter().filter_map(Value::as_string);
    if call.function == "len" {
        let names = strings.flat_map(|text| baseline.sources_of(text)).filter(|field| field.is_name());
        return names
            .flat_map(|name| LENGTHS.map(|length| ClusterEdit::Lengthen(name.object.clone(), length)))
            .collect();
    }
    if call.result != Some((call.function != "ne").into()) {
        return Vec::new();
    }
    let others = if matches!(call.function, "regexMatch" | "mustRegexMatch") { &OTHERS[..] } else { &OTHERS[..1] };
    strings
        .flat_map(|text| others.iter().flat_map(|other| replacing(text, other.as_bytes(), baseline, runner)))
        .collect()
}

/// An object that is being deleted, where a template asks about that, and a second object of a listed kind.
fn rare_states(baseline: &Baseline) -> Vec<ClusterEdit> {
    let asked = baseline
        .lookups
        .iter()
        .map(|lookup| &lookup.field)
        .filter(|field| field.words() == ["metadata", "deletionTimestamp"]);
    // A Namespace that is being deleted has a probe of its own.
    let deletions = asked
        .filter(|field| field.object.kind != GroupKind::namespace())
        .map(|field| ClusterEdit::text(field, synthetic::TIME));
    let listed = baseline.objects().filter(|id| baseline.lists(id) && !baseline.has_duplicates());
    deletions.chain(listed.cloned().map(ClusterEdit::Duplicate)).collect()
}

/// A label or an annotation that a template looks for may be there to opt out, and a list may be empty.
fn removals(baseline: &Baseline) -> impl Iterator<Item = Hint> {
    let mut seen = FxHashSet::default();
    // The first lookup of a key is the one that decides what happens without it.
    let first = baseline.lookups.iter().filter(move |lookup| lookup.is_found && seen.insert(&lookup.field));
    let entries = first.filter(|lookup| matches!(lookup.field.words()[..], ["metadata", _, _]));
    let entries = entries
        .flat_map(|lookup| Hint::each(vec![ClusterEdit::Remove(lookup.field.clone())], Some((&lookup.span, false))));
    entries.chain(baseline.objects().filter(|id| baseline.lists(id)).cloned().map(ClusterEdit::Delete).map(Hint::from))
}
