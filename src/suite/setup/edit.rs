//! Making the edits of a case or a step: to the snapshot, and to what is installed.

use std::sync::Arc;

use super::fixture::{Edits, Fixture, Target};
use crate::cluster::{GroupKind, Object, ObjectId};
use crate::input::Loader;
use crate::operator::Inputs;
use crate::path;
use crate::source::Diagnostic;
use crate::suite::selector::Selectable;
use crate::value::{Map, Str, Value};

/// Why a state of the cluster was not reached.
#[derive(Clone)]
pub enum NotReached {
    /// The case fails.
    Failed(Diagnostic),
    CannotRun(Vec<Diagnostic>),
}

/// The objects of some fixtures, in order.
pub fn objects_of(fixtures: &[Fixture], inputs: &Inputs, loader: &Loader) -> Result<Vec<Arc<Object>>, NotReached> {
    let mut objects = Vec::new();
    for fixture in fixtures {
        match fixture {
            Fixture::Objects(inline) => objects.extend_from_slice(inline),
            Fixture::File(path) => {
                let contents = loader.read_cluster(std::slice::from_ref(path), &inputs.options.limits);
                if !contents.errors.is_empty() {
                    return Err(NotReached::CannotRun(contents.errors));
                }
                objects.extend(contents.objects);
            }
        }
    }
    Ok(objects)
}

pub fn make_edits(edits: &Edits, inputs: &mut Inputs, loader: &Loader) -> Result<(), NotReached> {
    if edits.is_empty() {
        return Ok(());
    }
    let mut cluster = EditableCluster::of(inputs);
    cluster.apply(objects_of(&edits.apply, inputs, loader)?);
    for patch in &edits.patch {
        cluster.change(&patch.target, |object| Some(object.with_value(merged(object.value(), &patch.merge))))?;
    }
    for target in &edits.delete {
        let deleted = cluster.change(target, |_| None)?;
        let namespaces: Vec<_> = deleted.iter().filter(|id| id.kind == GroupKind::namespace()).collect();
        cluster.snapshot.retain(|object| !namespaces.iter().any(|id| id.name == object.namespace()));
    }
    inputs.snapshot = Loader::store(&cluster.snapshot, &cluster.installed, &cluster.namespace);
    inputs.installed = cluster.installed;
    Ok(())
}

/// The objects that no instance renders.
struct EditableCluster {
    snapshot: Vec<Arc<Object>>,
    installed: Vec<Arc<Object>>,
    /// For those that name none.
    namespace: String,
}

impl EditableCluster {
    fn of(inputs: &Inputs) -> Self {
        let snapshot = inputs.snapshot.iter().cloned().collect();
        Self { snapshot, installed: inputs.installed.clone(), namespace: inputs.options.namespace.clone() }
    }

    /// An installed object would hide the snapshot's of its identity, so it is the one to be replaced.
    fn apply(&mut self, objects: Vec<Arc<Object>>) {
        let identity = |object: &Object| in_namespace(object, &self.namespace).id().clone();
        let installed: Vec<_> = self.installed.iter().map(|object| identity(object)).collect();
        for object in objects {
            let id = identity(&object);
            match installed.iter().zip(&mut self.installed).rfind(|(known, _)| **known == id) {
                Some((_, known)) => *known = object,
                None => self.snapshot.push(object),
            }
        }
        self.snapshot = Loader::store(&self.snapshot, &self.installed, &self.namespace).iter().cloned().collect();
    }

    /// Replaces or removes each object that `target` names, and gives their identities.
    fn change(
        &mut self,
        target: &Target,
        change: impl Fn(&Object) -> Option<Object>,
    ) -> Result<Vec<ObjectId>, NotReached> {
        let (selector, mut changed) = (&target.selector, Vec::new());
        let mut edit = |object: &mut Arc<Object>, is_target: bool| {
            changed.extend(is_target.then(|| object.id().clone()));
            !is_target || change(object).map(|new| *object = Arc::new(new)).is_some()
        };
        self.snapshot.retain_mut(|object| {
            let is_target = selector.matches_object(object);
            edit(object, is_target)
        });
        self.installed.retain_mut(|object| {
            let is_target = selector.matches_object(&in_namespace(object, &self.namespace));
            edit(object, is_target)
        });
        if changed.is_empty() { Err(NotReached::Failed(self.no_target(target))) } else { Ok(changed) }
    }

    fn no_target(&self, target: &Target) -> Diagnostic {
        let objects = self.snapshot.iter().chain(&self.installed);
        let candidates: Vec<_> =
            objects.map(|object| Selectable { object: Arc::clone(object), instance: None }).collect();
        let error = target.node.error("this edit matches nothing in the snapshot, and nothing that is installed");
        target.selector.explain_no_match(error, &candidates)
    }
}

fn in_namespace(object: &Object, namespace: &str) -> Object {
    if object.namespace().is_empty() {
        object.with_value(object.value().with_at(&path!["metadata", "namespace"], namespace))
    } else {
        object.clone()
    }
}

/// RFC 7386: mappings merge, null removes, and anything else replaces.
fn merged(value: &Value, patch: &Value) -> Value {
    let Value::Map(patch) = patch else { return patch.clone() };
    let start = value.as_map().cloned().unwrap_or_default();
    let merge = |map: Map, (key, change): &(Str, Value)| match change {
        Value::Nil => map.without(key),
        _ => map.with(key, merged(value.get(key).unwrap_or(&Value::Nil), change)),
    };
    patch.entries().iter().fold(start, merge).into()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_patch_merges_mappings_removes_nulls_and_replaces_the_rest() {
        let value = json!({"keep": 1, "drop": 2, "list": [1, 2], "map": {"a": 1}, "text": "x"});
        let patch = json!({"drop": null, "list": [3], "map": {"b": 2}, "text": {"c": 3, "d": null}});
        let expected = json!({"keep": 1, "list": [3], "map": {"a": 1, "b": 2}, "text": {"c": 3}});
        assert_eq!(merged(&value.into(), &patch.into()), expected.into());
    }
}
