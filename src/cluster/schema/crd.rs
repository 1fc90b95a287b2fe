//! What a CustomResourceDefinition declares.

use super::{Schema, Version, VersionSource, build, openapi};
use crate::cluster::{GroupKind, Object};
use crate::value::Value;

/// The kind and its served versions. A CRD that lists no version says nothing about them.
pub(super) fn served_versions(crd: &Object) -> Option<(GroupKind, Vec<Version>)> {
    let spec = crd.spec();
    let group = spec["group"].as_str()?;
    let served = spec["versions"].items().iter().filter(|version| version["served"].as_bool() != Some(false));
    let versions = served.filter_map(|version| {
        Some(Version::new(format!("{group}/{}", version["name"].as_str()?), VersionSource::Crd(version.clone())))
    });
    Some((GroupKind::new(group, spec["names"]["kind"].as_str()?), versions.collect()))
}

pub(super) fn schema(version: &Value) -> Schema {
    match &version["schema"]["openAPIV3Schema"] {
        schema @ Value::Map(_) => openapi::parse(schema, &|_| None),
        _ => build::anything(),
    }
}

pub(super) fn has_status_subresource(version: &Value) -> bool {
    !version["subresources"]["status"].is_nil()
}
