//! Making captured objects fit to commit.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::cluster::secrets::{self, LAST_APPLIED, PLACEHOLDER};
use crate::cluster::{Object, Store};
use crate::operator::{Inputs, Outcome, is_instance, is_ownership_label, owner_of, settle};
use crate::path;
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

/// Puts placeholders in Secrets, and wherever an instance of `outcome` has passed a Secret's value on.
///
/// `reveals` says whether a text holds a secret, for fields that the templates no longer write.
pub fn without_secrets(objects: &Store, outcome: &Outcome, reveals: impl Fn(&str) -> bool) -> Store {
    let tainted = outcome.rendered().map(|(_, object)| object).filter(|object| object.value().origin().is_secret());
    let rendered: FxHashMap<_, _> = tainted.map(|object| (object.id(), object.value())).collect();
    edited(objects, |object| {
        let mut value = object.value().clone();
        if owner_of(object).is_some() || is_instance(&object.id().kind) {
            let mut derived = fields_where(object.value(), |text| reveals(&text.to_str()));
            derived.extend(
                rendered
                    .get(object.id())
                    .into_iter()
                    .flat_map(|rendered| fields_where(rendered, |text| text.origin().is_secret())),
            );
            derived.retain(|path| !is_identity(path) && object.value().at(path).is_some());
            value = derived.iter().fold(value, |value, path| value.with_at(path, PLACEHOLDER));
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

fn last_applied() -> FieldPath {
    path!["metadata", "annotations", LAST_APPLIED]
}

fn edited(objects: &Store, edit: impl Fn(&Object) -> Value) -> Store {
    objects.iter().map(|object| Arc::new(object.with_value(edit(object)))).collect()
}

fn fields_where(value: &Value, is_secret: impl Fn(&Str) -> bool) -> Vec<FieldPath> {
    let mut paths = Vec::new();
    value.walk(&mut |path, node| paths.extend(node.as_string().filter(|text| is_secret(text)).map(|_| path.clone())));
    paths
}

/// Without these an object could be told neither from another nor from one that nobody owns.
fn is_identity(path: &FieldPath) -> bool {
    let is = |step: &Step, names: &[&str]| names.iter().any(|name| *step == Step::from(*name));
    is_ownership_label(path)
        || match &path[..] {
            [field] => is(field, &["apiVersion", "kind"]),
            [metadata, field, ..] => is(metadata, &["metadata"]) && !is(field, &["labels", "annotations"]),
            [] => false,
        }
}
