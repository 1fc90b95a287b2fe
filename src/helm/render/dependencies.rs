//! Which subcharts take part in a release, under which names, and what their parents import from them.

use std::sync::Arc;

use super::coalesce::{NotAMapping, coalesce};
use super::resolved::ResolvedChart;
use crate::helm::load::{Dependency, Import, NamedSubchart, Package};
use crate::helm::values::{Nulls, merge};
use crate::helm::version::HelmVersion;
use crate::map;
use crate::value::{Map, Value};

/// The chart with the subcharts that the `given` values leave enabled.
pub fn resolve(package: &Arc<Package>, given: &Map, helm: &'static HelmVersion) -> Result<ResolvedChart, NotAMapping> {
    let mut top = ResolvedChart::unpruned(package, helm);
    prune(&mut top, given, "", &mut Vec::new())?;
    Ok(top)
}

/// Applies the dependency lists of `chart` and of all below it. A condition is looked up behind `prefix`, the path of
/// the chart's values; tags are always at the top. `seen` holds the charts whose lists have been applied.
fn prune(
    chart: &mut ResolvedChart,
    given: &Map,
    prefix: &str,
    seen: &mut Vec<Arc<Package>>,
) -> Result<(), NotAMapping> {
    let package = Arc::clone(&chart.package);
    let Some(entries) = &package.metadata.dependencies else { return Ok(()) };
    let helm = chart.helm;
    chart.is_repeated = !helm.copies_aliased_charts && seen.iter().any(|earlier| Arc::ptr_eq(earlier, &package));
    let place = |subchart: &NamedSubchart| ResolvedChart {
        name: subchart.name.clone(),
        is_listed: subchart.is_listed,
        ..ResolvedChart::unpruned(&subchart.package, helm)
    };
    chart.subcharts = if chart.is_repeated {
        // Helm has overwritten each entry's name with its alias, so those entries match no chart any more.
        package.subcharts_without_aliases().iter().map(place).collect()
    } else {
        seen.push(Arc::clone(&package));
        package.named_subcharts.iter().map(place).collect()
    };

    let values = coalesce(chart, given, Nulls::Delete)?;
    for entry in entries {
        let is_on = is_enabled(entry, &values, prefix);
        chart.enabled.push(is_on);
        if !is_on {
            chart.subcharts.retain(|subchart| subchart.name != entry.local_name());
        }
    }
    for subchart in &mut chart.subcharts {
        let prefix = format!("{prefix}{}.", subchart.name);
        prune(subchart, &values, &prefix, seen)?;
    }
    Ok(())
}

/// Carries out `import-values`, from the deepest chart up. Only defaults are imported, and the parent's own win.
pub fn import_values(chart: &mut ResolvedChart) -> Result<(), NotAMapping> {
    chart.subcharts.iter_mut().try_for_each(import_values)?;
    if chart.enabled_dependencies().next().is_some() {
        let own = coalesce(chart, &Map::default(), Nulls::Keep)?;
        let mut defaults = own.clone();
        // Helm rewrites an entry's imports as it carries them out, into a form that it cannot read a second time.
        for entry in chart.enabled_dependencies().filter(|_| !chart.is_repeated) {
            for values in entry.imports.iter().filter_map(|import| imported(&own, entry, import)) {
                defaults = merge(&defaults, &values, Nulls::Keep);
            }
        }
        chart.defaults = defaults;
    }
    // A deep copy, as in Helm, so that a template's `set` on one part of the values never shows in another.
    chart.defaults = chart.defaults.map_values(|value| value.map_scalars(&mut Value::clone));
    Ok(())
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
