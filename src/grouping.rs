//! Putting together what is alike, so that one cause is said once.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// The items with the same key together. Groups, and the items in each, are in order of appearance.
pub fn grouped<K: Eq + Hash, T>(keyed: impl IntoIterator<Item = (K, T)>) -> Vec<Vec<T>> {
    let (mut positions, mut groups) = (FxHashMap::default(), Vec::new());
    for (key, item) in keyed {
        let position = *positions.entry(key).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[position].push(item);
    }
    groups
}
