//! The schema of each kind: Kubernetes' own, those written in code, and those that CRDs declare.

pub mod build;
mod builtin;
mod custom;
mod loop_budget;
mod node;
mod openapi;
mod program;
mod rule;
mod tenancy;

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

pub use builtin::is_built_in_group;
pub use custom::CustomKind;
use custom::Version;
pub use loop_budget::{TAKE_TURN, take_turn, within_turns};
pub use node::{Bound, ListType, Pattern, Schema, Type};
pub use program::Program;
pub use rule::{CelRule, Reason, Rule, Test};

use super::{GroupKind, Object};

/// The schemas of one cluster. Each is parsed when it is first needed.
#[derive(Debug, Default)]
pub struct Schemas {
    custom: FxHashMap<GroupKind, Vec<Version>>,
}

/// What is known of a kind at one version.
#[derive(Clone, Copy, Debug)]
pub enum Definition<'a> {
    BuiltIn(&'a Schema),
    Custom(&'a CustomKind),
    /// Without its CRD, all that is known is that it has metadata.
    Unknown,
}

/// A custom kind that is known without its CRD. Its `status` is a subresource.
pub struct CodedKind {
    pub api_version: String,
    pub kind: &'static str,
    pub schema: fn() -> Schema,
    /// Whether it counts even where the cluster has a CRD of that kind.
    pub replaces_crd: bool,
}

impl Schemas {
    /// Of two CRDs for one kind, the later wins.
    pub fn new<'a>(crds: impl IntoIterator<Item = &'a Arc<Object>>) -> Self {
        Self { custom: crds.into_iter().filter_map(|crd| custom::served_versions(crd)).collect() }
    }

    #[must_use]
    pub fn with_coded(mut self, kinds: impl IntoIterator<Item = CodedKind>) -> Self {
        for CodedKind { api_version, kind, schema, replaces_crd } in kinds {
            let kind = GroupKind::of(&api_version, kind);
            if replaces_crd || !self.custom.contains_key(&kind) {
                self.custom.insert(kind, vec![Version::coded(api_version, schema)]);
            }
        }
        self
    }

    /// The best description of a kind. For MTO's kinds without a detailed CRD, that is a shape which is not enforced.
    pub fn of(&self, api_version: &str, kind: &str) -> Option<&Schema> {
        let declared = match self.definition(api_version, &GroupKind::of(api_version, kind)) {
            Definition::Unknown => None,
            known => Some(known.schema()),
        };
        let describes_spec = |schema: &&Schema| schema.property("spec").is_some_and(Schema::has_properties);
        declared.filter(describes_spec).or_else(|| tenancy::shape(api_version, kind)).or(declared)
    }

    /// What the server enforces.
    pub fn definition(&self, api_version: &str, kind: &GroupKind) -> Definition<'_> {
        if let Some(schema) = builtin::schema(api_version, kind) {
            return Definition::BuiltIn(schema);
        }
        let version = self.versions(kind).iter().find(|version| version.api_version == api_version);
        version.map_or(Definition::Unknown, |version| Definition::Custom(version.kind()))
    }

    /// Each custom kind of a group, with each `apiVersion` at which it is served.
    pub fn custom_kinds<'a>(&'a self, group: &'a [u8]) -> impl Iterator<Item = (&'a str, &'a GroupKind)> {
        let kinds = self.custom.iter().filter(move |(kind, _)| kind.group.as_bytes() == group);
        kinds.flat_map(|(kind, versions)| versions.iter().map(move |version| (version.api_version.as_str(), kind)))
    }

    fn versions(&self, kind: &GroupKind) -> &[Version] {
        self.custom.get(kind).map_or(&[], Vec::as_slice)
    }
}

impl<'a> Definition<'a> {
    pub fn schema(self) -> &'a Schema {
        static ANY_RESOURCE: LazyLock<Schema> = LazyLock::new(|| build::anything().resource());
        match self {
            Self::BuiltIn(schema) => schema,
            Self::Custom(kind) => &kind.schema,
            Self::Unknown => &ANY_RESOURCE,
        }
    }

    pub const fn is_built_in(self) -> bool {
        matches!(self, Self::BuiltIn(_))
    }

    pub const fn ignores_status(self) -> bool {
        matches!(self, Self::BuiltIn(_) | Self::Custom(CustomKind { ignores_status: true, .. }))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const TENANT: &str = "tenantoperator.stakater.com/v1beta3";

    fn with_tenant_crd(schema: &serde_json::Value) -> Schemas {
        let versions = json!([{"name": "v1beta3", "served": true, "schema": {"openAPIV3Schema": schema}}]);
        let spec = json!({"group": "tenantoperator.stakater.com", "names": {"kind": "Tenant"}, "versions": versions});
        Schemas::new(&[Arc::new(Object::new(json!({"spec": spec}).into(), None))])
    }

    #[test]
    fn a_built_in_schema_can_be_walked_through_its_references() {
        let schemas = Schemas::default();
        let service = schemas.of("v1", "Service").unwrap();
        let ports = service.at(&crate::path!["spec", "ports"]).unwrap();
        assert_eq!(ports.list_keys(), ["port", "protocol"]);
        assert!(ports.items().unwrap().requires("port"));
        assert_eq!(service.at(&crate::path!["metadata", "labels", "app"]).unwrap().kind, Type::String);
        assert!(schemas.of("v2", "Service").is_none());
    }

    #[test]
    fn the_shape_of_a_tenant_is_described_but_not_enforced() {
        let schemas = Schemas::default();
        assert!(schemas.of(TENANT, "Tenant").unwrap().property("spec").unwrap().requires("quota"));
        assert!(matches!(schemas.definition(TENANT, &GroupKind::of(TENANT, "Tenant")), Definition::Unknown));
    }

    #[test]
    fn a_crd_replaces_the_shape_only_when_it_says_something() {
        let has_quota =
            |schemas: Schemas| schemas.of(TENANT, "Tenant").unwrap().at(&crate::path!["spec", "quota"]).is_some();
        assert!(has_quota(with_tenant_crd(&json!({"x-kubernetes-preserve-unknown-fields": true}))));
        assert!(!has_quota(with_tenant_crd(&json!({"properties": {"spec": {"properties": {"size": {}}}}}))));
    }
}
