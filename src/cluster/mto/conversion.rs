//! A Tenant in its other version. MTO does not document its conversion, so the pairing of fields is inferred.

use super::tenant::GROUP;
use crate::cluster::Object;
use crate::value::{FieldPath, Step, Value};

/// Each field that both versions have: where v1beta2 has it, and where v1beta3 does.
const PAIRS: [(&str, &str); 19] = [
    ("spec.quota", "spec.quota"),
    ("spec.desc", "spec.desc"),
    ("spec.hibernation", "spec.hibernation"),
    ("spec.namespaces.withTenantPrefix", "spec.namespaces.withTenantPrefix"),
    ("spec.namespaces.withoutTenantPrefix", "spec.namespaces.withoutTenantPrefix"),
    ("spec.owners", "spec.accessControl.owners"),
    ("spec.editors", "spec.accessControl.editors"),
    ("spec.viewers", "spec.accessControl.viewers"),
    ("spec.sandboxConfig", "spec.namespaces.sandboxes"),
    ("spec.commonMetadata", "spec.namespaces.metadata.common"),
    ("spec.sandboxMetadata", "spec.namespaces.metadata.sandbox"),
    ("spec.specificMetadata", "spec.namespaces.metadata.specific"),
    ("spec.onDelete.cleanNamespaces", "spec.namespaces.onDeletePurgeNamespaces"),
    ("status.conditions", "status.conditions"),
    ("status.sandboxState", "status.sandboxState"),
    ("status.deployedNamespaces", "status.deployedNamespaces"),
    ("status.deployedSandboxes", "status.deployedSandboxes"),
    ("status.commonMetadata", "status.namespaces.commonStatus"),
    ("status.specificMetadata", "status.namespaces.specificStatus"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    V1beta2,
    V1beta3,
}

impl Version {
    fn parse(api_version: &str) -> Option<Self> {
        match api_version.strip_prefix(GROUP)? {
            "/v1beta2" => Some(Self::V1beta2),
            "/v1beta3" => Some(Self::V1beta3),
            _ => None,
        }
    }

    fn path(self, (older, newer): (&str, &str)) -> FieldPath {
        FieldPath(if self == Self::V1beta2 { older } else { newer }.split('.').map(Step::from).collect())
    }
}

#[derive(Clone, Debug)]
pub struct Conversion {
    pub value: Value,
    /// The fields of the original that have no counterpart.
    pub dropped: Vec<FieldPath>,
}

/// `None` unless `tenant` is a Tenant, and both its version and the wanted one are known.
pub fn convert(tenant: &Object, api_version: &str) -> Option<Conversion> {
    let original = tenant.value().as_map().filter(|_| tenant.is(GROUP, "Tenant"))?;
    let (from, to) = (Version::parse(tenant.api_version())?, Version::parse(api_version)?);
    if from == to {
        return Some(Conversion { value: tenant.value().clone(), dropped: Vec::new() });
    }
    let sources = PAIRS.map(|pair| from.path(pair));
    let mut value = Value::from(original.without("spec").without("status").with("apiVersion", api_version));
    for (source, pair) in sources.iter().zip(PAIRS) {
        if let Some(field) = tenant.value().at(source) {
            value = value.with_at(&to.path(pair), field.clone());
        }
    }
    let mut dropped = Vec::new();
    for part in ["spec", "status"] {
        collect_unpaired(&tenant.value()[part], crate::path![part], &sources, &mut dropped);
    }
    Some(Conversion { value, dropped })
}

fn collect_unpaired(value: &Value, path: FieldPath, paired: &[FieldPath], dropped: &mut Vec<FieldPath>) {
    if value.is_nil() || paired.contains(&path) {
        return;
    }
    if paired.iter().any(|field| field.starts_with(&path)) {
        value.entries().iter().for_each(|(key, child)| collect_unpaired(child, path.child(key), paired, dropped));
    } else {
        dropped.push(path);
    }
}

/// Where `tenant`, in its own version, has what v1beta3 has at the dotted path `newer`.
pub(super) fn own_path(tenant: &Object, newer: &str) -> FieldPath {
    let pair = PAIRS.into_iter().find(|pair| pair.1 == newer).unwrap_or((newer, newer));
    Version::parse(tenant.api_version()).unwrap_or(Version::V1beta3).path(pair)
}

/// What v1beta3 has at the dotted path `newer`, read from a Tenant of either version.
pub(super) fn field<'a>(tenant: &'a Object, newer: &str) -> &'a Value {
    tenant.value().at(&own_path(tenant, newer)).unwrap_or(&Value::Nil)
}
