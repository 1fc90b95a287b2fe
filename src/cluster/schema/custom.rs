//! The versions of a custom kind, as a CustomResourceDefinition or our own code declares them.

use std::sync::OnceLock;

use super::{Schema, build, openapi};
use crate::cluster::{GroupKind, Object, crd};
use crate::value::Value;

/// One version of a custom resource.
#[derive(Debug)]
pub struct CustomKind {
    pub schema: Schema,
    /// Whether `status` is a subresource, so that a write to the object ignores it.
    pub ignores_status: bool,
    pub has_rules: bool,
}

/// A served version, whose schema is parsed when it is first needed.
#[derive(Debug)]
pub(super) struct Version {
    pub api_version: String,
    source: VersionSource,
    parsed: OnceLock<CustomKind>,
}

#[derive(Debug)]
enum VersionSource {
    /// An item of a CRD's `spec.versions`.
    Crd(Value),
    Coded(fn() -> Schema),
}

/// The kind and its served versions. A CRD that lists no version says nothing about them.
pub(super) fn served_versions(crd: &Object) -> Option<(GroupKind, Vec<Version>)> {
    let version = |(api_version, item): (String, &Value)| Version {
        api_version,
        source: VersionSource::Crd(item.clone()),
        parsed: OnceLock::new(),
    };
    Some((crd::kind(crd)?, crd::served_versions(crd).map(version).collect()))
}

impl Version {
    pub const fn coded(api_version: String, schema: fn() -> Schema) -> Self {
        Self { api_version, source: VersionSource::Coded(schema), parsed: OnceLock::new() }
    }

    pub fn kind(&self) -> &CustomKind {
        self.parsed.get_or_init(|| {
            let (schema, ignores_status) = match &self.source {
                VersionSource::Crd(version) => (declared_schema(version), !version["subresources"]["status"].is_nil()),
                VersionSource::Coded(schema) => (schema(), true),
            };
            CustomKind { has_rules: schema.has_rules(), schema: schema.resource(), ignores_status }
        })
    }
}

fn declared_schema(version: &Value) -> Schema {
    match &version["schema"]["openAPIV3Schema"] {
        schema @ Value::Map(_) => openapi::parse(schema, &|_| None),
        _ => build::anything(),
    }
}
