//! From rendered documents to objects.

use rayon::prelude::*;

use crate::cluster::{Object, Place};
use crate::helm::{Document, Manifests};
use crate::operator::engine::OBJECTS_PER_TASK;
use crate::operator::{DocumentFault, Failure, Rendering};
use crate::source::Span;
use crate::value::Value;
use crate::{path, yaml};

pub(super) fn objects_of(rendering: &Rendering) -> Result<Vec<Object>, Failure> {
    let documents = yaml::split(&rendering.text()?)?;
    let read = rendering.reader(yaml::read);
    let read_object =
        |document: &Span| read(document).and_then(|value| object_at(value, Place::new(document.clone()))).transpose();
    // Collected in two steps, so that the first failure is the one that counts on any number of threads.
    let objects: Vec<_> = documents.par_iter().with_min_len(OBJECTS_PER_TASK).map(read_object).collect();
    objects.into_iter().flatten().collect()
}

pub(super) fn objects_of_chart(manifests: &Manifests) -> Result<Vec<Object>, Failure> {
    let read = |document: &Document| object_at(document.value.clone(), Place::new(document.span.clone())).transpose();
    manifests.documents.iter().filter_map(read).collect()
}

/// `None` for an empty document.
pub(super) fn object_at(value: Value, place: Place) -> Result<Option<Object>, Failure> {
    let fault = |path: &[_], fault| Err(Failure::Document { span: place.span_of(path), fault });
    match &value {
        Value::Nil => return Ok(None),
        Value::Map(map) if map.is_empty() => return Ok(None),
        Value::Map(_) => {}
        other => return fault(&[], DocumentFault::NotAMapping(other.described())),
    }
    for (field, found) in
        [("apiVersion", &value["apiVersion"]), ("kind", &value["kind"]), ("metadata.name", &value["metadata"]["name"])]
    {
        let at = || field.split('.').fold(path![], |path, key| path.child(key));
        match found {
            Value::Str(text) if !text.is_empty() => {}
            Value::Nil | Value::Str(_) => return fault(&at(), DocumentFault::Missing(field)),
            _ => return fault(&at(), DocumentFault::NotAString(field)),
        }
    }
    Ok(Some(Object::new(value, Some(place))))
}
