//! The operator sets no label. An `ownerReference` ties each object to its instance, and Kubernetes collects it.

use super::api::InstanceFields;
use super::{INSTANCE, PROFILE, TEMPLATE};
use crate::cluster::{GroupKind, Object};
use crate::operator::controllers::{controller_reference, text};
use crate::operator::engine::derived_uid;
use crate::operator::{Disposal, Owner, RemovalReason, is_kept_by_helm};
use crate::path;
use crate::value::{List, Value};

/// An object that is taken over loses the reference to its earlier instance, and keeps any others.
pub(super) fn stamp(instance: &Object, object: &Value) -> Value {
    let references = object["metadata"]["ownerReferences"].items();
    let (ours, others): (Vec<_>, Vec<_>) = references.iter().cloned().partition(|it| is_ours(&kind_of(it)));
    // Nothing in a namespace can own a cluster-scoped object.
    let owner = if instance.kind() == INSTANCE && object["metadata"]["namespace"].is_nil() {
        let name = InstanceFields::of(instance.spec()).template;
        let known = ours.into_iter().find(|it| text(&it["kind"]) == TEMPLATE && text(&it["name"]) == name);
        known.unwrap_or_else(|| {
            let uid = derived_uid(&GroupKind::of(instance.api_version(), TEMPLATE).named("", name));
            controller_reference(instance).with("kind", TEMPLATE).with("name", name).with("uid", uid).into()
        })
    } else {
        controller_reference(instance).into()
    };
    object.with_at(&path!["metadata", "ownerReferences"], others.into_iter().chain([owner]).collect::<List>())
}

/// For a ClusterTemplateInstance, that is its part in the object's namespace.
pub(super) fn owner_of(object: &Object) -> Option<Owner> {
    let references = object.metadata()["ownerReferences"].items();
    let owner = references.iter().find(|reference| PROFILE.reconciles(&kind_of(reference)))?;
    Some(Owner { instance: kind_of(owner).named(object.namespace(), text(&owner["name"])), is_proven: true })
}

/// The garbage collector knows nothing of Helm's annotation.
pub(super) fn disposal(object: &Object, reason: RemovalReason) -> Disposal {
    if reason == RemovalReason::Pruned && is_kept_by_helm(object) { Disposal::Orphan } else { Disposal::Delete }
}

fn kind_of(reference: &Value) -> GroupKind {
    GroupKind::of(text(&reference["apiVersion"]), text(&reference["kind"]))
}

fn is_ours(kind: &GroupKind) -> bool {
    PROFILE.reconciles(kind) || PROFILE.is_defined_by(kind)
}
