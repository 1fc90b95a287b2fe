//! Results that are computed once and shared between threads.

use std::hash::Hash;
use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

/// A map that fills itself on demand. Values are cloned on the way out, so a large one belongs in an `Arc`.
pub struct Memo<K, V>(RwLock<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Memo<K, V> {
    pub fn get(&self, key: &K) -> Option<V> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(key).cloned()
    }

    /// The value for `key`. Threads that race may each compute it, and all get the one that was stored first.
    ///
    /// No thread waits for another's `compute`: while that waits on the thread pool, rayon may give its thread a job
    /// that asks for the same key, which would then wait for itself.
    pub fn get_or_insert_with(&self, key: &K, compute: impl FnOnce() -> V) -> V {
        if let Some(known) = self.get(key) {
            return known;
        }
        let computed = compute();
        self.0.write().unwrap_or_else(PoisonError::into_inner).entry(key.clone()).or_insert(computed).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::Memo;

    #[test]
    fn a_stored_value_is_not_computed_again() {
        let memo = Memo::default();
        assert_eq!(memo.get_or_insert_with(&"a", || 1), 1);
        assert_eq!(memo.get_or_insert_with(&"a", || unreachable!()), 1);
        assert_eq!(memo.get_or_insert_with(&"b", || 2), 2);
    }

    #[test]
    fn a_computation_may_ask_for_its_own_key_and_the_first_stored_wins() {
        let memo = Memo::default();
        assert_eq!(memo.get_or_insert_with(&"a", || memo.get_or_insert_with(&"a", || 1) + 1), 1);
    }
}
