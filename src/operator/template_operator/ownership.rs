//! The marks by which the operator knows its objects, and what it does with them.

use std::sync::Arc;

use super::GROUP;
use crate::cluster::{GroupKind, Object, ObjectId};
use crate::operator::{Disposal, Failure, Release};
use crate::path;
use crate::value::{FieldPath, Map, Step, Str, Value};

/// The name under which the operator applies.
pub const FIELD_MANAGER: &str = "template-operator";

/// The label that every object of the operator has.
pub const INSTANCE_LABEL: &str = "templates.v2.stakater.com/instance";
const NAME_LABEL: &str = "templates.v2.stakater.com/instance-name";
const NAMESPACE_LABEL: &str = "templates.v2.stakater.com/instance-namespace";
const UID_LABEL: &str = "templates.v2.stakater.com/instance-uid";
const REFERENCE: &str = "templates.v2.stakater.com/instance-ref";
const FINALIZER: &str = "templates.v2.stakater.com/template-instance-resource";

/// The annotations that can keep an object from being deleted.
pub const DELETION_POLICY: &str = "templates.v2.stakater.com/deletion-policy";
pub const HELM_POLICY: &str = "helm.sh/resource-policy";

pub(super) fn stamp(instance: &Object, object: &Value) -> Value {
    let (id, metadata) = (instance.id(), &object["metadata"]);
    let labels = [
        (INSTANCE_LABEL, Value::from(&id.name)),
        (NAME_LABEL, Value::from(&id.name)),
        (NAMESPACE_LABEL, Value::from(&id.namespace)),
        (UID_LABEL, instance.metadata()["uid"].clone()),
    ];
    let finalizer = Value::from(FINALIZER);
    let finalizers = match &metadata["finalizers"] {
        Value::Nil => vec![finalizer].into(),
        Value::List(own) if !own.contains(&finalizer) => [own, &[finalizer][..]].concat().into(),
        other => other.clone(),
    };
    let marks = [
        ("labels", extended(&metadata["labels"], labels)),
        ("annotations", extended(&metadata["annotations"], [(REFERENCE, id.key().into())])),
        ("finalizers", finalizers),
    ];
    object.with_at(&path!["metadata"], extended(metadata, marks))
}

/// Anything but a map is left for the API server to refuse.
fn extended<const N: usize>(map: &Value, entries: [(&str, Value); N]) -> Value {
    let entries = entries.map(|(key, value)| (Str::from(key), value));
    match map {
        Value::Nil => Map::from_iter(entries).into(),
        Value::Map(map) => map.with_all(entries).into(),
        other => other.clone(),
    }
}

/// Whether the operator, not the template, writes this field.
pub fn is_ownership_label(path: &FieldPath) -> bool {
    matches!(&path[..], [_, Step::Key(labels), Step::Key(key)] if *labels == "labels" && key.starts_with(INSTANCE_LABEL.as_bytes()))
}

pub(super) fn owner_of(object: &Object) -> Option<ObjectId> {
    let namespace = object.label(NAMESPACE_LABEL)?;
    let name = object.label(NAME_LABEL).or_else(|| object.label(INSTANCE_LABEL))?;
    Some(GroupKind::new(GROUP, "TemplateInstance").named(namespace, name))
}

/// Whether `release` can tell that another controller copied the ownership labels onto this object.
pub fn has_copied_labels(object: &Object, release: &Release) -> bool {
    let has_label = |fields: &Value| fields["f:metadata"]["f:labels"].get(format!("f:{UID_LABEL}")).is_some();
    let is_proven = || {
        managed_by_operator(object).is_some_and(has_label)
            || object.metadata()["finalizers"].items().contains(&FINALIZER.into())
    };
    release.owns_by_field_manager && object.label(NAMESPACE_LABEL).is_some() && !is_proven()
}

/// The `fieldsV1` of the operator's entry in `managedFields`.
pub(super) fn managed_by_operator(object: &Object) -> Option<&Value> {
    let entries = object.metadata()["managedFields"].items();
    entries.iter().find(|entry| entry["manager"].as_str() == Some(FIELD_MANAGER)).map(|entry| &entry["fieldsV1"])
}

/// Server-side apply: what the operator set before and now omits goes, and other managers' fields stay.
pub(super) fn apply(live: &Object, stamped: &Value) -> Value {
    let others = match managed_by_operator(live) {
        Some(fields) => without_managed(live.value(), fields),
        // Nobody else writes to the spec of a child, and a parameter left over from the snapshot would change its render.
        None if live.id().kind.group == GROUP => live.value().without_at(&path!["spec"]),
        None => live.value().clone(),
    };
    merged(&others, stamped)
}

fn without_managed(live: &Value, fields: &Value) -> Value {
    let Some(map) = live.as_map() else { return live.clone() };
    let kept = map.entries().iter().filter_map(|(key, value)| match fields.get([b"f:", key.as_bytes()].concat()) {
        None => Some((key, value.clone())),
        Some(below) if value.as_map().is_some() && !below.entries().is_empty() => {
            Some((key, without_managed(value, below)))
        }
        Some(_) => None,
    });
    kept.collect::<Map>().into()
}

fn merged(live: &Value, applied: &Value) -> Value {
    let (Value::Map(old), Value::Map(new)) = (live, applied) else { return applied.clone() };
    let entries =
        new.entries().iter().map(|(key, value)| (key.clone(), merged(old.get(key).unwrap_or(&Value::Nil), value)));
    old.with_all(entries).into()
}

pub(super) fn disposal(object: &Object, release: &Release) -> Disposal {
    let is_released = (release.honours_deletion_policy && object.annotation(DELETION_POLICY) == Some("Orphan"))
        || (release.honours_helm_keep && object.annotation(HELM_POLICY) == Some("keep"));
    if is_released { Disposal::Orphan } else { Disposal::Delete }
}

pub(super) fn check_policy(object: &Arc<Object>, release: &Release) -> Result<(), Failure> {
    match object.annotation(DELETION_POLICY) {
        Some(policy) if release.honours_deletion_policy && !["Orphan", "Delete"].contains(&policy) => {
            Err(Failure::DeletionPolicy {
                object: Arc::clone(object),
                path: path!["metadata", "annotations", DELETION_POLICY],
            })
        }
        _ => Ok(()),
    }
}
