//! A cluster that is small enough to settle thousands of times.

use std::sync::Arc;

use super::field::ObjectField;
use crate::cluster::{GroupKind, Object, ObjectId, Store, mto, secrets, served};
use crate::path;
use crate::value::{Str, Value};

#[derive(Clone, Default)]
pub struct TestCluster(Store);

impl TestCluster {
    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.0.iter()
    }

    pub fn tenant(&self) -> Option<&Arc<Object>> {
        self.0.list(&GroupKind::new(mto::GROUP, "Tenant")).next()
    }

    pub fn get(&self, id: &ObjectId) -> Option<&Arc<Object>> {
        self.0.get(id)
    }

    pub fn at(&self, field: &ObjectField) -> Option<&Value> {
        self.get(&field.object)?.value().at(&field.path)
    }

    /// The string in a field, as its author wrote it.
    pub fn text_at(&self, field: &ObjectField) -> Option<Str> {
        let stored = self.at(field)?.as_string()?;
        if field.is_encoded() { secrets::decoded(stored) } else { Some(stored.clone()) }
    }

    /// With this object, in place of any of the same identity.
    #[must_use]
    pub fn with(mut self, object: &Value) -> Self {
        self.0.insert(Arc::new(Object::new(served(object), None)));
        self
    }

    #[must_use]
    pub fn without(&self, id: &ObjectId) -> Self {
        self.retaining(|object| object.id() != id)
    }

    #[must_use]
    pub fn retaining(&self, is_kept: impl Fn(&Object) -> bool) -> Self {
        Self(self.objects().filter(|object| is_kept(object)).cloned().collect())
    }

    /// With `change` applied to each object, which may get another identity by it.
    #[must_use]
    pub fn map(&self, change: impl Fn(&Object) -> Value) -> Self {
        self.objects().fold(Self::default(), |cluster, object| cluster.with(&change(object)))
    }

    /// With another name for one object, also in the labels that refer to it and the objects that live in it.
    #[must_use]
    pub fn renamed(&self, id: &ObjectId, name: &Str) -> Self {
        self.map(|object| {
            let is_in_scope = id.namespace.is_empty() || id.namespace == object.id().namespace;
            let labels = object
                .labels()
                .entries()
                .iter()
                .filter(|(_, value)| is_in_scope && value.as_string() == Some(&id.name));
            let mut mentions: Vec<_> = labels.map(|(key, _)| path!["metadata", "labels", key]).collect();
            if object.id() == id {
                mentions.push(path!["metadata", "name"]);
            } else if id.kind == GroupKind::namespace() && object.id().namespace == id.name {
                mentions.push(path!["metadata", "namespace"]);
            }
            mentions.iter().fold(object.value().clone(), |value, path| value.with_at(path, name))
        })
    }

    /// With a neighbour: a copy of `subject` as `other` has it, and of all that refers to it there.
    #[must_use]
    pub fn with_copy(&self, other: &Self, target: &ObjectId) -> Self {
        let copy_name = |name: &Str| Str::from(format!("{name}-2"));
        let renamed = other.renamed(target, &copy_name(&target.name));
        renamed.objects().fold(self.clone(), |cluster, object| match other.get(object.id()) {
            Some(original) if original.value() == object.value() => cluster,
            Some(_) => cluster.with(&object.value().with_at(&path!["metadata", "name"], copy_name(&object.id().name))),
            None => cluster.with(object.value()),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn tenant_with_namespace() -> (TestCluster, ObjectId) {
        let tenant = json!({"apiVersion": "a.io/v1", "kind": "Tenant", "metadata": {"name": "red"}});
        let metadata = json!({"name": "dev", "labels": {"tenant": "red", "stage": "dev"}});
        let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata});
        let cluster = TestCluster::default().with(&tenant.into()).with(&namespace.into());
        (cluster, GroupKind::new("a.io", "Tenant").named("", "red"))
    }

    fn summary(cluster: &TestCluster) -> Vec<String> {
        cluster.objects().map(|object| format!("{} {}", object.id(), object.label("tenant").unwrap_or("-"))).collect()
    }

    #[test]
    fn labels_follow_a_rename() {
        let (cluster, red) = tenant_with_namespace();
        assert_eq!(summary(&cluster.renamed(&red, &"1234".into())), ["Namespace/dev 1234", "Tenant/1234 -"]);
    }

    #[test]
    fn a_copy_gets_related_objects_of_its_own() {
        let (cluster, red) = tenant_with_namespace();
        let expected = ["Namespace/dev red", "Namespace/dev-2 red-2", "Tenant/red -", "Tenant/red-2 -"];
        assert_eq!(summary(&cluster.with_copy(&cluster, &red)), expected);
    }
}
