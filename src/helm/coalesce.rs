//! How Helm lays values over defaults, and hands them down to subcharts.

use super::dependencies::Member;
use crate::value::{FieldPath, Map, Str, Value};

const GLOBAL: &str = "global";

/// What a null does to the default under it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nulls {
    Delete,
    /// It stays, to delete a default that is laid under it later.
    Keep,
}

/// The values at this path should be a subchart's, but are no mapping.
#[derive(Clone, Debug)]
pub(super) struct NotAMapping {
    pub path: FieldPath,
    pub found: Value,
}

/// `upper`, with what only `lower` has added at every depth. Lists and scalars are taken whole.
pub(super) fn merge(upper: &Map, lower: &Map, nulls: Nulls) -> Map {
    merge_by_key(upper, lower, nulls, |_| nulls)
}

fn merge_by_key(upper: &Map, lower: &Map, nulls: Nulls, nulls_inside: impl Fn(&Str) -> Nulls) -> Map {
    let only_lower = lower.entries().iter().filter(|(key, _)| upper.get(key).is_none()).cloned();
    let from_upper = upper.entries().iter().filter_map(|(key, value)| match (value, lower.get(key)) {
        (Value::Nil, Some(_)) if nulls == Nulls::Delete => None,
        (Value::Map(upper), Some(Value::Map(lower))) => {
            Some((key.clone(), merge(upper, lower, nulls_inside(key)).into()))
        }
        _ => Some((key.clone(), value.clone())),
    });
    only_lower.chain(from_upper).collect()
}

/// The values of a chart: `given` over its defaults, with a section for each subchart made in the same way.
pub(super) fn coalesce(chart: &Member, given: &Map, nulls: Nulls) -> Result<Map, NotAMapping> {
    let is_subchart = |key: &Str| chart.subcharts.iter().any(|subchart| *key == *subchart.name);
    let nulls_inside = |key: &Str| if is_subchart(key) { Nulls::Keep } else { nulls };
    let mut values = merge_by_key(given, &chart.defaults, nulls, nulls_inside);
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
    Ok(values)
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

/// Helm copies only two levels of the globals, so what a subchart adds to a mapping below them reaches its parent.
fn with_deep_globals(parent: &Map, section: &Map) -> Map {
    let (Some(Value::Map(globals)), Some(theirs)) = (parent.get(GLOBAL), section.get(GLOBAL)) else {
        return parent.clone();
    };
    let updated = globals.entries().iter().filter_map(|(group_key, group)| {
        let (group, their_group) = (group.as_map()?, theirs.get(group_key)?);
        let shared = group.entries().iter().filter_map(|(key, value)| {
            value.as_map().and(their_group.get(key)?.as_map()).map(|map| (key.clone(), map.clone().into()))
        });
        Some((group_key.clone(), group.with_all(shared).into()))
    });
    parent.with(GLOBAL, globals.with_all(updated))
}

/// A deep copy. Helm's values pass through JSON, so a template's `set` on one part never shows in another.
pub(super) fn unshared(values: &Map) -> Map {
    values.map_values(|value| value.map_scalars(&mut Value::clone))
}
