//! How Helm lays values over defaults, and hands them down to subcharts.

use super::resolved::ResolvedChart;
use crate::helm::values::{Nulls, merge, merge_by_key, without_nulls};
use crate::value::{FieldPath, Map, Str, Value};

const GLOBAL: &str = "global";

/// The values at this path should be a subchart's, but are no mapping.
#[derive(Clone, Debug)]
pub struct NotAMapping {
    pub path: FieldPath,
    pub found: Value,
}

/// The values of a chart: `given` over its defaults, with a section for each subchart made in the same way.
pub fn coalesce(chart: &ResolvedChart, given: &Map, nulls: Nulls) -> Result<Map, NotAMapping> {
    let mut values = over_defaults(chart, given, nulls);
    for subchart in &chart.subcharts {
        let at = FieldPath::default().child(subchart.name.as_str());
        let section = match values.get(&subchart.name) {
            None => Map::default(),
            Some(Value::Map(section)) => section.clone(),
            Some(other) => return Err(NotAMapping { path: at, found: other.clone() }),
        };
        let section = coalesce(subchart, &with_globals(&section, &values), nulls)
            .map_err(|inner| NotAMapping { path: at.join(&inner.path), ..inner })?;
        values = with_deep_globals(&values, &section).with(&subchart.name, section);
    }
    Ok(with_deep_globals_in_subcharts(chart, values))
}

fn over_defaults(chart: &ResolvedChart, given: &Map, nulls: Nulls) -> Map {
    let is_subchart = |key: &Str| chart.subcharts.iter().any(|subchart| *key == *subchart.name);
    // A null in a subchart's section waits for that subchart's defaults.
    let nulls_inside = |key: &Str| if is_subchart(key) { Nulls::Keep } else { nulls };
    if nulls == Nulls::Keep || !chart.helm.drops_null_defaults {
        return merge_by_key(given, &chart.defaults, nulls, nulls_inside);
    }
    // Helm leaves the nulls in under a given null, and in a subchart's section that is given.
    let with_nulls = chart.defaults.entries().iter().filter(|(key, _)| match given.get(key) {
        Some(Value::Nil) => true,
        Some(Value::Map(_)) => is_subchart(key),
        _ => false,
    });
    let defaults = without_nulls(&chart.defaults).with_all(with_nulls.cloned());
    merge_by_key(given, &defaults, nulls, nulls_inside)
}

/// A subchart's section, with its parent's globals over its own. Where only one side is a mapping, its own stays.
fn with_globals(section: &Map, parent: &Map) -> Map {
    let globals = |values: &Map| values.get(GLOBAL).map_or(Some(Map::default()), |found| found.as_map().cloned());
    let (Some(own), Some(inherited)) = (globals(section), globals(parent)) else { return section.clone() };
    let handed_down = inherited.entries().iter().filter_map(|(key, value)| match (value, own.get(key)) {
        (Value::Map(upper), Some(Value::Map(lower))) => Some((key.clone(), merge(upper, lower, Nulls::Keep).into())),
        (Value::Map(upper), None) => Some((key.clone(), upper.map_values(Value::clone).into())),
        (Value::Map(_), Some(_)) | (_, Some(Value::Map(_))) => None,
        _ => Some((key.clone(), value.clone())),
    });
    section.with(GLOBAL, own.with_all(handed_down))
}

/// `target`, where each mapping at `global.*.*` is replaced by the one that `source` has there.
///
/// Helm copies only two levels of the globals for a subchart, so all charts share the mappings below those. What one
/// subchart adds to such a mapping, its parent and its siblings have too.
fn with_deep_globals(target: &Map, source: &Map) -> Map {
    let (Some(Value::Map(globals)), Some(theirs)) = (target.get(GLOBAL), source.get(GLOBAL)) else {
        return target.clone();
    };
    let updated = globals.entries().iter().filter_map(|(group_key, group)| {
        let group = group.as_map()?;
        let their_group = theirs.get(group_key)?;
        let shared = group.entries().iter().filter_map(|(key, value)| {
            value.as_map().and(their_group.get(key)?.as_map()).map(|map| (key.clone(), map.clone().into()))
        });
        Some((group_key.clone(), group.with_all(shared).into()))
    });
    target.with(GLOBAL, globals.with_all(updated))
}

/// Gives the earlier subcharts what later ones have added to the shared mappings.
fn with_deep_globals_in_subcharts(chart: &ResolvedChart, values: Map) -> Map {
    if values.get(GLOBAL).is_none_or(|globals| globals.depth() < 3) {
        return values;
    }
    let sections = chart.subcharts.iter().filter_map(|subchart| {
        let section = with_deep_globals(values.get(&subchart.name)?.as_map()?, &values);
        Some((subchart.name.as_str().into(), with_deep_globals_in_subcharts(subchart, section).into()))
    });
    values.with_all(sections)
}
