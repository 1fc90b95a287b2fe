//! The scope and the plural of each kind.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{GroupKind, Object};
use crate::value::Str;

/// The resources that Kubernetes 1.34 serves by default.
const BUILT_IN: &str = include_str!("builtin-kinds.tsv");

/// Custom kinds that extensions use so often that they are known without their CRD.
const WELL_KNOWN: &str = include_str!("well-known-kinds.tsv");

static TABLE: LazyLock<FxHashMap<GroupKind, Resource>> = LazyLock::new(|| {
    let rows = [BUILT_IN, WELL_KNOWN].into_iter().flat_map(|table| table.lines().skip(1));
    rows.filter_map(|row| {
        let [group, _version, kind, plural, namespaced] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
        Some((GroupKind::new(group, kind), Resource { plural: plural.into(), is_namespaced: namespaced == "true" }))
    })
    .collect()
});

#[derive(Clone, Debug, PartialEq, Eq)]
struct Resource {
    plural: Str,
    is_namespaced: bool,
}

/// The kinds of one cluster. A kind that it knows nothing of is taken to exist, and to be namespaced.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Kinds(FxHashMap<GroupKind, Resource>);

impl Kinds {
    /// Learns from CRDs, and for a kind that has none from whether the `stored` objects of it have a namespace.
    pub fn new<'a>(crds: impl IntoIterator<Item = &'a Object>, stored: impl IntoIterator<Item = &'a Object>) -> Self {
        let mut kinds: FxHashMap<GroupKind, Resource> = FxHashMap::default();
        for object in stored.into_iter().filter(|object| !TABLE.contains_key(&object.id().kind)) {
            let kind = &object.id().kind;
            let guess = || Resource { plural: guessed_plural(kind), is_namespaced: false };
            kinds.entry(kind.clone()).or_insert_with(guess).is_namespaced |= !object.id().namespace.is_empty();
        }
        kinds.extend(crds.into_iter().filter_map(defined_by));
        Self(kinds)
    }

    fn resource(&self, kind: &GroupKind) -> Option<&Resource> {
        self.0.get(kind).or_else(|| TABLE.get(kind))
    }

    pub fn is_namespaced(&self, kind: &GroupKind) -> bool {
        self.resource(kind).is_none_or(|resource| resource.is_namespaced)
    }

    /// The name of its resource, as RBAC rules have it.
    pub fn plural(&self, kind: &GroupKind) -> Str {
        self.resource(kind).map_or_else(|| guessed_plural(kind), |resource| resource.plural.clone())
    }

    /// As kubectl takes it and the server's messages give it: `configmaps`, `tenants.tenantoperator.stakater.com`.
    pub fn qualified_plural(&self, kind: &GroupKind) -> String {
        let plural = self.plural(kind);
        if kind.group.is_empty() { plural.to_string() } else { format!("{plural}.{}", kind.group) }
    }

    /// The kinds that are known with no CRD.
    pub fn standard() -> impl Iterator<Item = &'static GroupKind> {
        TABLE.keys()
    }

    pub fn is_standard(kind: &GroupKind) -> bool {
        TABLE.contains_key(kind)
    }

    /// Every kind that is known by name.
    pub fn known(&self) -> impl Iterator<Item = &GroupKind> {
        TABLE.keys().chain(self.0.keys())
    }
}

fn defined_by(crd: &Object) -> Option<(GroupKind, Resource)> {
    let spec = crd.spec();
    let kind = GroupKind::new(spec["group"].as_str()?, spec["names"]["kind"].as_str()?);
    let plural = spec["names"]["plural"].as_string().cloned().unwrap_or_else(|| guessed_plural(&kind));
    Some((kind, Resource { plural, is_namespaced: spec["scope"].as_str() != Some("Cluster") }))
}

/// The guess that Kubernetes' own clients make.
fn guessed_plural(kind: &GroupKind) -> Str {
    let singular = kind.kind.to_str().to_lowercase();
    match singular.strip_suffix('y') {
        Some(stem) => format!("{stem}ies"),
        None if singular.ends_with('s') => format!("{singular}es"),
        None => format!("{singular}s"),
    }
    .into()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn kinds_are_keyed_by_group() {
        let kinds = Kinds::default();
        assert!(!kinds.is_namespaced(&GroupKind::namespace()));
        assert!(kinds.is_namespaced(&GroupKind::new("redhatcop.redhat.io", "Namespace")));
    }

    #[test]
    fn stored_objects_tell_the_scope_of_a_kind_with_no_crd() {
        let policy =
            Object::new(json!({"apiVersion": "a.io/v1", "kind": "Policy", "metadata": {"name": "p"}}).into(), None);
        let kinds = Kinds::new([], [&policy]);
        assert!(!kinds.is_namespaced(&policy.id().kind));
        assert_eq!(kinds.qualified_plural(&policy.id().kind), "policies.a.io");
    }
}
