//! Making captured objects fit to commit.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::owners::owners;
use crate::cluster::secrets::{self, LAST_APPLIED, PLACEHOLDER};
use crate::cluster::{Object, ObjectId, Store};
use crate::memo::Memo;
use crate::operator::{Inputs, Outcome, controller_of, is_instance, is_ownership_label, owner_of, settle, stored_id};
use crate::path;
use crate::source::Diagnostic;
use crate::text::some_of;
use crate::value::{FieldPath, List, Step, Str, Value};

/// Drops the times in `managedFields`, and last-applied annotations unless a render would show the difference.
pub fn without_noise(objects: &Store, inputs: &Inputs) -> Store {
    let lean = edited(objects, |object| {
        let entries = object.metadata()["managedFields"].items().iter();
        let timeless: List = entries.map(|entry| entry.without_at(&path!["time"])).collect();
        let at = path!["metadata", "managedFields"];
        if timeless.is_empty() { object.value().without_at(&at) } else { object.value().with_at(&at, timeless) }
    });
    // The emptied map stays, since a template that reads `.metadata.annotations` finds one on the cluster.
    let leaner = edited(&lean, |object| object.value().without_at(&last_applied()));
    let rendered = |snapshot: &Store| {
        let outcome = settle(&Inputs { snapshot: snapshot.clone(), ..inputs.clone() });
        outcome.rendered().map(|(_, object)| object.value().clone()).collect::<Vec<_>>()
    };
    if rendered(&lean) == rendered(&leaner) { leaner } else { lean }
}

/// Puts placeholders in Secrets, and wherever an instance of `outcome` may have passed a Secret's value on.
///
/// `reveals` says whether a text holds one of today's secrets. An older one cannot be recognised, so what an instance
/// with access to Secrets wrote and no longer renders is not saved.
pub fn without_secrets(objects: &Store, outcome: &Outcome, reveals: impl Fn(&str) -> bool) -> Store {
    let rendered: FxHashMap<_, _> = outcome.rendered().map(|(_, object)| (object.id(), object.value())).collect();
    let known = Memo::default();
    let reads_secrets = |id: &ObjectId| known.get_or_insert_with(id, || reads_secrets(id, objects, outcome));
    edited(objects, |object| {
        let (mut value, is_instance) = (object.value().clone(), is_instance(&object.id().kind));
        if owner_of(object).is_some() || is_instance {
            let rendered = rendered.get(object.id()).copied();
            let has_secret_owner = owners(object, objects).iter().any(reads_secrets);
            let mut derived = fields_where(object.value(), |_, text| reveals(&text.to_str()));
            derived.extend(rendered.iter().flat_map(|it| fields_where(it, |_, text| text.origin().is_secret())));
            if has_secret_owner {
                derived.extend(fields_where(object.value(), |path, _| is_left_over(object, path, rendered)));
            }
            if is_instance && (has_secret_owner || reads_secrets(object.id())) {
                derived.extend(fields_where(object.value(), |path, _| is_published(object, path, has_secret_owner)));
            }
            derived.retain(|path| !is_identity(path) && object.value().at(path).is_some());
            value = derived.iter().fold(value, |value, path| value.with_at(path, PLACEHOLDER));
        }
        if let Some(controller) = controller_of(object) {
            let packed = controller.reported_status(object).without_secrets;
            value = packed.into_iter().fold(value, |value, (path, clean)| value.with_at(&path, clean));
            return without_inline_secrets(&value);
        }
        if !object.is("", "Secret") {
            return value;
        }
        let value = value.without_at(&last_applied());
        match value.get("data") {
            Some(data) => {
                value.with_at(&path!["data"], data.map_scalars(&mut |_| secrets::encoded(&PLACEHOLDER.into()).into()))
            }
            None => value,
        }
    })
}

/// A definition may hold whole Secrets among its manifests.
fn without_inline_secrets(definition: &Value) -> Value {
    let mut redacted = definition.clone();
    definition.walk(&mut |path, node| {
        if node["kind"].as_str() == Some("Secret") {
            for (field, text) in [("data", secrets::encoded(&PLACEHOLDER.into())), ("stringData", PLACEHOLDER.into())] {
                if let Some(data) = node.get(field) {
                    redacted = redacted.with_at(&path.child(field), data.map_scalars(&mut |_| text.clone().into()));
                }
            }
        }
    });
    redacted
}

/// The warning for owned objects that have placeholders although no render says which of their fields are secret.
pub fn blanked_objects(redacted: &Store, outcome: &Outcome) -> Option<Diagnostic> {
    let rendered: FxHashSet<_> = outcome.rendered().map(|(_, object)| object.id()).collect();
    let unrendered = redacted.iter().filter(|it| owner_of(it).is_some() && !rendered.contains(it.id()));
    let has_placeholder =
        |object: &&Arc<Object>| !fields_where(object.value(), |_, text| *text == PLACEHOLDER).is_empty();
    let ids: Vec<_> = unrendered.filter(has_placeholder).map(|object| object.id()).collect();
    if ids.is_empty() {
        return None;
    }
    let warning = Diagnostic::warning(format!("the values of {} are not saved", some_of(ids, 3)))
        .note("an instance that reads Secrets wrote them and does not render them now, so any may be a secret")
        .note("`diff --live` shows the deletion of such an object, but cannot compare its fields");
    Some(warning.help("if the instance fails, mend that and capture again"))
}

fn last_applied() -> FieldPath {
    path!["metadata", "annotations", LAST_APPLIED]
}

fn edited(objects: &Store, edit: impl Fn(&Object) -> Value) -> Store {
    objects.iter().map(|object| Arc::new(object.with_value(edit(object)))).collect()
}

fn fields_where(value: &Value, is_secret: impl Fn(&FieldPath, &Str) -> bool) -> Vec<FieldPath> {
    let mut paths = Vec::new();
    value.walk(&mut |path, node| {
        if node.as_string().is_some_and(|text| is_secret(path, text)) {
            paths.push(path.clone());
        }
    });
    paths
}

/// Whether an instance reads a Secret today, or did so when the operator last wrote its status. Of one that is not
/// in sight, nobody can say that it did not.
fn reads_secrets(id: &ObjectId, objects: &Store, outcome: &Outcome) -> bool {
    let (current, stored) = (outcome.instance(id), objects.get(&stored_id(id)));
    let mut reads = current.iter().flat_map(|instance| &instance.reconciliation.reads);
    let definition = stored.and_then(|it| outcome.base().get(&controller_of(it)?.definition_of(it)));
    reads.any(|read| read.query.kind.is("", "Secret"))
        || stored.iter().chain(&definition).any(|object| names_secret(object.value()))
        || (current.is_none() && stored.is_none())
}

fn names_secret(value: &Value) -> bool {
    let mut is_named = false;
    // A status also lists the Secrets that were rendered, which is no read.
    value.without_at(&path!["status", "renderedResources"]).walk(&mut |_, node| {
        is_named |= node.get("secretKeyRef").is_some() || node["kind"].as_str() == Some("Secret");
    });
    is_named
}

/// Whether a text of an owned object comes from an earlier render, and not from today's.
fn is_left_over(object: &Object, path: &FieldPath, rendered: Option<&Value>) -> bool {
    let is_value = is(path.last(), &["value"]) && is(path.first(), &["spec"]);
    match rendered {
        Some(rendered) if rendered.at(path).is_some() => false,
        // The rest of it still has to merge with the render, and an instance has to name its template.
        Some(_) => is_value || is_applied(object, path),
        None if is_instance(&object.id().kind) => is_value,
        // Labels and annotations say what becomes of it.
        None => !is(path.first(), &["metadata"]),
    }
}

/// Whether a field that lies in mappings alone was written by server-side apply, as the operators write.
fn is_applied(object: &Object, path: &FieldPath) -> bool {
    let mut entries = object.metadata()["managedFields"].items().iter();
    !is(path.first(), &["metadata", "status"])
        && entries.any(|entry| {
            let field = path.iter().try_fold(&entry["fieldsV1"], |fields, step| match step {
                Step::Key(key) => fields.get(format!("f:{key}")),
                Step::Index(_) => None,
            });
            entry["operation"].as_str() == Some("Apply") && field.is_some()
        })
}

/// Whether a text in the status of an instance may repeat a secret parameter.
fn is_published(instance: &Object, path: &FieldPath, has_secret_owner: bool) -> bool {
    let entry = instance.value().at(&path[..path.len().min(3)]).cloned().unwrap_or_default();
    match path.get(1) {
        _ if !is(path.first(), &["status"]) => false,
        field if is(field, &["resolvedParameters"]) => {
            let source = &entry["valueFrom"];
            let is_secret = if source.is_nil() { has_secret_owner } else { names_secret(source) };
            is_secret && is(path.get(3), &["value"])
        }
        field if is(field, &["conditions"]) => {
            is(path.last(), &["message"]) && entry["status"].as_str() != Some("True")
        }
        field => is(field, &["outputs"]),
    }
}

fn is(step: Option<&Step>, names: &[&str]) -> bool {
    names.iter().any(|name| step == Some(&Step::from(*name)))
}

/// Without these an object could be told neither from another nor from one that nobody owns.
fn is_identity(path: &FieldPath) -> bool {
    is_ownership_label(path)
        || is(path.first(), &["apiVersion", "kind"])
        || (is(path.first(), &["metadata"]) && !is(path.get(1), &["labels", "annotations"]))
}
