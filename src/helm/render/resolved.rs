//! The tree of charts that take part in one release.

use std::sync::Arc;

use crate::helm::load::{Dependency, Package};
use crate::helm::version::HelmVersion;
use crate::value::Map;

/// A chart in the place that it has in one release. A chart with two aliases has two places.
pub struct ResolvedChart {
    pub package: Arc<Package>,
    pub helm: &'static HelmVersion,
    /// The alias, or else the chart's name.
    pub name: String,
    pub defaults: Map,
    /// Whether its parent has it by an entry of `dependencies`, and not just in `charts/`.
    pub is_listed: bool,
    /// Whether Helm has already used up its dependency list for another alias of the same chart.
    pub is_repeated: bool,
    /// For each entry of its `dependencies`, whether that is enabled. Empty if Helm does not look at the list.
    pub enabled: Vec<bool>,
    pub subcharts: Vec<Self>,
}

impl ResolvedChart {
    /// The chart with everything in its `charts/`, before any dependency list is looked at.
    pub fn unpruned(package: &Arc<Package>, helm: &'static HelmVersion) -> Self {
        Self {
            package: Arc::clone(package),
            helm,
            name: package.name().to_owned(),
            defaults: package.values_file(helm).map(|file| file.values.clone()).unwrap_or_default(),
            is_listed: false,
            is_repeated: false,
            enabled: Vec::new(),
            subcharts: package.subcharts.iter().map(|subchart| Self::unpruned(subchart, helm)).collect(),
        }
    }

    pub fn enabled_dependencies(&self) -> impl Iterator<Item = &Dependency> {
        let listed = self.package.metadata.dependencies.iter().flatten().enumerate();
        listed.filter(|(index, _)| self.enabled.get(*index) != Some(&false)).map(|(_, entry)| entry)
    }

    /// The `enabled` flags of the whole tree. Releases that agree on these have the same charts.
    pub fn all_enabled_flags(&self) -> Vec<bool> {
        self.enabled.iter().copied().chain(self.subcharts.iter().flat_map(Self::all_enabled_flags)).collect()
    }
}
