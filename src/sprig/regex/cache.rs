//! Compiles each pattern once, and finds it again without a lock.
//!
//! Each thread has a clone of its own, which shares the compiled program but not the scratch space of a search.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashMap;

use super::Regex;
use super::error::{Error, ErrorCode};
use crate::memo::Memo;
use crate::value::Str;

/// How many patterns all threads share, and the size of each at most. Real templates stay far below both.
const SHARED_PATTERNS: usize = 1024;
const ORDINARY_BYTES: usize = 1 << 20;
/// A thread empties its cache when its patterns may have grown to this size.
const THREAD_BYTES: usize = 256 << 20;
/// The limit for a pattern that is too large to share.
const LARGE_BYTES: usize = 64 << 20;
/// Parsing takes hundreds of times the size of the pattern, before any other limit applies.
const MAX_PATTERN_LENGTH: usize = 256 << 10;

/// What compiling a pattern that cannot be shared costs, in steps.
const ORDINARY_STEPS: usize = 10_000;
const LARGE_STEPS: usize = 2_000_000;

#[derive(Default)]
struct ThreadCache {
    patterns: FxHashMap<Box<[u8]>, Result<Rc<Regex>, Error>>,
    /// The sum of the size limits under which they were compiled.
    max_bytes: usize,
}

thread_local! {
    static THREAD_CACHE: RefCell<ThreadCache> = RefCell::default();
}

/// Go's `regexp.Compile`.
pub fn compile(pattern: impl AsRef<[u8]>) -> Result<Rc<Regex>, Error> {
    compile_with_cost(pattern.as_ref()).0
}

/// Also gives the steps to charge, which stop a template that compiles new patterns without end. Shared ones are free.
pub(super) fn compile_with_cost(pattern: &[u8]) -> (Result<Rc<Regex>, Error>, usize) {
    if pattern.len() > MAX_PATTERN_LENGTH {
        return (Err(Error::new(ErrorCode::TooLarge, &String::from_utf8_lossy(pattern))), 0);
    }
    THREAD_CACHE.with_borrow_mut(|cache| {
        if let Some(known) = cache.patterns.get(pattern) {
            return (known.clone(), 0);
        }
        let (compiled, steps, max_bytes) = match compile_ordinary(pattern) {
            (Err(error), _) if error.is_too_large() => (Regex::new(pattern, LARGE_BYTES), LARGE_STEPS, LARGE_BYTES),
            (compiled, steps) => (compiled, steps, ORDINARY_BYTES),
        };
        if cache.max_bytes >= THREAD_BYTES {
            *cache = ThreadCache::default();
        }
        let compiled = compiled.map(Rc::new);
        cache.max_bytes += max_bytes;
        cache.patterns.insert(pattern.into(), compiled.clone());
        (compiled, steps)
    })
}

fn compile_ordinary(pattern: &[u8]) -> (Result<Regex, Error>, usize) {
    static SHARED: LazyLock<Memo<Str, Result<Regex, Error>>> = LazyLock::new(Memo::default);
    static COMPILED: AtomicUsize = AtomicUsize::new(0);
    let key = Str::new(pattern);
    if let Some(known) = SHARED.get(&key) {
        return (known, 0);
    }
    let compiled = Regex::new(pattern, ORDINARY_BYTES);
    if COMPILED.load(Ordering::Relaxed) >= SHARED_PATTERNS {
        return (compiled, ORDINARY_STEPS);
    }
    let count_and_share = || {
        COMPILED.fetch_add(1, Ordering::Relaxed);
        compiled
    };
    (SHARED.get_or_insert_with(&key, count_and_share), 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_pattern_is_refused_unread() {
        assert!(compile("(".repeat(MAX_PATTERN_LENGTH + 1)).unwrap_err().is_too_large());
    }

    #[test]
    fn a_large_pattern_is_paid_for_once() {
        let (first, first_cost) = compile_with_cost(br"^\pL{30}$");
        let (second, second_cost) = compile_with_cost(br"^\pL{30}$");
        assert!(Rc::ptr_eq(&first.unwrap(), second.as_ref().unwrap()));
        assert!(second.unwrap().is_match(&"é".repeat(30)));
        assert_eq!((first_cost, second_cost), (LARGE_STEPS, 0));
    }
}
