//! A settled cluster, in which every string carries a tag that says which field it came from.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::cluster::{ObjectField, TestCluster};
use crate::cluster::NAMESPACE_NAME_LABEL;
use crate::cluster::{GroupKind, Object, Store};
use crate::gotemplate::Trace;
use crate::operator::{Failure, Fault, Instance, Outcome, ParameterFault, Reconciliation};
use crate::path;
use crate::value::{Map, Origin, Str, Value};

pub struct Trial {
    /// Without tags. The outcome's snapshot has them.
    pub cluster: TestCluster,
    pub tags: Tags,
    pub outcome: Outcome,
}

impl Trial {
    pub fn faults(&self) -> impl Iterator<Item = Fault<'_>> {
        let instances = self.outcome.instances().iter();
        instances.flat_map(|instance| instance.failures().map(move |failure| Fault { instance, failure }))
    }

    /// Those of every template that ran, the files of charts included.
    pub fn traces(&self) -> impl Iterator<Item = &Trace> {
        self.outcome.instances().iter().flat_map(traces_of)
    }

    /// The fields whose values the API server or a parameter's `type` refuses.
    pub fn refused_fields(&self) -> Vec<&ObjectField> {
        let refused = self.faults().filter_map(|fault| match fault.failure {
            Failure::Refused { object, problem, .. } if !problem.is_about_key() => object.value().at(&problem.path),
            Failure::Parameter { fault: ParameterFault::WrongType { got, .. }, .. } => Some(got),
            _ => None,
        });
        refused.filter_map(|value| self.tags.field_of(value.as_string()?)).collect()
    }
}

pub fn traces_of(instance: &Instance) -> impl Iterator<Item = &Trace> {
    let Reconciliation { rendering, chart, .. } = instance.reconciliation.as_ref();
    let of_chart = chart.iter().flat_map(|chart| chart.traces()).map(|(_, trace)| trace);
    let of_failed_chart = instance
        .failures()
        .filter_map(|failure| if let Failure::Chart(error) = failure { Some(error.traces()) } else { None });
    rendering.iter().map(|rendering| rendering.trace()).chain(of_chart).chain(of_failed_chart.flatten())
}

/// What each tag stands for. A field has the same tag in every trial, so that trials can share renders.
#[derive(Default)]
pub struct Tags(BTreeMap<u32, Tagged>);

#[derive(Hash)]
enum Tagged {
    Value(ObjectField),
    /// A key of this mapping.
    Key(ObjectField),
}

impl Tags {
    /// The objects of a cluster, with tags on all but the fixtures, under those that are `installed`.
    pub fn attach(cluster: &TestCluster, fixtures: &TestCluster, installed: &Store) -> (Store, Self) {
        let (mut tags, mut store) = (Self::default(), installed.clone());
        for object in cluster.objects().filter(|object| installed.get(object.id()).is_none()) {
            let is_fixture = fixtures.get(object.id()).is_some();
            store.insert(if is_fixture { Arc::clone(object) } else { Arc::new(tags.on_object(object)) });
        }
        (store, tags)
    }

    /// The field that `text` was read from. For a string made from several, the first.
    pub fn field_of(&self, text: &Str) -> Option<&ObjectField> {
        if let Tagged::Value(field) = self.tagged(text)? { Some(field) } else { None }
    }

    /// Every field that holds a string.
    pub fn fields(&self) -> impl Iterator<Item = &ObjectField> {
        self.0.values().filter_map(|tagged| if let Tagged::Value(field) = tagged { Some(field) } else { None })
    }

    /// The mapping of which `text` was a key.
    pub fn mapping_of(&self, text: &Str) -> Option<&ObjectField> {
        if let Tagged::Key(mapping) = self.tagged(text)? { Some(mapping) } else { None }
    }

    fn tagged(&self, text: &Str) -> Option<&Tagged> {
        self.0.get(&text.origin().tag()?)
    }

    fn on_object(&mut self, object: &Object) -> Object {
        let tagged = self.on_value(object.value(), &ObjectField::new(object.id(), path![]));
        if object.id().kind != GroupKind::namespace() {
            return object.with_value(tagged);
        }
        object.with_value(
            tagged.with_at(&path!["metadata", "labels", NAMESPACE_NAME_LABEL], tagged["metadata"]["name"].clone()),
        )
    }

    fn on_value(&mut self, value: &Value, field: &ObjectField) -> Value {
        match value {
            Value::Str(text) => text.marked(self.next(Tagged::Value(field.clone()))).into(),
            Value::List(list) => {
                let items = list.iter().enumerate().map(|(index, item)| self.on_value(item, &field.child(index)));
                Value::List(items.collect())
            }
            Value::Map(map) => self.on_map(map, field).into(),
            other => other.clone(),
        }
    }

    fn on_map(&mut self, map: &Map, field: &ObjectField) -> Map {
        let has_free_keys = matches!(field.words()[..], ["metadata", "labels" | "annotations"] | ["data"]);
        let of_keys = if has_free_keys { self.next(Tagged::Key(field.clone())) } else { Origin::NONE };
        map.entries()
            .iter()
            .map(|(key, value)| (key.marked(of_keys), self.on_value(value, &field.child(key))))
            .collect()
    }

    fn next(&mut self, tagged: Tagged) -> Origin {
        // The upper bits of the hash, of which an origin holds fewer than 30.
        let mut tag = (FxBuildHasher.hash_one(&tagged) >> 35) as u32;
        while self.0.contains_key(&tag) {
            tag += 1;
        }
        self.0.insert(tag, tagged);
        Origin::tagged(tag)
    }
}
