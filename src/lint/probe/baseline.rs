//! Which fields of a cluster the templates read, and where.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::cluster::{Constraints, ObjectField};
use super::roots::parameter_reads;
use super::runner::ProbeRunner;
use super::text::{JsonLookup, TextField, json_in};
use super::trial::Trial;
use crate::cluster::{Object, ObjectId};
use crate::gotemplate::trace::{Call, Lookup};
use crate::source::Span;
use crate::value::{FieldPath, Identity, Map, Str, Value};

const PARSERS: [&str; 5] = ["fromJson", "mustFromJson", "fromJsonArray", "fromYaml", "fromYamlArray"];

/// A trial that probes are compared with, and what was read in it.
pub struct Baseline {
    pub trial: Trial,
    /// Each field that is there and was read, with the places in templates that use it or something in it.
    pub uses: BTreeMap<ObjectField, FxHashSet<Span>>,
    /// Each key that was looked for in the cluster, in the order of the render.
    pub lookups: Vec<KeyLookup>,
    pub json_lookups: Vec<JsonLookup>,
    /// Each key that was looked for in a mapping that is not the cluster's, and not found.
    pub misses: Vec<Miss>,
    /// The fields that an earlier baseline has with all the same uses.
    repeats: FxHashSet<ObjectField>,
    /// The strings that were printed as part of a collection. That gives them all the tag of the first.
    ambiguous: BTreeSet<ObjectField>,
}

pub struct KeyLookup {
    pub field: ObjectField,
    pub is_found: bool,
    /// False where the template looked into a mapping that only resembles the cluster's.
    pub is_exact: bool,
    pub span: Span,
}

pub struct Miss {
    pub key: Str,
    pub map: Map,
    pub span: Span,
}

impl Baseline {
    pub fn of(trial: Trial) -> Self {
        let mut reading = Reading::new(&trial);
        for trace in trial.traces() {
            trace.calls.iter().for_each(|call| reading.note_parsed(call));
            trace.lookups.iter().for_each(|lookup| reading.note_lookup(lookup));
            trace.calls.iter().for_each(|call| reading.note_call(call));
            for write in &trace.writes {
                write.printed.iter().for_each(|printed| reading.note_strings(printed, &write.span));
            }
        }
        for (text, span) in trial.outcome.instances().iter().flat_map(|it| &it.reconciliation.substituted) {
            reading.note_strings(&text.into(), span);
        }
        let Reading { uses, lookups, json_lookups, misses, ambiguous, .. } = reading;
        Self { trial, uses, lookups, json_lookups, misses, ambiguous, repeats: FxHashSet::default() }
    }

    pub fn mark_repeats(baselines: &mut [Self]) {
        let mut covered = FxHashSet::default();
        for Self { uses, repeats, .. } in baselines {
            for (field, spans) in &*uses {
                let known = covered.len();
                covered.extend(spans.iter().map(|span| (&field.object.kind, field.words(), span)));
                if covered.len() == known && !field.path.is_empty() {
                    repeats.insert(field.clone());
                }
            }
        }
    }

    /// A field is probed again in a later cluster only where it has a use that is new.
    pub fn is_worth_probing(&self, field: &ObjectField) -> bool {
        !self.repeats.contains(field)
    }

    /// The fields that a string in a trace may have been read from.
    pub fn sources_of(&self, text: &Str) -> Vec<&ObjectField> {
        sources_of(text, &self.trial, &self.ambiguous)
    }

    /// Whether a value in a trace may have been made from this text. It has the tag of only one of its parts.
    pub fn may_hold(&self, value: &Value, target: &TextField) -> bool {
        let Some(text) = value.as_string() else { return true };
        self.ambiguous.contains(target.field)
            || self.trial.tags.field_of(text) == Some(target.field)
            || text.to_str().contains(&*target.text.to_str())
    }

    /// The strings that were read, each with who decides what it says.
    pub fn texts(&self, runner: &ProbeRunner) -> Vec<TextField<'_>> {
        self.uses.keys().flat_map(|field| self.texts_in(field, runner)).collect()
    }

    pub fn texts_in<'a>(&self, field: &'a ObjectField, runner: &ProbeRunner) -> Vec<TextField<'a>> {
        let cluster = &self.trial.cluster;
        let (Some(object), Some(text)) = (cluster.get(&field.object), cluster.text_at(field)) else {
            return Vec::new();
        };
        TextField::all_in(field, text, Constraints::of(object, runner.server()).string_constraint(field))
    }

    /// Whether an instance found this object by listing its kind.
    pub fn lists(&self, id: &ObjectId) -> bool {
        let mut lists = parameter_reads(&self.trial.outcome).filter(|read| read.query.name.is_none());
        lists.any(|read| read.found.objects.iter().any(|object| object.id() == id))
    }

    /// Whether two objects of one kind were read.
    pub fn has_duplicates(&self) -> bool {
        let mut kinds = FxHashSet::default();
        !self.objects().filter(|id| self.lists(id)).all(|id| kinds.insert(&id.kind))
    }

    /// The objects of which something was read.
    pub fn objects(&self) -> impl Iterator<Item = &ObjectId> {
        self.uses.keys().filter(|field| field.path.is_empty()).map(|field| &field.object)
    }
}

struct Reading<'a> {
    trial: &'a Trial,
    /// The mappings of the cluster, as the templates got them.
    maps: Vec<(ObjectField, &'a Map)>,
    positions: FxHashMap<Identity, usize>,
    /// The mappings that were parsed from a field's JSON, each with the whole document and its place in that.
    parsed: FxHashMap<Identity, (ObjectField, Value, FieldPath)>,
    json_lookups: Vec<JsonLookup>,
    uses: BTreeMap<ObjectField, FxHashSet<Span>>,
    lookups: Vec<KeyLookup>,
    misses: Vec<Miss>,
    ambiguous: BTreeSet<ObjectField>,
}

impl<'a> Reading<'a> {
    fn new(trial: &'a Trial) -> Self {
        let mut maps = Vec::new();
        let is_tagged = |object: &&Object| object.value().origin().tag().is_some();
        for object in trial.outcome.inputs().snapshot.iter().map(AsRef::as_ref).filter(is_tagged) {
            object.value().walk(&mut |path, value| {
                maps.extend(value.as_map().map(|map| (ObjectField::new(object.id(), path.clone()), map)));
            });
        }
        let positions = maps.iter().enumerate().map(|(position, (_, map))| (map.identity(), position)).collect();
        let (parsed, json_lookups, uses, lookups, misses, ambiguous) = Default::default();
        Self { trial, maps, positions, parsed, json_lookups, uses, lookups, misses, ambiguous }
    }

    fn note_parsed(&mut self, call: &Call) {
        let ([Value::Str(text)], Some(result)) = (&call.arguments[..], &call.result) else { return };
        let Some(document) = json_in(text).filter(|_| PARSERS.contains(&call.function)) else { return };
        // A field's tag may be lost on the way to a child, when the parent passes on several fields as one text.
        let mut fields = sources_of(text, self.trial, &self.ambiguous).into_iter().chain(self.trial.tags.fields());
        let Some(field) = fields.find(|field| self.trial.cluster.text_at(field).as_ref() == Some(text)).cloned() else {
            return;
        };
        result.walk(&mut |path, value| {
            if let Value::Map(map) = value {
                self.parsed.insert(map.identity(), (field.clone(), document.clone(), path.clone()));
            }
        });
    }

    fn note_lookup(&mut self, Lookup { map, key, found, span }: &Lookup) {
        if let Some((field, document, path)) = self.parsed.get(&map.identity()).cloned() {
            self.note_use(field.clone(), span);
            return self.json_lookups.push(JsonLookup {
                field,
                document,
                path: path.child(&Str::new(key)),
                span: span.clone(),
            });
        }
        let is_exact = self.positions.contains_key(&map.identity());
        if !found && !is_exact {
            self.misses.push(Miss { key: key.clone(), map: map.clone(), span: span.clone() });
        }
        self.note_strings(&key.into(), span);
        for holder in self.holders_of(map) {
            let field = holder.child(&Str::new(key));
            // Where the two disagree, the template has written to the mapping.
            if self.trial.cluster.at(&field).is_some() == *found {
                self.note_use(if *found { field.clone() } else { holder }, span);
                self.lookups.push(KeyLookup { field, is_found: *found, is_exact, span: span.clone() });
            }
        }
    }

    /// The mapping of the cluster that `map` is, or else those that it may be a copy of, as after a trip through JSON.
    fn holders_of(&self, map: &Map) -> Vec<ObjectField> {
        if let Some((field, _)) = self.positions.get(&map.identity()).and_then(|&position| self.maps.get(position)) {
            return vec![field.clone()];
        }
        let originals = self.maps.iter().filter(|(_, original)| original.keys().eq(map.keys()));
        originals.map(|(field, _)| field.clone()).collect()
    }

    /// Most functions that take a mapping look at one key of it, which is a lookup. Only those that print it use it
    /// all.
    fn note_call(&mut self, call: &Call) {
        let prints = ["to", "mustTo", "print", "quote"].iter().any(|start| call.function.starts_with(start));
        let is_used = |argument: &&Value| prints || (argument.depth() <= 1 && argument.as_map().is_none());
        for argument in call.arguments.iter().filter(is_used) {
            self.note_strings(argument, &call.span);
            if argument.depth() > 0 && matches!(call.result, Some(Value::Str(_))) {
                self.ambiguous.extend(self.fields_in(argument));
            }
        }
    }

    fn note_strings(&mut self, value: &Value, span: &Span) {
        for field in self.fields_in(value) {
            self.note_use(field, span);
        }
    }

    /// The fields that the strings in `value` were read from.
    fn fields_in(&self, value: &Value) -> Vec<ObjectField> {
        let mut fields = Vec::new();
        if value.origin().tag().is_some() {
            value.walk(&mut |_, part| {
                fields.extend(
                    part.as_string().into_iter().flat_map(|text| sources_of(text, self.trial, &self.ambiguous)),
                );
            });
        }
        fields.into_iter().cloned().collect()
    }

    fn note_use(&mut self, field: ObjectField, span: &Span) {
        for field in std::iter::successors(Some(field), ObjectField::parent) {
            if !self.uses.entry(field).or_default().insert(span.clone()) {
                break;
            }
        }
    }
}

fn sources_of<'a>(text: &Str, trial: &'a Trial, ambiguous: &'a BTreeSet<ObjectField>) -> Vec<&'a ObjectField> {
    let Some(tagged) = trial.tags.field_of(text) else { return Vec::new() };
    let has_text = |field: &&ObjectField| trial.cluster.text_at(field).as_ref() == Some(text);
    let alike: Vec<_> =
        if ambiguous.contains(tagged) { ambiguous.iter().filter(has_text).collect() } else { Vec::new() };
    if alike.is_empty() { vec![tagged] } else { alike }
}
