//! The embedded schemas of Kubernetes' own kinds.
//!
//! A group is unpacked when one of its kinds is first met, and a type is parsed when a value first reaches it.

use std::fmt;
use std::io::Read;
use std::sync::{LazyLock, OnceLock};

use flate2::bufread::GzDecoder;

use super::node::Child;
use super::{Schema, openapi};
use crate::cluster::GroupKind;
use crate::json;

macro_rules! groups {
    ($($name:literal),* $(,)?) => {
        [$(Group::new($name, include_bytes!(concat!("openapi/", $name, ".gz")))),*]
    };
}

static CORE: Group = Group::new("", include_bytes!("openapi/core.gz"));
static META: Group = Group::new("meta", include_bytes!("openapi/meta.gz"));
static NAMED: [Group; 20] = groups![
    "admissionregistration.k8s.io",
    "apiextensions.k8s.io",
    "apiregistration.k8s.io",
    "apps",
    "authentication.k8s.io",
    "authorization.k8s.io",
    "autoscaling",
    "batch",
    "certificates.k8s.io",
    "coordination.k8s.io",
    "discovery.k8s.io",
    "events.k8s.io",
    "flowcontrol.apiserver.k8s.io",
    "networking.k8s.io",
    "node.k8s.io",
    "policy",
    "rbac.authorization.k8s.io",
    "resource.k8s.io",
    "scheduling.k8s.io",
    "storage.k8s.io",
];

struct Group {
    name: &'static str,
    packed: &'static [u8],
    text: OnceLock<String>,
    entries: OnceLock<Vec<Entry>>,
}

/// One line of a group's file: a kind, or a type that a kind refers to.
pub(super) struct Entry {
    group: &'static Group,
    name: &'static str,
    json: &'static str,
    schema: OnceLock<Box<Schema>>,
}

impl Group {
    const fn new(name: &'static str, packed: &'static [u8]) -> Self {
        Self { name, packed, text: OnceLock::new(), entries: OnceLock::new() }
    }

    fn all() -> impl Iterator<Item = &'static Self> {
        std::iter::once(&CORE).chain(&NAMED)
    }

    /// Sorted by name.
    fn entries(&'static self) -> &'static [Entry] {
        self.entries.get_or_init(|| {
            let lines = self.text.get_or_init(|| unpack(self.packed)).lines().filter_map(|line| line.split_once('\t'));
            lines.map(|(name, json)| Entry { group: self, name, json, schema: OnceLock::new() }).collect()
        })
    }

    fn entry(&'static self, name: &str) -> Option<&'static Entry> {
        let entries = self.entries();
        entries.get(entries.binary_search_by_key(&name, |entry| entry.name).ok()?)
    }

    /// Each version and kind. They sort after the types.
    fn kinds(&'static self) -> impl Iterator<Item = (&'static str, &'static str, &'static Entry)> {
        let entries = self.entries().iter().rev();
        entries.map_while(|entry| entry.name.split_once('/').map(|(version, kind)| (version, kind, entry)))
    }
}

impl Entry {
    #[inline]
    pub(super) fn schema(&self) -> &Schema {
        self.schema.get_or_init(|| {
            let value = json::parse(self.json.as_bytes(), json::Numbers::Kubernetes).unwrap_or_default();
            let schema = openapi::parse(&value, &|name| self.group.entry(name).map(Child::BuiltIn));
            Box::new(Schema { go_name: Some(self.name), ..schema })
        })
    }
}

/// The name alone, as a type may contain itself.
impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A test unpacks every group, so this does not fail.
fn unpack(packed: &[u8]) -> String {
    let mut text = String::new();
    GzDecoder::new(packed).read_to_string(&mut text).map(|_| text).unwrap_or_default()
}

pub(super) fn schema(api_version: &str, kind: &GroupKind) -> Option<&'static Schema> {
    let group = Group::all().find(|group| kind.group == group.name)?;
    let version = api_version.split_once('/').map_or(api_version, |(_, version)| version);
    let (.., entry) = group.kinds().find(|(served, name, _)| kind.kind == *name && *served == version)?;
    Some(entry.schema())
}

pub(super) fn object_meta() -> Option<&'static Schema> {
    static ENTRY: LazyLock<Option<&Entry>> = LazyLock::new(|| META.entry("meta.v1.ObjectMeta"));
    ENTRY.map(Entry::schema)
}

pub fn is_built_in_group(name: &[u8]) -> bool {
    Group::all().any(|group| group.name.as_bytes() == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_that_can_be_written_has_a_schema() {
        for (api_version, kind) in crate::cluster::Kinds::default().served() {
            assert!(schema(api_version, &kind).is_some() || kind.kind == "ComponentStatus", "{kind:?}");
        }
    }

    #[test]
    fn every_type_parses() {
        for entry in Group::all().chain([&META]).flat_map(Group::entries) {
            assert!(entry.schema().has_properties(), "{entry:?}");
        }
    }
}
