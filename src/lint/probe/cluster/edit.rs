//! One change to a scene, into another state that a real cluster can be in.

use super::scene::{Field, TestCluster};
use super::shape::Shape;
use super::specimen;
use super::stage::Stage;
use crate::cluster::{GroupKind, Object, ObjectId, mto, secrets};
use crate::path;
use crate::value::{Step, Str, Value};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Edit {
    /// A new name is followed by what refers to it. The data of a Secret is given as plain text.
    Set(Field, Value),
    Remove(Field),
    Create(Value),
    Delete(ObjectId),
    /// Starts the deletion of a Namespace.
    Terminate(ObjectId),
}

/// A scene after an edit.
pub(super) struct Changed {
    pub scene: TestCluster,
    /// The edited object, by the identity that it has now.
    pub subject: ObjectId,
}

impl Edit {
    pub fn text(field: &Field, text: impl Into<Str>) -> Self {
        Self::Set(field.clone(), text.into().into())
    }

    /// What it changes. For a whole object, the path is empty.
    pub fn field(&self) -> Field {
        match self {
            Self::Set(field, _) | Self::Remove(field) => field.clone(),
            Self::Create(object) => Field::new(Object::new(object.clone(), None).id(), path![]),
            Self::Delete(id) | Self::Terminate(id) => Field::new(id, path![]),
        }
    }

    /// `None` where no API server would hold the result, or nothing would change.
    pub fn apply(&self, scene: &TestCluster, stage: &Stage) -> Option<Changed> {
        let subject = self.field().object;
        let scene = match self {
            Self::Set(field, value) => return set(scene, field, value, stage),
            Self::Remove(field) => remove(scene, field, stage)?,
            Self::Create(object) => scene.clone().with(object),
            Self::Delete(id) => delete(scene, id, stage),
            Self::Terminate(id) => terminate(scene, id)?,
        };
        Some(Changed { scene, subject })
    }

    /// The object after the edit, as the subject of a sentence: "a Tenant with no `spec`".
    pub fn described(&self, is_listed: bool, scene: &TestCluster) -> String {
        let Field { object, path } = self.field();
        let path = path.undotted();
        let noun = match object.kind.kind.first() {
            _ if !is_listed => object.to_string(),
            Some(b'A' | b'E' | b'I' | b'O') => format!("an {}", object.kind.kind),
            _ => format!("a {}", object.kind.kind),
        };
        match self {
            Self::Set(field, Value::Str(name)) if field.is_name() => format!("{noun} named `{name}`"),
            Self::Set(_, Value::List(list)) if list.is_empty() => format!("{noun} with an empty `{path}`"),
            Self::Set(_, value) => format!("{noun} whose `{path}` is {}", crate::json::to_string(value)),
            Self::Remove(_) => format!("{noun} with no `{path}`"),
            Self::Create(_) => noun,
            Self::Delete(_) if !is_listed => format!("the absence of {noun}"),
            Self::Delete(_) if object.kind == GroupKind::namespace() && scene.tenant().is_some() => {
                "a Tenant with no Namespace".into()
            }
            Self::Delete(_) if object.kind == GroupKind::namespace() => {
                "a cluster with no Namespace but `default`".into()
            }
            Self::Delete(_) => format!("a cluster with no {}", object.kind.kind),
            Self::Terminate(_) => format!("{noun} that is being deleted"),
        }
    }
}

fn set(scene: &TestCluster, field: &Field, value: &Value, stage: &Stage) -> Option<Changed> {
    let object = scene.get(&field.object)?;
    let shape = Shape::of(object, stage.schemas());
    let stored = match value {
        Value::Str(text) if field.is_encoded() => secrets::encoded(text).into(),
        _ => value.clone(),
    };
    if scene.at(field) == Some(&stored) || !shape.allows(field, value) {
        return None;
    }
    let edited = object.with_value(with_parents(object, field, &shape).with_at(&field.path, stored));
    let subject = edited.id().clone();
    if !shape.allows_update(&edited) || (subject != field.object && scene.get(&subject).is_some()) {
        return None;
    }
    let home = GroupKind::namespace().named("", object.namespace());
    let scene = match field.words()[..] {
        ["metadata", "name"] => scene.renamed(&field.object, &subject.name),
        ["metadata", "namespace"] => scene.renamed(&home, &subject.namespace),
        _ => scene.clone().with(edited.value()),
    };
    Some(Changed { scene, subject })
}

/// The object with the mappings on the way to `field`, each with what its schema requires.
fn with_parents(object: &Object, field: &Field, shape: &Shape) -> Value {
    let parents = (1..field.path.len()).map(|length| &field.path[..length]);
    parents.fold(object.value().clone(), |value, parent| match shape.schema_at(parent) {
        Some(schema) if value.at(parent).is_none() => value.with_at(parent, specimen::value(schema)),
        _ => value,
    })
}

/// A key that is not there stays away, so that a template which fails for want of it can be judged too.
fn remove(scene: &TestCluster, field: &Field, stage: &Stage) -> Option<TestCluster> {
    let object = scene.get(&field.object)?;
    let shape = Shape::of(object, stage.schemas());
    let edited = object.with_value(object.value().without_at(&field.path));
    let is_allowed =
        matches!(field.path.last(), Some(Step::Key(_))) && shape.is_optional(field) && shape.allows_update(&edited);
    is_allowed.then(|| scene.clone().with(edited.value()))
}

fn delete(scene: &TestCluster, id: &ObjectId, stage: &Stage) -> TestCluster {
    if id.kind != GroupKind::namespace() {
        return scene.without(id);
    }
    // Every cluster has some Namespace, and MTO would create this one again for as long as a Tenant asks for it.
    let rest = emptied(scene, id).without(id).with(&specimen::permanent_namespace(stage));
    rest.map(|object| match object.is(mto::GROUP, "Tenant") && stage.simulates_mto() {
        true => object.value().without_at(&path!["spec", "namespaces"]).without_at(&path!["spec", "sandboxConfig"]),
        false => object.value().clone(),
    })
}

fn terminate(scene: &TestCluster, id: &ObjectId) -> Option<TestCluster> {
    let namespace = scene.get(id)?.value().with_at(&path!["metadata", "deletionTimestamp"], specimen::TIME);
    Some(emptied(scene, id).with(&namespace.with_at(&path!["status", "phase"], "Terminating")))
}

/// Without the objects that live in a Namespace.
fn emptied(scene: &TestCluster, namespace: &ObjectId) -> TestCluster {
    scene.retaining(|object| object.id().namespace != namespace.name)
}
