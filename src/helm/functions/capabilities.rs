//! `.Capabilities`.

use super::go_struct::{GoStruct, slice};
use super::kube_version::ServerVersion;
use crate::gotemplate::Functions;
use crate::helm::version::HelmVersion;
use crate::value::{Native, Value};

/// Each API group with the versions that any Helm knows, in Helm's order. The core group's `v1` comes first.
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
    ("scheduling.k8s.io", &["v1alpha1", "v1alpha2", "v1beta1", "v1"]),
    ("storage.k8s.io", &["v1beta1", "v1", "v1alpha1"]),
    ("storagemigration.k8s.io", &["v1alpha1", "v1beta1"]),
    ("apiextensions.k8s.io", &["v1beta1", "v1"]),
];

/// The API versions that `helm template` takes for served.
pub fn known_api_versions(helm: &HelmVersion) -> Vec<String> {
    let mut known = vec!["v1".to_owned()];
    for (group, versions) in API_GROUPS {
        known.extend(versions.iter().map(|version| format!("{group}/{version}")));
    }
    known.retain(|api| !helm.unknown_api_versions.contains(&api.as_str()));
    known
}

pub fn capabilities(version: &ServerVersion, api_versions: Vec<String>, helm: &'static HelmVersion) -> Value {
    let kubernetes = GoStruct::new(helm.types.kube_version)
        .plain("Version", &version.full)
        .plain("Major", version.major.to_string())
        .plain("Minor", version.minor.to_string())
        .printed_as(version.compared.clone());
    let mut build = GoStruct::new("version.BuildInfo")
        .tagged("Version", "version", format!("v{}.0", helm.number()))
        .tagged("GitCommit", "git_commit", helm.build.git_commit)
        .tagged("GitTreeState", "git_tree_state", "clean")
        .tagged("GoVersion", "go_version", helm.build.go_version);
    if let Some(client) = helm.build.kube_client_version {
        build = build.tagged("KubeClientVersion", "kube_client_version", client);
    }
    GoStruct::new(helm.types.capabilities)
        .plain("KubeVersion", kubernetes)
        .plain("APIVersions", slice(&helm.types.version_set, Some(api_versions)))
        .plain("HelmVersion", build)
        .into()
}

pub(super) fn register(functions: &mut Functions, helm: &HelmVersion) {
    functions
        .method(helm.types.kube_version, "GitVersion", git_version)
        .method(helm.types.kube_version, "String", crate::gotemplate::fmt::to_string)
        .method(helm.types.version_set.name, "Has", has);
}

fn git_version(version: &Value) -> Value {
    version.as_native::<GoStruct>().and_then(|version| version.field("Version")).unwrap_or_default()
}

fn has(apis: &Value, wanted: &[u8]) -> bool {
    apis.items().iter().filter_map(Value::as_string).any(|api| api.as_bytes() == wanted)
}
