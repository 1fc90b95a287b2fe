//! The values of a word or a reference, from replaying the renders that ran its template.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;

use super::reference::{Access, Base, Reference};
use super::site::{Layer, Site};
use crate::cluster::{Object, ObjectId};
use crate::gotemplate::GoType;
use crate::gotemplate::trace::Observations;
use crate::operator::Instance;
use crate::source::Span;
use crate::value::{FieldPath, Step, Value};

#[derive(Default)]
pub struct Values {
    pub taken: Vec<Taken>,
    /// Whether there were too many to keep them all.
    pub is_partial: bool,
}

/// One value that was taken once.
#[derive(Clone)]
pub struct Taken {
    /// `None` for a key that is absent.
    pub value: Option<Value>,
    pub giver: Giver,
    /// The Kubernetes object that it is a part of, and where, if it was reached by a path through that.
    pub within: Option<(Arc<Object>, FieldPath)>,
}

/// What a value was taken for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Giver {
    /// The object that the innermost loop over objects was at.
    Object(ObjectId),
    Instance(ObjectId),
    /// The one release of the input's own chart.
    Release,
}

impl Giver {
    fn of(instance: Option<&Instance>) -> Self {
        instance.map_or(Self::Release, |instance| Self::Instance(instance.id().clone()))
    }
}

impl fmt::Display for Giver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Object(id) => id.fmt(f),
            Self::Instance(id) => id.key().fmt(f),
            Self::Release => Ok(()),
        }
    }
}

impl Site<'_> {
    /// What `word` gave, each time that it ran.
    pub fn values_of_word(&self, word: &Span) -> Values {
        let renders: Vec<(_, Observations)> = match &self.layer {
            Layer::Operator { instances, .. } => {
                let watch = |instance: &&Instance| {
                    Some((Giver::of(Some(instance)), instance.reconciliation.rendering.as_ref()?.watch(word)))
                };
                instances.par_iter().filter_map(watch).collect()
            }
            Layer::Helm(renders) => {
                renders.par_iter().map(|(instance, replay)| (Giver::of(*instance), replay.watch(word))).collect()
            }
        };
        let mut values = Values::default();
        for (render, observations) in renders {
            values.is_partial |= observations.is_partial;
            values.taken.extend(observations.seen.into_iter().map(|seen| {
                let object = seen.loop_items.iter().rev().find_map(as_object);
                Taken::new(seen.value, object.map_or_else(|| render.clone(), |it| Giver::Object(it.id().clone())))
            }));
        }
        values
    }

    /// What the data holds at `reference`, whether or not a render reads it.
    pub fn values_at(&self, reference: &Reference) -> Values {
        let mut values = match &reference.base {
            Base::Root => self.roots(),
            Base::Argument(span) | Base::Word(span) => self.values_of_word(span),
        };
        // A `define` that nothing calls yet is most likely to be given the root.
        if values.taken.is_empty() && matches!(reference.base, Base::Argument(_)) {
            values = self.roots();
        }
        values.then(&reference.path)
    }

    fn roots(&self) -> Values {
        let dots: Vec<_> = match &self.layer {
            Layer::Operator { instances, .. } => {
                let dot = |instance: &Instance| Some(instance.reconciliation.rendering.as_ref()?.dot().clone());
                instances.iter().map(|&instance| (Some(instance), dot(instance))).collect()
            }
            Layer::Helm(renders) => {
                renders.iter().map(|(instance, replay)| (*instance, replay.dot(&self.file))).collect()
            }
        };
        let taken = dots.into_iter().filter_map(|(instance, dot)| Some(Taken::new(Some(dot?), Giver::of(instance))));
        Values { taken: taken.collect(), is_partial: false }
    }
}

impl Values {
    #[must_use]
    pub fn with(mut self, more: Self) -> Self {
        self.taken.extend(more.taken);
        self.is_partial |= more.is_partial;
        self
    }

    #[must_use]
    pub fn then(mut self, path: &[Access]) -> Self {
        for access in path {
            self.taken = match access {
                Access::Key(key) => self.taken.iter().map(|taken| taken.at(Step::Key(key.clone()))).collect(),
                Access::EachItem => self.taken.iter().flat_map(Taken::items).collect(),
            };
        }
        self
    }
}

impl Taken {
    fn new(value: Option<Value>, giver: Giver) -> Self {
        let within = value.as_ref().and_then(as_object).map(|object| (Arc::new(object), FieldPath::default()));
        Self { value, giver, within }
    }

    fn at(&self, step: Step) -> Self {
        let value = self.value.as_ref().and_then(|value| match (value, &step) {
            (Value::Native(native), Step::Key(field)) => native.field(&field.to_str()),
            _ => value.at(std::slice::from_ref(&step)).cloned(),
        });
        let part = Self::new(value, self.giver.clone());
        let inherited = || self.within.as_ref().map(|(object, path)| (Arc::clone(object), path.child(step)));
        Self { within: part.within.or_else(inherited), ..part }
    }

    /// Where there are none, an absent one stands for them, so that the path into the schema goes on.
    fn items(&self) -> Vec<Self> {
        let value = self.value.as_ref().unwrap_or(&Value::Nil);
        let keys = value.entries().iter().map(|(key, _)| Step::Key(key.clone()));
        let mut steps: Vec<_> = keys.chain((0..value.items().len()).map(Step::Index)).collect();
        if steps.is_empty() && self.within.is_some() {
            steps.push(Step::Index(0));
        }
        let item = |step| {
            let item = self.at(step);
            match &item.within {
                Some((object, path)) if path.is_empty() => Self { giver: Giver::Object(object.id().clone()), ..item },
                _ => item,
            }
        };
        steps.into_iter().map(item).collect()
    }
}

fn as_object(value: &Value) -> Option<Object> {
    let is_object = [&value["apiVersion"], &value["kind"], &value["metadata"]["name"]].iter().all(|it| !it.is_nil());
    is_object.then(|| Object::new(value.clone(), None))
}

/// The type as the signatures of functions call it.
pub fn type_of(value: &Value) -> Cow<'static, str> {
    match value {
        Value::Nil => "nil".into(),
        Value::List(_) => GoType::List.short_name().into(),
        Value::Map(_) => GoType::Map.short_name().into(),
        other => other.type_name().trim_start_matches('*').to_owned().into(),
    }
}
