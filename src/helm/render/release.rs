//! What a chart is told about its installation, besides values.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::helm::functions::{KubeVersion, ServerVersion, capabilities, known_api_versions};
use crate::helm::version::{HelmVersion, PerHelm};
use crate::map;
use crate::value::{Map, Value};

pub const MAX_NAME_LENGTH: usize = 53;

/// The Helm that renders a chart, and those of its flags that change the output. The default still needs a name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Release {
    pub name: String,
    pub namespace: String,
    pub helm: &'static HelmVersion,
    /// The cluster that `helm install` asks; `None` for `helm template`.
    pub cluster: Option<TargetCluster>,
    /// Replaces the cluster's version, or the one that Helm assumes.
    pub kube_version: Option<KubeVersion>,
    /// Added to the cluster's, or to those that Helm knows.
    pub api_versions: Vec<String>,
    pub skip_schema_validation: bool,
    /// Whether hooks and tests are among the documents, as plain objects.
    pub keeps_hooks: bool,
}

/// What a cluster tells `helm install` of itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TargetCluster {
    pub version: KubeVersion,
    /// Each `GROUP/VERSION` and each `GROUP/VERSION/KIND` that it serves.
    pub api_versions: Vec<String>,
}

impl Release {
    /// Whether the name is a DNS subdomain that leaves room for a suffix.
    pub(super) fn has_valid_name(&self) -> bool {
        let is_label = |label: &str| {
            let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
            !label.is_empty() && label.bytes().all(is_allowed) && label.trim_matches('-') == label
        };
        self.name.len() <= MAX_NAME_LENGTH && self.name.split('.').all(is_label)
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

    pub(super) fn server_version(&self) -> ServerVersion {
        match (&self.kube_version, &self.cluster) {
            (Some(version), _) => ServerVersion::from_flag(version, self.helm),
            (None, Some(cluster)) => ServerVersion::from_server(&cluster.version),
            (None, None) => ServerVersion::assumed_by(self.helm),
        }
    }

    /// Whether the chart's `kubeVersion` is checked against a version such as `v1.31.2-eks-1`.
    pub(in crate::helm) fn is_prerelease_server(&self) -> bool {
        self.server_version().compared.contains('-')
    }

    /// `.Capabilities`. `helm install` creates the chart's `crds` before it asks the cluster what it serves.
    pub(super) fn capabilities<'a>(&self, crds: impl Iterator<Item = &'a Value>) -> Value {
        static WITHOUT_FLAGS: LazyLock<PerHelm<Value>> = LazyLock::new(|| {
            PerHelm::new(|helm| capabilities(&ServerVersion::assumed_by(helm), known_api_versions(helm), helm))
        });
        let mut api_versions = match &self.cluster {
            None if self.kube_version.is_none() && self.api_versions.is_empty() => {
                return WITHOUT_FLAGS.get(self.helm).clone();
            }
            None => known_api_versions(self.helm),
            Some(cluster) => {
                let served = cluster.api_versions.iter().cloned().chain(crds.flat_map(api_versions_of));
                served.collect::<BTreeSet<_>>().into_iter().collect()
            }
        };
        api_versions.extend_from_slice(&self.api_versions);
        capabilities(&self.server_version(), api_versions, self.helm)
    }
}

/// What a CustomResourceDefinition adds to `.Capabilities.APIVersions`.
fn api_versions_of(crd: &Value) -> Vec<String> {
    let spec = &crd["spec"];
    let (Some(group), Some(kind)) = (spec["group"].as_str(), spec["names"]["kind"].as_str()) else { return Vec::new() };
    let served = spec["versions"].items().iter().filter(|version| version["served"].as_bool() == Some(true));
    let names = served.filter_map(|version| version["name"].as_str());
    names.flat_map(|name| [format!("{group}/{name}"), format!("{group}/{name}/{kind}")]).collect()
}
