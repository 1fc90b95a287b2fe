//! What a CustomResourceDefinition defines.

use super::{GroupKind, Object};
use crate::value::Value;

pub(super) fn kind(crd: &Object) -> Option<GroupKind> {
    Some(GroupKind::new(crd.spec()["group"].as_str()?, crd.spec()["names"]["kind"].as_str()?))
}

/// Each `apiVersion` that it serves, with its item of `spec.versions`.
pub(super) fn served_versions(crd: &Object) -> impl Iterator<Item = (String, &Value)> {
    let spec = crd.spec();
    let served = spec["versions"].items().iter().filter(|version| version["served"].as_bool() != Some(false));
    served.filter_map(|version| Some((format!("{}/{}", spec["group"].as_str()?, version["name"].as_str()?), version)))
}
