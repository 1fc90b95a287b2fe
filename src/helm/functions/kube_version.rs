//! The version of Kubernetes that a chart sees.

use std::fmt;
use std::str::FromStr;

use crate::helm::version::HelmVersion;

/// A Kubernetes version as `--kube-version` takes it: two or more numbers, and any suffix. It displays without that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KubeVersion {
    major: u64,
    minor: u64,
    rest: Vec<u64>,
    /// As it was written, after any `v`.
    text: String,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("write a Kubernetes version such as 1.31 or v1.31.2")]
pub struct NotAVersion;

impl FromStr for KubeVersion {
    type Err = NotAVersion;

    fn from_str(text: &str) -> Result<Self, NotAVersion> {
        let text = text.trim_start();
        let text = text.strip_prefix('v').unwrap_or(text);
        let dotted = text.split(|character: char| !character.is_ascii_digit() && character != '.').next();
        let numbers: Vec<u64> = dotted.unwrap_or_default().split('.').map_while(|digits| digits.parse().ok()).collect();
        match *numbers.as_slice() {
            [major, minor, ref rest @ ..] if text.starts_with(&format!("{major}.")) => {
                Ok(Self { major, minor, rest: rest.to_vec(), text: text.into() })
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

/// `.Capabilities.KubeVersion`.
pub struct ServerVersion {
    /// `.Version` and `.GitVersion`.
    pub full: String,
    /// What it prints as, and what the chart's `kubeVersion` is checked against.
    pub compared: String,
    pub major: u64,
    pub minor: u64,
}

impl ServerVersion {
    /// What `helm template` assumes.
    pub fn assumed_by(helm: &HelmVersion) -> Self {
        let full = format!("v1.{}.0", helm.kube_minor);
        Self { compared: full.clone(), full, major: 1, minor: helm.kube_minor }
    }

    pub fn from_flag(version: &KubeVersion, helm: &HelmVersion) -> Self {
        let compared = version.to_string();
        let full = if helm.keeps_kube_version_suffix { format!("v{}", version.text) } else { compared.clone() };
        Self { full, compared, major: version.major, minor: version.minor }
    }

    /// What a server says of itself is taken whole, so a suffix such as `-eks-1` makes it a prerelease.
    pub fn from_server(version: &KubeVersion) -> Self {
        let full = format!("v{}", version.text);
        Self { compared: full.clone(), full, major: version.major, minor: version.minor }
    }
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
