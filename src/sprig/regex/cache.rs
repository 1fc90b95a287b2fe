//! Compiles each pattern once, and finds it again without a lock.
//!
//! Each thread has a clone of its own, which shares the compiled program but not the scratch space of a search.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::{Error, Problem, Regex};

/// How many patterns all threads share, and the size of each at most. Real templates stay far below both.
const SHARED_PATTERNS: usize = 1024;
const ORDINARY_BYTES: usize = 1 << 20;
/// A thread starts afresh when its patterns may have grown to this size.
const THREAD_BYTES: usize = 256 << 20;
const LARGEST_BYTES: usize = 64 << 20;
/// Parsing takes hundreds of times the size of the pattern, before any other limit applies.
const LONGEST_PATTERN: usize = 256 << 10;

/// What compiling a pattern that cannot be shared costs, in steps.
const ORDINARY_STEPS: usize = 10_000;
const LARGE_STEPS: usize = 2_000_000;

type Patterns<T> = FxHashMap<Box<[u8]>, Result<T, Error>>;

#[derive(Default)]
struct ThreadCache {
    patterns: Patterns<Rc<Regex>>,
    most_bytes: usize,
}

thread_local! {
    static THREAD_CACHE: RefCell<ThreadCache> = RefCell::default();
}

fn shared() -> MutexGuard<'static, Patterns<Regex>> {
    static SHARED: LazyLock<Mutex<Patterns<Regex>>> = LazyLock::new(Mutex::default);
    SHARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Go's `regexp.Compile`.
pub fn compile(pattern: impl AsRef<[u8]>) -> Result<Rc<Regex>, Error> {
    compile_with_cost(pattern.as_ref()).0
}

/// Also gives the steps to charge, which stop a template that makes up patterns without end. Shared ones are free.
pub(super) fn compile_with_cost(pattern: &[u8]) -> (Result<Rc<Regex>, Error>, usize) {
    if pattern.len() > LONGEST_PATTERN {
        return (Err(Error::new(Problem::TooLarge, &String::from_utf8_lossy(pattern))), 0);
    }
    THREAD_CACHE.with_borrow_mut(|cache| {
        if let Some(known) = cache.patterns.get(pattern) {
            return (known.clone(), 0);
        }
        let (compiled, steps, most_bytes) = match compile_ordinary(pattern) {
            (Err(error), _) if error.is_too_large() => (Regex::new(pattern, LARGEST_BYTES), LARGE_STEPS, LARGEST_BYTES),
            (compiled, steps) => (compiled, steps, ORDINARY_BYTES),
        };
        if cache.most_bytes >= THREAD_BYTES {
            *cache = ThreadCache::default();
        }
        let compiled = compiled.map(Rc::new);
        cache.most_bytes += most_bytes;
        cache.patterns.insert(pattern.into(), compiled.clone());
        (compiled, steps)
    })
}

fn compile_ordinary(pattern: &[u8]) -> (Result<Regex, Error>, usize) {
    if let Some(known) = shared().get(pattern) {
        return (known.clone(), 0);
    }
    let compiled = Regex::new(pattern, ORDINARY_BYTES);
    let mut shared = shared();
    if shared.len() >= SHARED_PATTERNS {
        return (compiled, ORDINARY_STEPS);
    }
    shared.insert(pattern.into(), compiled.clone());
    (compiled, 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_pattern_is_refused_unread() {
        assert!(compile("(".repeat(LONGEST_PATTERN + 1)).unwrap_err().is_too_large());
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
