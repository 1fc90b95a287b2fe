//! The kinds that are known with no CRD and no discovery, and the Kubernetes releases that serve them.

use std::fmt;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::resource::Resource;
use crate::cluster::GroupKind;

/// The resources that Kubernetes serves by default. `releases` is a range, either end of which may be open.
const BUILT_IN: &str = include_str!("built-in.tsv");

/// Custom kinds that extensions use so often that they are known without their CRD.
const WELL_KNOWN: &str = include_str!("well-known.tsv");

pub(super) static TABLE: LazyLock<FxHashMap<GroupKind, KnownKind>> = LazyLock::new(|| {
    let mut table = FxHashMap::default();
    for row in [BUILT_IN, WELL_KNOWN].into_iter().flat_map(|text| text.lines().skip(1)) {
        let columns: Vec<&str> = row.split('\t').collect();
        let [group, version, kind, plural, namespaced, ref releases @ ..] = columns[..] else { continue };
        let resource = Resource { plural: plural.into(), is_namespaced: namespaced == "true" };
        let known = table.entry(GroupKind::new(group, kind)).or_insert(KnownKind { resource, versions: Vec::new() });
        if let Some((first, last)) = releases.first().and_then(|range| range.split_once('-')) {
            let api_version = if group.is_empty() { version.into() } else { format!("{group}/{version}") };
            known.versions.push(BuiltInVersion {
                api_version,
                first: KubeRelease::parse(first),
                last: KubeRelease::parse(last),
            });
        }
    }
    table
});

pub(super) struct KnownKind {
    pub resource: Resource,
    /// None for a custom kind, which a cluster may or may not have.
    pub versions: Vec<BuiltInVersion>,
}

/// One version of a built-in kind, and the releases that serve it.
#[derive(Debug)]
pub struct BuiltInVersion {
    pub api_version: String,
    pub first: Option<KubeRelease>,
    pub last: Option<KubeRelease>,
}

impl BuiltInVersion {
    pub fn of(api_version: &str, kind: &GroupKind) -> Option<&'static Self> {
        TABLE.get(kind)?.versions.iter().find(|version| version.api_version == api_version)
    }

    pub(super) fn is_in(&self, release: KubeRelease) -> bool {
        self.first.is_none_or(|first| first <= release) && self.last.is_none_or(|last| release <= last)
    }
}

/// A minor release of Kubernetes, such as 1.31.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KubeRelease {
    minor: u32,
}

impl KubeRelease {
    /// The release of the built-in schemas, and of a cluster that names none.
    pub const DEFAULT: Self = Self { minor: 34 };

    /// Reads `1.31`, `v1.31.2` or `v1.31.2-eks-7f9249a`.
    pub fn parse(version: &str) -> Option<Self> {
        let (_, rest) = version.split_once('.')?;
        let digits = rest.split(|character: char| !character.is_ascii_digit()).next()?;
        Some(Self { minor: digits.parse().ok()? })
    }
}

impl fmt::Display for KubeRelease {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}
