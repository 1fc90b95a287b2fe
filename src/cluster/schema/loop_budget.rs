//! A bound on the loops of CEL expressions, which the `cel` crate does not have.
//!
//! A [`super::Program`] asks before each turn of a loop whether it may go on. The crate hands a function no state of
//! ours, so the count belongs to the thread, and an evaluation never leaves its thread.

use std::cell::Cell;

/// The name under which a context must offer [`take_turn`]. No expression can spell it.
pub const TAKE_TURN: &str = "@takeTurn";

thread_local! {
    /// `None` once a turn has been refused.
    static TURNS_LEFT: Cell<Option<u64>> = const { Cell::new(Some(u64::MAX)) };
}

/// Whether a loop may take one more turn.
pub fn take_turn() -> bool {
    TURNS_LEFT.set(TURNS_LEFT.get().and_then(|left| left.checked_sub(1)));
    TURNS_LEFT.get().is_some()
}

/// `None` if the loops in `evaluate` needed more turns than this, or than an enclosing call has left.
pub fn within_turns<T>(turns: u64, evaluate: impl FnOnce() -> T) -> Option<T> {
    let outer = TURNS_LEFT.get().unwrap_or(0);
    let allowed = turns.min(outer);
    TURNS_LEFT.set(Some(allowed));
    let result = evaluate();
    let left = TURNS_LEFT.get();
    TURNS_LEFT.set(Some(outer - (allowed - left.unwrap_or(0))));
    left.map(|_| result)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inner_budget_draws_on_the_outer_one() {
        let run = |turns: usize| within_turns(4, || (0..turns).all(|_| take_turn())).is_some();
        assert_eq!(within_turns(10, || [4, 5, 3, 0].map(run)), Some([true, false, false, true]));
        assert!(run(4));
    }
}
