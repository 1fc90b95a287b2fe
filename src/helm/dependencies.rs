//! Which subcharts take part in a release, under which names, and what their parents import from them.

use std::sync::Arc;

use super::Package;
use super::coalesce::{NotAMapping, Nulls, coalesce, merge, unshared};
use super::metadata::{Dependency, Import};
use crate::map;
use crate::value::{Map, Value};

/// A chart in the place that it has in one release. A chart with two aliases is two members.
pub(super) struct Member {
    pub chart: Arc<Package>,
    /// The alias, or else the chart's name.
    pub name: String,
    pub defaults: Map,
    /// For each entry of the chart's `dependencies`, whether it is enabled; empty where Helm does not look.
    pub switches: Vec<bool>,
    pub subcharts: Vec<Self>,
}

impl Member {
    /// The chart with the subcharts that `given` values leave enabled.
    pub fn select(chart: &Arc<Package>, given: &Map) -> Result<Self, NotAMapping> {
        let mut top = Self::whole(chart, chart.name());
        top.prune(given, "")?;
        Ok(top)
    }

    fn whole(chart: &Arc<Package>, name: &str) -> Self {
        Self {
            chart: Arc::clone(chart),
            name: name.to_owned(),
            defaults: chart.defaults.clone(),
            switches: Vec::new(),
            subcharts: chart.subcharts.iter().map(|subchart| Self::whole(subchart, subchart.name())).collect(),
        }
    }

    /// Conditions are looked up from the top chart's values, behind `prefix`; tags are always at the top.
    fn prune(&mut self, given: &Map, prefix: &str) -> Result<(), NotAMapping> {
        let chart = Arc::clone(&self.chart);
        let Some(listed) = &chart.metadata.dependencies else { return Ok(()) };
        self.subcharts = chart.subcharts().into_iter().map(|(name, subchart)| Self::whole(subchart, name)).collect();
        let values = coalesce(self, given, Nulls::Delete)?;
        self.switches = listed.iter().map(|entry| is_enabled(entry, &values, prefix)).collect();
        for (entry, _) in listed.iter().zip(&self.switches).filter(|(_, is_on)| !**is_on) {
            self.subcharts.retain(|subchart| subchart.name != entry.local_name());
        }
        self.subcharts
            .iter_mut()
            .try_for_each(|subchart| subchart.prune(&values, &format!("{prefix}{}.", subchart.name)))
    }

    /// Every decision made in selecting: releases that agree on these have the same members.
    pub fn all_switches(&self) -> Vec<bool> {
        self.switches.iter().copied().chain(self.subcharts.iter().flat_map(Self::all_switches)).collect()
    }

    pub fn enabled_dependencies(&self) -> impl Iterator<Item = &Dependency> {
        let listed = self.chart.metadata.dependencies.iter().flatten().enumerate();
        listed.filter(|(index, _)| self.switches.get(*index) != Some(&false)).map(|(_, entry)| entry)
    }

    /// Carries out `import-values`, from the deepest chart up. Only defaults are imported, and the parent's own win.
    pub fn import_values(&mut self) -> Result<(), NotAMapping> {
        self.subcharts.iter_mut().try_for_each(Self::import_values)?;
        if self.enabled_dependencies().next().is_some() {
            let own = coalesce(self, &Map::default(), Nulls::Keep)?;
            let imports = self
                .enabled_dependencies()
                .flat_map(|entry| entry.imports.iter().filter_map(|import| imported(&own, entry, import)));
            self.defaults = imports.fold(own.clone(), |values, import| merge(&values, &import, Nulls::Keep));
        }
        self.defaults = unshared(&self.defaults);
        Ok(())
    }
}

/// The first condition that names a boolean decides. Failing that, one true tag enables, or else one false disables.
fn is_enabled(entry: &Dependency, values: &Map, prefix: &str) -> bool {
    let mut conditions = entry.condition.trim().split(',').filter(|path| !path.is_empty());
    conditions.find_map(|path| at_dotted(values, &format!("{prefix}{path}"))?.as_bool()).unwrap_or_else(|| {
        let tags = entry.tags.iter().flatten().filter_map(|tag| values.get("tags")?.get(tag)?.as_bool());
        tags.max().unwrap_or(true)
    })
}

/// The subchart's mapping that `import` names, nested as the parent is to have it.
fn imported(values: &Map, entry: &Dependency, import: &Import) -> Option<Map> {
    let table = at_dotted(values, &format!("{}.{}", entry.local_name(), import.child))?.as_map()?.clone();
    Some(match import.parent.as_str() {
        "." => table,
        parent => parent.rsplit('.').fold(table, |inner, key| map! { key => inner }),
    })
}

fn at_dotted<'a>(values: &'a Map, path: &str) -> Option<&'a Value> {
    let mut keys = path.split('.');
    let first = values.get(keys.next()?)?;
    keys.try_fold(first, |value, key| value.get(key))
}
