//! Items that a set or a keyed list holds twice.

use rustc_hash::FxHashSet;

use crate::cluster::schema::{ListType, Schema};
use crate::json;
use crate::value::Value;

/// The indexes of the items whose identity an earlier item has too.
///
/// A short list is compared pair by pair with `is_same`, which allocates nothing. A long one is hashed.
pub(super) fn repeats(
    items: &[Value],
    is_same: impl Fn(&Value, &Value) -> bool,
    identity: impl Fn(&Value) -> Value,
) -> Vec<usize> {
    const MAX_SCANNED: usize = 32;
    let mut seen = FxHashSet::default();
    let is_repeat = |(index, item): &(usize, &Value)| {
        let may_be_repeat = items.len() <= MAX_SCANNED || !seen.insert(json::to_string(&identity(item)));
        may_be_repeat && items.iter().take(*index).any(|earlier| is_same(earlier, item))
    };
    items.iter().enumerate().filter(is_repeat).map(|(index, _)| index).collect()
}

/// The indexes of the items that `list` takes for an earlier one.
pub(super) fn repeated_items(list: &Schema, items: &[Value]) -> Vec<usize> {
    if list.list_type == ListType::Atomic {
        return Vec::new();
    }
    repeats(items, |one, other| list.is_same_item(one, other), |item| list.identity_of(item))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_and_long_lists_agree() {
        for length in [3, 100_usize] {
            let items: Vec<Value> = (0..length as i64).chain([1, 0]).map(Value::from).collect();
            assert_eq!(repeats(&items, Value::eq, Value::clone), [length, length + 1]);
        }
    }
}
