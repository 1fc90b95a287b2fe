//! Laying one mapping of values over another.

use crate::value::{Map, Str, Value};

/// What a null does to the value under it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nulls {
    /// Both go.
    Delete,
    /// The null stays, so that it can delete a default in a later merge.
    Keep,
}

/// `upper`, with what only `lower` has added at every depth. Lists and scalars are taken whole.
pub fn merge(upper: &Map, lower: &Map, nulls: Nulls) -> Map {
    merge_by_key(upper, lower, nulls, |_| nulls)
}

/// As [`merge`], where `nulls_inside` gives the rule for the mapping under each top-level key.
pub fn merge_by_key(upper: &Map, lower: &Map, nulls: Nulls, nulls_inside: impl Fn(&Str) -> Nulls) -> Map {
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

/// Without the null entries of the mapping and of the mappings in it. Lists are not looked into.
pub fn without_nulls(values: &Map) -> Map {
    if !has_null(values) {
        return values.clone();
    }
    let kept = values.entries().iter().filter_map(|(key, value)| match value {
        Value::Nil => None,
        Value::Map(inner) => Some((key, without_nulls(inner).into())),
        other => Some((key, other.clone())),
    });
    kept.collect()
}

fn has_null(values: &Map) -> bool {
    values.entries().iter().any(|(_, value)| value.is_nil() || value.as_map().is_some_and(has_null))
}
