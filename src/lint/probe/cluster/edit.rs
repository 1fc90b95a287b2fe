//! One change to a cluster, into another state that a real cluster can be in.

use super::constraints::Constraints;
use super::field::ObjectField;
use super::synthetic;
use super::test_cluster::TestCluster;
use crate::cluster::{GroupKind, Object, ObjectId, mto, secrets};
use crate::operator::Outcome;
use crate::path;
use crate::value::{Step, Str, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum ClusterEdit {
    /// A new name is followed by what refers to it. The data of a Secret is given as plain text.
    Set(ObjectField, Value),
    Remove(ObjectField),
    Create(Value),
    Delete(ObjectId),
    /// Starts the deletion of a Namespace.
    Terminate(ObjectId),
    /// Pads the name of an object to this many characters.
    Lengthen(ObjectId, usize),
    /// Adds a copy of an object under another name.
    Duplicate(ObjectId),
}

pub type EditKey = (std::mem::Discriminant<ClusterEdit>, ObjectField, String);

/// A cluster after an edit.
pub struct Changed {
    pub cluster: TestCluster,
    /// The edited object, by the identity that it has now.
    pub target: ObjectId,
}

impl ClusterEdit {
    pub fn text(field: &ObjectField, text: impl Into<Str>) -> Self {
        Self::Set(field.clone(), text.into().into())
    }

    /// What it changes. For a whole object, the path is empty.
    pub fn field(&self) -> ObjectField {
        match self {
            Self::Set(field, _) | Self::Remove(field) => field.clone(),
            Self::Create(object) => ObjectField::new(Object::new(object.clone(), None).id(), path![]),
            Self::Lengthen(id, _) => ObjectField::new(id, path!["metadata", "name"]),
            Self::Delete(id) | Self::Terminate(id) | Self::Duplicate(id) => ObjectField::new(id, path![]),
        }
    }

    /// Equal for equal edits, and fit for a hash map.
    pub fn key(&self) -> EditKey {
        let detail = match self {
            Self::Set(_, value) | Self::Create(value) => crate::json::to_string(value),
            Self::Lengthen(_, length) => length.to_string(),
            _ => String::new(),
        };
        (std::mem::discriminant(self), self.field(), detail)
    }

    /// `None` where no API server would hold the result, or nothing would change.
    pub fn apply(&self, cluster: &TestCluster, actual: &Outcome) -> Option<Changed> {
        let target = self.field().object;
        let cluster = match self {
            Self::Set(field, value) => return set(cluster, field, value, actual),
            Self::Remove(field) => remove(cluster, field, actual)?,
            Self::Create(object) => cluster.clone().with(object),
            Self::Delete(id) => delete(cluster, id, actual),
            Self::Terminate(id) => terminate(cluster, id)?,
            Self::Lengthen(id, length) => {
                let name = format!("{:a<length$}", id.name.to_str());
                return set(cluster, &self.field(), &name.into(), actual);
            }
            Self::Duplicate(id) => {
                let name = format!("{}-2", id.name);
                cluster.clone().with(&cluster.get(id)?.value().with_at(&path!["metadata", "name"], name))
            }
        };
        Some(Changed { cluster, target })
    }

    /// The object after the edit, as the subject of a sentence: "a Tenant with no `spec`".
    pub fn described(&self, is_listed: bool, cluster: &TestCluster) -> String {
        let ObjectField { object, path } = self.field();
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
            Self::Delete(_) if object.kind == GroupKind::namespace() && cluster.tenant().is_some() => {
                "a Tenant with no Namespace".into()
            }
            Self::Delete(_) if object.kind == GroupKind::namespace() => {
                "a cluster with no Namespace but `default`".into()
            }
            Self::Delete(_) => format!("a cluster with no {}", object.kind.kind),
            Self::Terminate(_) => format!("{noun} that is being deleted"),
            Self::Lengthen(_, length) => format!("{noun} with a name of {length} characters"),
            Self::Duplicate(_) => format!("a second {}", object.kind.kind),
        }
    }
}

fn set(cluster: &TestCluster, field: &ObjectField, value: &Value, actual: &Outcome) -> Option<Changed> {
    let object = cluster.get(&field.object)?;
    let constraints = Constraints::of(object, actual.server());
    let stored = match value {
        Value::Str(text) if field.is_encoded() => secrets::encoded(text).into(),
        _ => value.clone(),
    };
    if cluster.at(field) == Some(&stored) || !constraints.allows(field, value) {
        return None;
    }
    let edited = object.with_value(with_parents(object, field, &constraints).with_at(&field.path, stored));
    let target = edited.id().clone();
    if !constraints.allows_update(&edited) || (target != field.object && cluster.get(&target).is_some()) {
        return None;
    }
    let home = GroupKind::namespace().named("", object.namespace());
    let cluster = match field.words()[..] {
        ["metadata", "name"] => cluster.renamed(&field.object, &target.name),
        ["metadata", "namespace"] => cluster.renamed(&home, &target.namespace),
        _ => cluster.clone().with(edited.value()),
    };
    Some(Changed { cluster, target })
}

/// The object with the mappings on the way to `field`, each with what its schema requires.
fn with_parents(object: &Object, field: &ObjectField, constraints: &Constraints) -> Value {
    let parents = (1..field.path.len()).map(|length| &field.path[..length]);
    parents.fold(object.value().clone(), |value, parent| match constraints.schema_at(parent) {
        Some(schema) if value.at(parent).is_none() => value.with_at(parent, synthetic::value(schema)),
        _ => value,
    })
}

/// A key that is not there stays away, so that a template which fails for want of it can be judged too.
fn remove(cluster: &TestCluster, field: &ObjectField, actual: &Outcome) -> Option<TestCluster> {
    let object = cluster.get(&field.object)?;
    let constraints = Constraints::of(object, actual.server());
    let edited = object.with_value(object.value().without_at(&field.path));
    let is_allowed = matches!(field.path.last(), Some(Step::Key(_)))
        && constraints.is_optional(field)
        && constraints.allows_update(&edited);
    is_allowed.then(|| cluster.clone().with(edited.value()))
}

fn delete(cluster: &TestCluster, id: &ObjectId, actual: &Outcome) -> TestCluster {
    if id.kind != GroupKind::namespace() {
        return cluster.without(id);
    }
    // Every cluster has some Namespace, and MTO would create this one again for as long as a Tenant asks for it.
    let rest = emptied(cluster, id).without(id).with(&synthetic::permanent_namespace(actual));
    rest.map(|object| match object.is(mto::GROUP, "Tenant") && actual.inputs().options.simulate_mto {
        true => object.value().without_at(&path!["spec", "namespaces"]).without_at(&path!["spec", "sandboxConfig"]),
        false => object.value().clone(),
    })
}

fn terminate(cluster: &TestCluster, id: &ObjectId) -> Option<TestCluster> {
    let namespace = cluster.get(id)?.value().with_at(&path!["metadata", "deletionTimestamp"], synthetic::TIME);
    Some(emptied(cluster, id).with(&namespace.with_at(&path!["status", "phase"], "Terminating")))
}

/// Without the objects that live in a Namespace.
fn emptied(cluster: &TestCluster, namespace: &ObjectId) -> TestCluster {
    cluster.retaining(|object| object.id().namespace != namespace.name)
}
