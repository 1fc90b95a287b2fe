//! The marks by which the operator knows its objects, and what it does with them.

use std::sync::Arc;

use crate::cluster::{GroupKind, Object};
use crate::operator::{Disposal, Failure, Owner, Release, is_kept_by_helm};
use crate::path;
use crate::value::{Map, Str, Value};

pub(super) const GROUP: &str = "templates.v2.stakater.com";

/// The name under which the operator applies.
pub(super) const FIELD_MANAGER: &str = "template-operator";

/// The label that every object of the operator has.
pub(super) const INSTANCE_LABEL: &str = "templates.v2.stakater.com/instance";
const NAME_LABEL: &str = "templates.v2.stakater.com/instance-name";
const NAMESPACE_LABEL: &str = "templates.v2.stakater.com/instance-namespace";
const UID_LABEL: &str = "templates.v2.stakater.com/instance-uid";
const REFERENCE: &str = "templates.v2.stakater.com/instance-ref";
const FINALIZER: &str = "templates.v2.stakater.com/template-instance-resource";

/// The annotation that can keep an object from being deleted.
pub(super) const DELETION_POLICY: &str = "templates.v2.stakater.com/deletion-policy";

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

pub(super) fn owner_of(object: &Object) -> Option<Owner> {
    let namespace = object.label(NAMESPACE_LABEL)?;
    let name = object.label(NAME_LABEL).or_else(|| object.label(INSTANCE_LABEL))?;
    let applied_label = |entry: &Value| {
        entry["manager"].as_str() == Some(FIELD_MANAGER)
            && entry["fieldsV1"]["f:metadata"]["f:labels"].get(format!("f:{UID_LABEL}")).is_some()
    };
    let is_proven = object.metadata()["finalizers"].items().iter().any(|it| it.as_str() == Some(FINALIZER))
        || object.metadata()["managedFields"].items().iter().any(applied_label);
    Some(Owner { instance: GroupKind::new(GROUP, "TemplateInstance").named(namespace, name), is_proven })
}

pub(super) fn disposal(object: &Object, release: &Release) -> Disposal {
    let is_released = (release.honours_deletion_policy && object.annotation(DELETION_POLICY) == Some("Orphan"))
        || (release.honours_helm_keep && is_kept_by_helm(object));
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
