//! What an API server stores when it takes a write: the object merged with the stored one, pruned and defaulted.

mod conversion;
mod defaults;
mod edit;
mod merge;
mod normalise;
mod ownership;
pub(super) mod service;

pub(super) use conversion::converted;
pub use defaults::NAMESPACE_NAME_LABEL;
use edit::Fields;
pub(super) use normalise::{Nulls, normalised};
use ownership::Managers;

use super::schema::{Definition, Schema, Schemas};
use super::{Method, Object, Prior};
use crate::value::{Map, Value};
use crate::{map, path};

/// The metadata that the server writes, whatever it is sent.
const SERVER_METADATA: [&str; 8] = [
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "generation",
    "managedFields",
    "resourceVersion",
    "selfLink",
    "uid",
];

/// What a new object is stored as, but with no uid, version or timestamp.
pub(super) fn created(object: &Object, definition: Definition) -> Value {
    let mut stored = completed(&as_sent(object, definition), definition);
    match definition.schema().go_name.unwrap_or_default() {
        "v1/Namespace" => stored.set("status", map! { "phase" => "Active" }),
        "v1/Job" if stored["spec"]["manualSelector"].as_bool() != Some(true) => {
            // The server also adds a selector and labels with the Job's uid, which cannot be known offline.
            let name = stored["metadata"]["name"].clone();
            let labels = map! { "job-name" => name.clone(), "batch.kubernetes.io/job-name" => name }.into();
            stored.edit("spec", |spec| {
                spec.edit("template", |pod| pod.edit("metadata", |own| own.set_default_entries("labels", &labels)));
            });
            return completed(&stored.0, definition).0;
        }
        _ => {}
    }
    stored.0
}

/// An object before and after a write over it. All three values are in one version of its kind.
pub(super) struct Update<'a> {
    pub definition: Definition<'a>,
    pub before: Value,
    /// Before pruning and defaults, and so with its nulls.
    pub merged: Value,
    pub after: Value,
}

impl<'a> Update<'a> {
    pub fn new(object: &Object, method: Method, prior: Prior, schemas: &'a Schemas) -> Self {
        // The version of the request, unless only the stored one can say all that is stored.
        let version = match converted(prior.object.value(), object.api_version()) {
            Some(_) => object.api_version(),
            None => prior.object.api_version(),
        };
        let in_version = |value: &Value| converted(value, version).unwrap_or_else(|| value.clone());
        let definition = schemas.definition(version, &object.id().kind);
        let before = completed(&in_version(prior.object.value()), definition).0;
        let sent = in_version(&as_sent(object, definition));
        let Method::Apply { manager } = method else {
            let after = replacing(&before, &sent, definition);
            return Self { definition, before, merged: sent, after };
        };

        let managers = Managers { object: &before, manager };
        let merged = applied(&managers, &sent, prior.last_applied.map(in_version), definition.schema());
        if merged == before && managers.own().is_none() && managers.others().next().is_none() {
            return Self { definition, after: merged.clone(), before, merged };
        }
        let mut after = replacing(&before, &merged, definition);
        if let Some(entries) = managers.after_apply(&sent, &after, definition.schema()) {
            after = after.with_at(&path!["metadata", "managedFields"], entries);
        }
        Self { definition, before, merged, after }
    }
}

/// Server-side apply of `sent` to the object of `managers`.
fn applied(managers: &Managers, sent: &Value, last_applied: Option<Value>, schema: &Schema) -> Value {
    let merged = merge::merged(managers.object, sent, Some(schema));
    let fields_of = |value| Value::Map(ownership::fields_of(value, Some(schema)).unwrap_or_default());
    let last = match (&last_applied, managers.own()) {
        (Some(last), _) if last != sent => fields_of(last),
        (None, Some(own)) => own.clone(),
        _ => return merged,
    };
    let own = fields_of(sent);
    let owners: Vec<&Value> = managers.others().chain([&own]).collect();
    ownership::without_abandoned(&merged, Some(schema), &last, &owners).unwrap_or(merged)
}

/// What is stored when `new` takes the place of `before`.
fn replacing(before: &Value, new: &Value, definition: Definition) -> Value {
    let mut object = Fields(normalised(new, definition.schema(), Nulls::Drop));
    object.edit("metadata", |metadata| {
        SERVER_METADATA.into_iter().for_each(|key| metadata.set(key, before["metadata"][key].clone()));
    });
    // Most CRDs make `status` a subresource, so a kind without a schema keeps it too.
    if definition.ignores_status() || (matches!(definition, Definition::Unknown) && !object.has("status")) {
        object.set("status", before["status"].clone());
    }
    match definition.schema().go_name.unwrap_or_default() {
        "v1/Namespace" | "v1/CertificateSigningRequest" => object.set("spec", before["spec"].clone()),
        "v1/Pod" => object.edit("spec", |spec| {
            ["priority", "preemptionPolicy"]
                .into_iter()
                .for_each(|key| spec.set_default(key, before["spec"][key].clone()));
        }),
        "v1/Service" => object.edit("spec", |spec| {
            service::carry_over(spec, &before["spec"]);
            service::complete(spec);
        }),
        _ => {}
    }
    object.0
}

/// An object without the parts that a write ignores.
fn as_sent(object: &Object, definition: Definition) -> Value {
    let mut sent = object.value().clone();
    if definition.ignores_status() {
        sent = sent.without_at(&path!["status"]);
    }
    if object.id().namespace.is_empty() {
        sent = sent.without_at(&path!["metadata", "namespace"]);
    }
    sent
}

/// Adds what every stored object of its kind has. An object that a server stored has it all already.
fn completed(object: &Value, definition: Definition) -> Fields {
    let mut object = Fields(normalised(object, definition.schema(), Nulls::Drop));
    match definition.schema().go_name.unwrap_or_default() {
        "v1/Namespace" => object.edit("spec", |spec| {
            let (finalizers, own) = (spec["finalizers"].items(), Value::from("kubernetes"));
            if !finalizers.contains(&own) {
                spec.set("finalizers", [finalizers, &[own]].concat());
            }
        }),
        "v1/Pod" => object.edit("spec", |spec| {
            if !spec.has("priorityClassName") {
                spec.set_default("priority", 0);
                spec.set_default("preemptionPolicy", "PreemptLowerPriority");
            }
        }),
        "v1/Service" => object.edit("spec", service::complete),
        _ => {}
    }
    object
}

/// An object as it would be stored, less the server's metadata and a status that no write can change.
pub(super) fn comparable(object: &Object, definition: Definition) -> Value {
    let mut object = completed(&as_sent(object, definition), definition);
    let own = |(key, _): &&(_, _)| !SERVER_METADATA.iter().any(|name| key == name);
    object.set("metadata", object["metadata"].entries().iter().filter(own).cloned().collect::<Map>());
    object.0
}

/// The least that an object written by hand needs to be read correctly: a Secret's `data`, a Namespace's own label.
pub fn served(object: &Value) -> Value {
    let mut object = Fields(object.clone());
    match (object.text("apiVersion"), object.text("kind")) {
        ("v1", "Secret") => defaults::secret(&mut object),
        ("v1", "Namespace") => defaults::namespace(&mut object),
        _ => {}
    }
    object.0
}
