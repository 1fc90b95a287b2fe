//! The kinds that a cluster serves, and the scope and the plural of each.

mod discovery;
mod resource;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use discovery::Discovery;
use resource::{Resource, guessed_plural};
use table::TABLE;
pub use table::{BuiltInVersion, KubeRelease};

use super::{GroupKind, Object, crd};
use crate::value::Str;

/// The kinds of one cluster. A kind that it knows nothing of is taken to exist, and to be namespaced.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Kinds {
    /// What a CRD says, whether or not the cluster has it.
    defined: FxHashMap<GroupKind, Resource>,
    /// What the stored objects of a kind suggest.
    guessed: FxHashMap<GroupKind, Resource>,
    /// The `apiVersion`s of each CRD that the cluster has, or is about to have.
    installed: FxHashMap<GroupKind, Vec<String>>,
    discovery: Arc<Discovery>,
    /// The release that was asked for.
    release: Option<KubeRelease>,
}

impl Kinds {
    /// Learns from CRDs, and for a kind that has none from whether the `stored` objects of it have a namespace.
    pub fn new<'a>(crds: impl IntoIterator<Item = &'a Object>, stored: impl IntoIterator<Item = &'a Object>) -> Self {
        let mut guessed: FxHashMap<GroupKind, Resource> = FxHashMap::default();
        for object in stored.into_iter().filter(|object| !Self::is_standard(&object.id().kind)) {
            let kind = &object.id().kind;
            let guess = || Resource { plural: guessed_plural(&kind.kind), is_namespaced: false };
            guessed.entry(kind.clone()).or_insert_with(guess).is_namespaced |= !object.id().namespace.is_empty();
        }
        Self { defined: crds.into_iter().filter_map(resource_of).collect(), guessed, ..Self::default() }
    }

    /// Adds what decides which kinds are served: the snapshot's discovery, `--kube-version`, and the CRDs that the
    /// cluster has or is about to have.
    #[must_use]
    pub fn served_by<'a>(
        self,
        discovery: &Arc<Discovery>,
        kube_version: Option<&str>,
        crds: impl IntoIterator<Item = &'a Object>,
    ) -> Self {
        Self {
            installed: crds.into_iter().filter_map(versions_of).collect(),
            discovery: Arc::clone(discovery),
            release: kube_version.and_then(KubeRelease::parse),
            ..self
        }
    }

    fn known_resource(&self, kind: &GroupKind) -> Option<&Resource> {
        let declared = self.defined.get(kind).or_else(|| self.discovery.resources().get(kind));
        declared.or_else(|| Some(&TABLE.get(kind)?.resource))
    }

    pub fn is_namespaced(&self, kind: &GroupKind) -> bool {
        self.known_resource(kind).or_else(|| self.guessed.get(kind)).is_none_or(|resource| resource.is_namespaced)
    }

    /// The name of its resource, as RBAC rules have it.
    pub fn plural(&self, kind: &GroupKind) -> Str {
        self.known_resource(kind).map_or_else(|| guessed_plural(&kind.kind), |resource| resource.plural.clone())
    }

    /// Whether [`Self::plural`] rests on English grammar alone.
    pub fn is_plural_guessed(&self, kind: &GroupKind) -> bool {
        self.known_resource(kind).is_none()
    }

    /// As kubectl takes it and the server's messages give it: `configmaps`, `tenants.tenantoperator.stakater.com`.
    pub fn qualified_plural(&self, kind: &GroupKind) -> String {
        let plural = self.plural(kind);
        if kind.group.is_empty() { plural.to_string() } else { format!("{plural}.{}", kind.group) }
    }

    /// The kinds that are known with no CRD.
    pub fn standard() -> impl Iterator<Item = &'static GroupKind> {
        TABLE.keys()
    }

    pub fn is_standard(kind: &GroupKind) -> bool {
        TABLE.contains_key(kind)
    }

    /// Every kind that is known by name, some more than once.
    pub fn known(&self) -> impl Iterator<Item = &GroupKind> {
        TABLE.keys().chain(self.defined.keys()).chain(self.guessed.keys()).chain(self.discovery.resources().keys())
    }

    pub fn release(&self) -> KubeRelease {
        self.release.or_else(|| self.discovery.release()).unwrap_or(KubeRelease::DEFAULT)
    }

    pub fn discovery(&self) -> &Discovery {
        &self.discovery
    }

    /// Whether the cluster serves a kind at this version. `None` when nothing here says.
    pub fn serves(&self, api_version: &str, kind: &GroupKind) -> Option<bool> {
        if let Some(versions) = self.installed.get(kind) {
            return versions.iter().any(|version| version == api_version).then_some(true);
        }
        let discovered = self.discovery.serves(api_version, kind);
        let Some(built_in) = BuiltInVersion::of(api_version, kind) else { return discovered };
        let is_in_release = built_in.is_in(self.release());
        if !is_in_release && built_in.last.is_none() && self.release.or(self.discovery.release()).is_none() {
            // The cluster may run a later release than the default one.
            return discovered;
        }
        // Discovery describes the cluster as it is, and so cannot know what another release adds or removes.
        let differs_by_release = match (self.release, self.discovery.release()) {
            (None, _) => false,
            (Some(_), Some(current)) => built_in.is_in(current) != is_in_release,
            (Some(_), None) => built_in.first.is_some() || built_in.last.is_some(),
        };
        Some(discovered.filter(|_| !differs_by_release).unwrap_or(is_in_release))
    }

    /// Each `apiVersion` and kind that is known to be served, in order.
    pub fn served(&self) -> BTreeSet<(&str, GroupKind)> {
        let built_in = TABLE.iter().flat_map(|(kind, known)| {
            known.versions.iter().map(move |version| (version.api_version.as_str(), kind.clone()))
        });
        let installed = self
            .installed
            .iter()
            .flat_map(|(kind, versions)| versions.iter().map(move |version| (version.as_str(), kind.clone())));
        let candidates = built_in.chain(installed).chain(self.discovery.kinds());
        candidates.filter(|(api_version, kind)| self.serves(api_version, kind) == Some(true)).collect()
    }

    /// Each `GROUP/VERSION` and `GROUP/VERSION/KIND` that is served, as `helm install` finds them.
    pub fn api_versions(&self) -> Vec<String> {
        let is_built_in =
            |name: &&str| TABLE.values().flat_map(|known| &known.versions).any(|version| version.api_version == *name);
        let mut names: BTreeSet<String> =
            self.discovery.group_versions().filter(|name| !is_built_in(name)).map(String::from).collect();
        for (api_version, kind) in self.served() {
            names.extend([api_version.into(), format!("{api_version}/{}", kind.kind)]);
        }
        names.into_iter().collect()
    }
}

fn resource_of(crd: &Object) -> Option<(GroupKind, Resource)> {
    let (kind, spec) = (crd::kind(crd)?, crd.spec());
    let plural = spec["names"]["plural"].as_string().cloned().unwrap_or_else(|| guessed_plural(&kind.kind));
    Some((kind, Resource { plural, is_namespaced: spec["scope"].as_str() != Some("Cluster") }))
}

fn versions_of(crd: &Object) -> Option<(GroupKind, Vec<String>)> {
    Some((crd::kind(crd)?, crd::served_versions(crd).map(|(api_version, _)| api_version).collect()))
}
