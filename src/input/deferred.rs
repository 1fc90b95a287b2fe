//! The objects of a large snapshot that are seldom read, such as Pods. Each is checked, dropped, and parsed again if
//! something does read it, so a wrong guess costs time and never changes a result.

use std::borrow::Cow;
use std::sync::Arc;

use memchr::memmem;

use crate::cluster::{GroupKind, Object, Place, rbac, secrets};
use crate::operator::{controller_of, owner_of};
use crate::value::{Native, Value};

/// In a smaller file, all objects together take too little memory to matter.
pub(super) const SMALLEST_FILE: usize = 1 << 20;

/// A deeper object may have needed a raised limit, which the second parse does not have.
const MAX_DEPTH: usize = 50;

/// What stands in a document in the place of a deferred object.
#[derive(Debug)]
pub(super) struct Deferred(pub Arc<Object>);

impl Native for Deferred {
    fn type_name(&self) -> Cow<'static, str> {
        "object".into()
    }
}

/// `value`, or a [`Deferred`] if it is an object that is seldom read.
pub(super) fn of(value: Value, place: impl FnOnce() -> Place) -> Value {
    let text = |value: &Value| value.as_str().is_some_and(|text| !text.is_empty());
    let is_usually_read = matches!(value["kind"].as_str(), Some("Namespace" | "Tenant" | "Secret"));
    if is_usually_read || value.depth() > MAX_DEPTH || !text(&value["metadata"]["name"]) || !text(&value["apiVersion"])
    {
        return value;
    }
    let (object, place) = (Object::new(value, None), place());
    let kind = &object.id().kind;
    let is_needed = kind.kind.is_empty()
        || kind.group == rbac::GROUP
        || *kind == GroupKind::crd()
        || controller_of(&object).is_some()
        || owner_of(&object).is_some()
        || memmem::find(place.document().text().as_bytes(), secrets::PLACEHOLDER.as_bytes()).is_some();
    if is_needed {
        return object.value().clone();
    }
    Value::Native(Arc::new(Deferred(Arc::new(object.deferred(place)))))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::SMALLEST_FILE;
    use crate::input::{Contents, Strictness};
    use crate::limits::Limits;
    use crate::source::Source;
    use crate::value::Value;
    use crate::{path, yaml};

    #[test]
    fn a_deferred_object_has_its_value_and_its_line_in_every_form_of_snapshot() {
        let pod = |n: usize| {
            let metadata = json!({"name": format!("pod-{n}"), "annotations": {"a": "x".repeat(4000)}});
            json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "zone": "two\nlines\n\n"})
        };
        let pods: Vec<_> = (0..SMALLEST_FILE / 4000).map(pod).collect();
        let list = json!({"apiVersion": "v1", "items": pods, "kind": "List"});
        let kubectl = yaml::to_string(&Value::from(&list));
        let is_top = |line: &str| !line.starts_with(['-', ' ', '\n']);
        let indented = kubectl.split_inclusive('\n').map(|line| [if is_top(line) { "" } else { "  " }, line].concat());
        let stream = pods.iter().map(|pod| format!("---\n{}", yaml::to_string(&pod.into())));
        for text in [indented.collect(), stream.collect(), format!("{list:#}"), kubectl.clone()] {
            let objects = Contents::of(&Source::file("f", text), Strictness::Named, &Limits::default()).objects;
            assert_eq!(objects.len(), pods.len());
            for (object, pod) in objects.iter().zip(&pods) {
                assert!(object.is_deferred());
                assert_eq!(*object.value(), Value::from(pod));
            }
            assert!(objects[7].span_of(&path!["metadata", "name"]).enclosing_line().text().contains("pod-7"));
        }
    }
}
