//! What each version of Helm does. Nothing else compares Helm's version numbers: a new version is a new row.

use std::fmt;

use crate::value::{CollectionType, Element};

/// One version of Helm. The cases in `testdata/helm/` are recorded from each.
#[derive(Debug, PartialEq, Eq)]
pub struct HelmVersion {
    pub major: u8,
    pub minor: u8,
    pub(super) build: BuildInfo,
    /// `helm template` assumes Kubernetes 1.x with this x.
    pub(super) kube_minor: u64,
    /// The API versions that another Helm lists in `.Capabilities`, and this one does not.
    pub(super) unknown_api_versions: &'static [&'static str],
    /// The `apiVersion`s that the top chart may have; `None` for any.
    pub(super) chart_api_versions: Option<&'static [&'static str]>,
    /// The kinds that are installed after the usual ones, and before unknown kinds.
    pub(super) late_kinds: &'static [&'static str],
    pub(super) types: GoTypes,
    /// Every document of a values file is merged in, and not only the first.
    pub(super) merges_value_documents: bool,
    /// A null among a chart's defaults is as good as no key.
    pub(super) drops_null_defaults: bool,
    /// `--set-json` also takes a whole JSON object.
    pub(super) sets_json_objects: bool,
    /// A `$ref` to a `urn:` in the values schema allows any value.
    pub(super) allows_urn_references: bool,
    /// Each alias of a chart has its own copy of that chart's subcharts and dependency list.
    pub(super) copies_aliased_charts: bool,
    /// `.Chart` is a map, and not a struct.
    pub(super) has_chart_map: bool,
    /// `mustToYaml` and `mustToToml` exist.
    pub(super) has_must_writers: bool,
    /// `toToml` writes a million as `1e+06`.
    pub(super) has_toml_exponents: bool,
    /// `.Capabilities.KubeVersion.Version` keeps a suffix of `--kube-version`, such as `-gke.1`.
    pub(super) keeps_kube_version_suffix: bool,
    /// The white space that ends a template's output is part of its last document.
    pub(super) keeps_trailing_space: bool,
    /// A template's error takes three lines for each `include` that led to it.
    pub(super) has_multiline_errors: bool,
}

/// `.Capabilities.HelmVersion`, beside the version itself.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct BuildInfo {
    pub git_commit: &'static str,
    pub go_version: &'static str,
    pub kube_client_version: Option<&'static str>,
}

/// Go's names for Helm's types, which `typeOf` and error messages show.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct GoTypes {
    pub values: CollectionType,
    pub version_set: CollectionType,
    pub capabilities: &'static str,
    pub kube_version: &'static str,
    pub document_head: &'static str,
}

const V3_19: HelmVersion = HelmVersion {
    major: 3,
    minor: 19,
    build: BuildInfo {
        git_commit: "3d8990f0836691f0229297773f3524598f46bda6",
        go_version: "go1.25.1",
        kube_client_version: None,
    },
    kube_minor: 34,
    unknown_api_versions: &["scheduling.k8s.io/v1alpha2", "storagemigration.k8s.io/v1beta1"],
    chart_api_versions: None,
    late_kinds: &[],
    types: GoTypes {
        values: CollectionType { name: "chartutil.Values", element: Element::Interface },
        version_set: CollectionType { name: "chartutil.VersionSet", element: Element::String },
        capabilities: "*chartutil.Capabilities",
        kube_version: "chartutil.KubeVersion",
        document_head: "releaseutil.SimpleHead",
    },
    merges_value_documents: false,
    drops_null_defaults: false,
    sets_json_objects: false,
    allows_urn_references: false,
    copies_aliased_charts: false,
    has_chart_map: false,
    has_must_writers: false,
    has_toml_exponents: false,
    keeps_kube_version_suffix: false,
    keeps_trailing_space: false,
    has_multiline_errors: false,
};

const V4_2: HelmVersion = HelmVersion {
    major: 4,
    minor: 2,
    build: BuildInfo {
        git_commit: "06468084e85c244c712834933d25ea232a4c2093",
        go_version: "go1.26.3",
        kube_client_version: Some("v1.36"),
    },
    kube_minor: 36,
    unknown_api_versions: &[
        "autoscaling/v2beta1",
        "autoscaling/v2beta2",
        "scheduling.k8s.io/v1alpha1",
        "storagemigration.k8s.io/v1alpha1",
    ],
    chart_api_versions: Some(&["v1", "v2"]),
    late_kinds: &["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"],
    types: GoTypes {
        values: CollectionType { name: "common.Values", element: Element::Interface },
        version_set: CollectionType { name: "common.VersionSet", element: Element::String },
        capabilities: "*common.Capabilities",
        kube_version: "common.KubeVersion",
        document_head: "util.SimpleHead",
    },
    merges_value_documents: true,
    drops_null_defaults: true,
    sets_json_objects: true,
    allows_urn_references: true,
    copies_aliased_charts: true,
    has_chart_map: true,
    has_must_writers: true,
    has_toml_exponents: true,
    keeps_kube_version_suffix: true,
    keeps_trailing_space: true,
    has_multiline_errors: true,
};

impl HelmVersion {
    pub const V3: &'static Self = &V3_19;
    pub const V4: &'static Self = &V4_2;

    /// Oldest first.
    pub const ALL: [&'static Self; 2] = [Self::V3, Self::V4];

    /// Reads `4`, `v4` or `4.2`. The error lists the versions.
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let number = name.strip_prefix('v').unwrap_or(name);
        let is_named = |helm: &&Self| number == helm.major.to_string() || number == helm.number();
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let choices = Self::ALL.map(|helm| format!("{} (for {})", helm.major, helm.number()));
            format!("unknown Helm version `{name}`; use {}", choices.join(" or "))
        })
    }

    /// `3.19`.
    pub fn number(&self) -> String {
        format!("{}.{}", self.major, self.minor)
    }

    /// Every version but this one.
    pub(super) fn others(&self) -> impl Iterator<Item = &'static Self> {
        Self::ALL.into_iter().filter(|other| other.major != self.major)
    }

    /// The help for input that fails under this version and works under `other`.
    pub(super) fn advice_to_use(&self, other: &Self) -> String {
        format!(
            "this fails under {self} only: for {other}, pass `--helm-version {0}`, or set `spec.helm.version: v{0}` \
             if a Template names the chart",
            other.major
        )
    }
}

impl Default for &'static HelmVersion {
    fn default() -> Self {
        HelmVersion::V3
    }
}

/// `Helm 3.19`.
impl fmt::Display for HelmVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Helm {}", self.number())
    }
}

/// One `T` for each version of Helm, oldest first.
pub(super) struct PerHelm<T>(pub [T; HelmVersion::ALL.len()]);

impl<T> PerHelm<T> {
    pub fn new(make: impl FnMut(&'static HelmVersion) -> T) -> Self {
        Self(HelmVersion::ALL.map(make))
    }

    pub fn get(&self, helm: &HelmVersion) -> &T {
        &self.0[HelmVersion::ALL.partition_point(|older| older.major < helm.major)]
    }
}

#[cfg(test)]
mod tests {
    use super::HelmVersion;

    #[test]
    fn a_version_is_named_by_its_major_or_its_minor() {
        let major = |name| HelmVersion::named(name).ok().map(|helm| helm.major);
        assert_eq!(["3", "v3", "3.19", "4", "v4.2"].map(major), [3, 3, 3, 4, 4].map(Some));
        assert_eq!(["", "5", "3.12", "four"].map(major), [None; 4]);
    }
}
