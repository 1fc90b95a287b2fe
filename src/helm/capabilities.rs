//! `.Capabilities`: what Helm 3.19 takes a cluster to be when it asks none.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::record::{Record, slice};
use crate::gotemplate::Functions;
use crate::value::{CollectionType, Element, Native, Value};

const KUBE_VERSION: &str = "chartutil.KubeVersion";
const VERSION_SET: &CollectionType = &CollectionType { name: "chartutil.VersionSet", element: Element::String };

/// Each API group with its versions, in the order of `.Capabilities.APIVersions`. The core group's `v1` comes first.
const API_GROUPS: &[(&str, &[&str])] = &[
    ("admissionregistration.k8s.io", &["v1", "v1alpha1", "v1beta1"]),
    ("internal.apiserver.k8s.io", &["v1alpha1"]),
    ("apps", &["v1", "v1beta1", "v1beta2"]),
    ("authentication.k8s.io", &["v1", "v1alpha1", "v1beta1"]),
    ("authorization.k8s.io", &["v1", "v1beta1"]),
    ("autoscaling", &["v1", "v2", "v2beta1", "v2beta2"]),
    ("batch", &["v1", "v1beta1"]),
    ("certificates.k8s.io", &["v1", "v1beta1", "v1alpha1"]),
    ("coordination.k8s.io", &["v1alpha2", "v1beta1", "v1"]),
    ("discovery.k8s.io", &["v1", "v1beta1"]),
    ("events.k8s.io", &["v1", "v1beta1"]),
    ("extensions", &["v1beta1"]),
    ("flowcontrol.apiserver.k8s.io", &["v1", "v1beta1", "v1beta2", "v1beta3"]),
    ("networking.k8s.io", &["v1", "v1beta1"]),
    ("node.k8s.io", &["v1", "v1alpha1", "v1beta1"]),
    ("policy", &["v1", "v1beta1"]),
    ("rbac.authorization.k8s.io", &["v1", "v1beta1", "v1alpha1"]),
    ("resource.k8s.io", &["v1", "v1beta2", "v1beta1", "v1alpha3"]),
    ("scheduling.k8s.io", &["v1alpha1", "v1beta1", "v1"]),
    ("storage.k8s.io", &["v1beta1", "v1", "v1alpha1"]),
    ("storagemigration.k8s.io", &["v1alpha1"]),
    ("apiextensions.k8s.io", &["v1beta1", "v1"]),
];

/// A Kubernetes version as `--kube-version` takes it: two or more numbers. Whatever follows them is dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KubeVersion {
    major: u64,
    minor: u64,
    rest: Vec<u64>,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("write a Kubernetes version such as 1.31 or v1.31.2")]
pub struct NotAVersion;

impl Default for KubeVersion {
    fn default() -> Self {
        Self { major: 1, minor: 34, rest: vec![0] }
    }
}

impl FromStr for KubeVersion {
    type Err = NotAVersion;

    fn from_str(text: &str) -> Result<Self, NotAVersion> {
        let text = text.trim_start();
        let text = text.strip_prefix('v').unwrap_or(text);
        let dotted = text.split(|character: char| !character.is_ascii_digit() && character != '.').next();
        let numbers: Vec<u64> = dotted.unwrap_or_default().split('.').map_while(|digits| digits.parse().ok()).collect();
        match *numbers.as_slice() {
            [major, minor, ref rest @ ..] if text.starts_with(&format!("{major}.")) => {
                Ok(Self { major, minor, rest: rest.to_vec() })
            }
            _ => Err(NotAVersion),
        }
    }
}

impl fmt::Display for KubeVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "v{}.{}", self.major, self.minor)?;
        self.rest.iter().try_for_each(|number| write!(f, ".{number}"))
    }
}

pub(super) fn capabilities(version: Option<&KubeVersion>, more_apis: &[String]) -> Value {
    static DEFAULT: LazyLock<Value> = LazyLock::new(|| build(&KubeVersion::default(), &[]));
    match (version, more_apis) {
        (None, []) => DEFAULT.clone(),
        _ => build(&version.cloned().unwrap_or_default(), more_apis),
    }
}

fn build(version: &KubeVersion, more_apis: &[String]) -> Value {
    let kubernetes = Record::new(KUBE_VERSION)
        .plain("Version", version.to_string())
        .plain("Major", version.major.to_string())
        .plain("Minor", version.minor.to_string())
        .printed_as(version.to_string());
    let grouped = API_GROUPS.iter().flat_map(|(group, versions)| versions.iter().map(move |v| format!("{group}/{v}")));
    let apis = ["v1".to_owned()].into_iter().chain(grouped).chain(more_apis.iter().cloned());
    let helm = Record::new("version.BuildInfo")
        .tagged("Version", "version", "v3.19.0")
        .tagged("GitCommit", "git_commit", "3d8990f0836691f0229297773f3524598f46bda6")
        .tagged("GitTreeState", "git_tree_state", "clean")
        .tagged("GoVersion", "go_version", "go1.25.1");
    Record::new("*chartutil.Capabilities")
        .plain("KubeVersion", kubernetes)
        .plain("APIVersions", slice(VERSION_SET, Some(apis)))
        .plain("HelmVersion", helm)
        .into()
}

pub(super) fn register(functions: &mut Functions) {
    functions.method(KUBE_VERSION, "GitVersion", version_text).method(KUBE_VERSION, "String", version_text);
    functions.method(VERSION_SET.name, "Has", has);
}

fn version_text(version: &Value) -> Value {
    version.as_native::<Record>().and_then(|record| record.field("Version")).unwrap_or_default()
}

fn has(apis: &Value, wanted: &[u8]) -> bool {
    apis.items().iter().filter_map(Value::as_string).any(|api| api.as_bytes() == wanted)
}

#[cfg(test)]
mod tests {
    use super::KubeVersion;

    #[test]
    fn reads_versions_as_helm_does() {
        for (text, expected) in [
            ("1.30", Some("v1.30")),
            ("v1.30.2-gke.1", Some("v1.30.2")),
            (" 1.30+", Some("v1.30")),
            ("1.2.3.4", Some("v1.2.3.4")),
            ("1.02", Some("v1.2")),
            ("01.2", None),
            ("1", None),
        ] {
            assert_eq!(text.parse::<KubeVersion>().ok().map(|version| version.to_string()).as_deref(), expected);
        }
    }
}
