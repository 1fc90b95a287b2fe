//! What a snapshot says of its server: the answers of the discovery API.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::resource::Resource;
use super::table::KubeRelease;
use crate::cluster::GroupKind;
use crate::value::Value;

/// The answers to `/version`, `/apis`, `/apis/GROUP/VERSION` and `/api/v1`. Any of them may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Discovery {
    /// Such as `v1.31.2`.
    server_version: Option<String>,
    /// Every `GROUP/VERSION` that is served. The core group is never among them.
    group_versions: Option<BTreeSet<String>>,
    /// By `apiVersion`, the kinds that it serves.
    kinds: BTreeMap<String, BTreeSet<String>>,
    resources: FxHashMap<GroupKind, Resource>,
}

impl Discovery {
    /// Whether `document` is one of those answers, and so no object.
    pub fn is_document(document: &Value) -> bool {
        match document["kind"].as_str() {
            Some(kind) => matches!(kind, "APIGroupList" | "APIResourceList"),
            None => document["gitVersion"].as_str().is_some(),
        }
    }

    /// Adds what one answer says. Any other document is ignored.
    pub fn add(&mut self, document: &Value) {
        match document["kind"].as_str() {
            Some("APIGroupList") => {
                let versions = document["groups"].items().iter().flat_map(|group| group["versions"].items());
                let names = versions.filter_map(|version| version["groupVersion"].as_str());
                self.group_versions.get_or_insert_default().extend(names.map(String::from));
            }
            Some("APIResourceList") => self.add_resources(document),
            _ => {
                if let Some(version) = document["gitVersion"].as_str() {
                    self.server_version = Some(version.into());
                }
            }
        }
    }

    fn add_resources(&mut self, list: &Value) {
        let Some(api_version) = list["groupVersion"].as_str() else { return };
        let kinds = self.kinds.entry(api_version.into()).or_default();
        for resource in list["resources"].items() {
            let (Some(plural), Some(kind)) = (resource["name"].as_str(), resource["kind"].as_str()) else { continue };
            let is_subresource = plural.contains('/');
            if !is_subresource {
                let is_namespaced = resource["namespaced"].as_bool() == Some(true);
                kinds.insert(kind.into());
                self.resources
                    .insert(GroupKind::of(api_version, kind), Resource { plural: plural.into(), is_namespaced });
            }
        }
    }

    pub fn server_version(&self) -> Option<&str> {
        self.server_version.as_deref()
    }

    pub(super) fn release(&self) -> Option<KubeRelease> {
        KubeRelease::parse(self.server_version()?)
    }

    pub(super) const fn resources(&self) -> &FxHashMap<GroupKind, Resource> {
        &self.resources
    }

    /// Whether the server has this `apiVersion`, if the answers say.
    pub fn has_version(&self, api_version: &str) -> Option<bool> {
        if self.kinds.contains_key(api_version) {
            return Some(true);
        }
        let listed = self.group_versions.as_ref().filter(|_| api_version != "v1")?;
        Some(listed.contains(api_version))
    }

    /// Whether the server has this kind at this version, if the answers say.
    pub(super) fn serves(&self, api_version: &str, kind: &GroupKind) -> Option<bool> {
        match self.kinds.get(api_version) {
            Some(kinds) => Some(kinds.contains(&*kind.kind.to_str())),
            None => self.has_version(api_version).filter(|has_version| !has_version),
        }
    }

    pub(super) fn group_versions(&self) -> impl Iterator<Item = &str> {
        self.group_versions.iter().flatten().map(String::as_str)
    }

    /// Each `apiVersion` and kind.
    pub(super) fn kinds(&self) -> impl Iterator<Item = (&str, GroupKind)> {
        self.kinds.iter().flat_map(|(api_version, kinds)| {
            kinds.iter().map(|kind| (api_version.as_str(), GroupKind::of(api_version, kind)))
        })
    }
}

impl<'a> FromIterator<&'a Value> for Discovery {
    fn from_iter<I: IntoIterator<Item = &'a Value>>(documents: I) -> Self {
        let mut discovery = Self::default();
        documents.into_iter().for_each(|document| discovery.add(document));
        discovery
    }
}
