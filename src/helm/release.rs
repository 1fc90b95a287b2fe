//! What a chart is told about its installation, besides values.

use super::KubeVersion;
use crate::map;
use crate::value::{Map, Value};

pub(super) const LONGEST_NAME: usize = 53;

/// The flags of `helm template` that bear on its output. The default has no name, and so must be given one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Release {
    pub name: String,
    pub namespace: String,
    pub kube_version: Option<KubeVersion>,
    /// Added to those that Helm knows.
    pub api_versions: Vec<String>,
    pub skip_schema_validation: bool,
}

impl Release {
    /// Whether the name is a DNS subdomain that leaves room for a suffix.
    pub(super) fn has_valid_name(&self) -> bool {
        let is_label = |label: &str| {
            let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
            !label.is_empty() && label.bytes().all(is_allowed) && label.trim_matches('-') == label
        };
        self.name.len() <= LONGEST_NAME && self.name.split('.').all(is_label)
    }

    /// `.Release`.
    pub(super) fn object(&self) -> Map {
        map! {
            "IsInstall" => true,
            "IsUpgrade" => false,
            "Name" => &self.name,
            "Namespace" => &self.namespace,
            "Revision" => Value::Int(1),
            "Service" => "Helm",
        }
    }
}
