//! When two values are the same to a suite.

use crate::json;
use crate::value::Value;

/// As JSON would have them: `1` is not `"1"`, but Go's several kinds of integer, list and map are one each.
pub(super) fn is_same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::List(left), Value::List(right)) => {
            left.len() == right.len() && left.iter().zip(right.iter()).all(|(left, right)| is_same(left, right))
        }
        (Value::Map(left), Value::Map(right)) => {
            let mut pairs = left.entries().iter().zip(right.entries());
            left.len() == right.len() && pairs.all(|(left, right)| left.0 == right.0 && is_same(&left.1, &right.1))
        }
        _ => left == right || left.as_i64().is_some_and(|number| right.as_i64() == Some(number)),
    }
}

/// A copy with every list in it in one fixed order.
pub(super) fn sorted(value: &Value) -> Value {
    match value {
        Value::List(list) => {
            let mut items: Vec<_> = list.iter().map(sorted).collect();
            items.sort_by_cached_key(json::to_string);
            items.into()
        }
        Value::Map(map) => map.map_values(sorted).into(),
        scalar => scalar.clone(),
    }
}
