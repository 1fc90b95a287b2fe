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

/// Past so many places, one mistake is reported once. The files are then generated, and nobody edits each.
const MAX_PLACES: usize = 10;

/// Merges the groups that show one `mistake`, where there are many. A group for which that is `None` stays as it is.
pub fn merge_repeated<T, K: Eq + Hash + Clone>(groups: Vec<Vec<T>>, mistake: impl Fn(&T) -> Option<K>) -> Vec<Vec<T>> {
    let mistakes: Vec<_> = groups.iter().map(|group| group.first().and_then(&mistake)).collect();
    let mut places = FxHashMap::<_, usize>::default();
    mistakes.iter().flatten().for_each(|mistake| *places.entry(mistake).or_default() += 1);
    let repeated = mistakes.iter().map(|mistake| mistake.as_ref().filter(|mistake| places[mistake] > MAX_PLACES));
    let keys = repeated.enumerate().map(|(position, mistake)| mistake.ok_or(position));
    grouped(keys.zip(groups)).into_iter().map(|groups| groups.into_iter().flatten().collect()).collect()
}
