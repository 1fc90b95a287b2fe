//! What one render may still spend.
//!
//! Steps bound time, and are never given back. Bytes bound memory, so garbage is given back: a list that is built with
//! `append` is copied for each item, and must not be charged each time.

use crate::limits::{Exceeded, Limit, Limits};
use crate::value::{Str, Value};

/// How many bytes can be copied or scanned in about the time of one step.
const BYTES_PER_STEP: usize = 32;

/// The allocation's header and the entry in [`Budget::results`].
const BYTES_PER_RESULT: usize = 64;

/// Little enough that garbage is freed while it is still in the processor's cache.
const BYTES_BETWEEN_SWEEPS: usize = 32 << 10;

/// The cost of reading or copying this many bytes.
#[inline]
pub(super) const fn steps_of_scan(bytes: usize) -> usize {
    1 + bytes / BYTES_PER_STEP
}

pub(super) struct Budget {
    pub(super) limits: Limits,
    steps_left: u64,
    depth_left: u64,
    /// Output and writes to maps.
    kept: usize,
    /// What the running function has asked for.
    reserved: usize,
    /// What functions have made, oldest first, with its cost. A value that only this list holds is garbage.
    results: Vec<(Value, usize)>,
    results_cost: usize,
    next_sweep: usize,
}

impl Budget {
    pub(super) const fn new(limits: Limits) -> Self {
        Self {
            limits,
            steps_left: limits.get(Limit::Steps),
            depth_left: limits.get(Limit::Depth),
            kept: 0,
            reserved: 0,
            results: Vec::new(),
            results_cost: 0,
            next_sweep: BYTES_BETWEEN_SWEEPS,
        }
    }

    #[inline]
    pub(super) fn charge_steps(&mut self, steps: usize) -> Result<(), Exceeded> {
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or(self.limits.exceeded(Limit::Steps))?;
        Ok(())
    }

    #[inline]
    pub(super) fn charge_scan(&mut self, bytes: usize) -> Result<(), Exceeded> {
        self.charge_steps(steps_of_scan(bytes))
    }

    #[inline]
    pub(super) const fn can_descend(&self, levels: usize) -> bool {
        self.depth_left >= levels as u64
    }

    /// Goes one level deeper. If that succeeds, [`Self::ascend`] must follow.
    #[inline]
    pub(super) fn descend(&mut self) -> Result<(), Exceeded> {
        self.depth_left = self.depth_left.checked_sub(1).ok_or(self.limits.exceeded(Limit::Depth))?;
        Ok(())
    }

    #[inline]
    pub(super) const fn ascend(&mut self) {
        self.depth_left += 1;
    }

    /// Takes bytes until they are [released](Self::release). The next [`Self::check_bytes`] compares them with the limit.
    #[inline]
    pub(super) const fn keep(&mut self, bytes: usize) {
        self.kept = self.kept.saturating_add(bytes);
    }

    pub(super) const fn release(&mut self, bytes: usize) {
        self.kept = self.kept.saturating_sub(bytes);
    }

    /// Takes bytes until the running function returns.
    pub(super) fn reserve(&mut self, bytes: usize) -> Result<(), Exceeded> {
        self.reserved = self.reserved.saturating_add(bytes);
        self.check_bytes()
    }

    /// Ends a call: takes back what it reserved, and charges for its result if that is new.
    #[inline]
    pub(super) fn end_call(&mut self, result: &Value) -> Result<(), Exceeded> {
        let own_size = match result {
            Value::Str(text) => text.len(),
            Value::List(list) => size_of_val::<[Value]>(list),
            Value::Map(map) => size_of_val::<[(Str, Value)]>(map.entries()),
            _ => 0,
        };
        if own_size > 0 && result.is_unique() {
            self.track_result(result, own_size)?;
        }
        if self.reserved > 0 {
            let reserved = std::mem::take(&mut self.reserved);
            self.charge_scan(reserved)?;
        }
        self.check_bytes()
    }

    fn track_result(&mut self, result: &Value, own_size: usize) -> Result<(), Exceeded> {
        self.limits.check(Limit::Depth, result.depth())?;
        // The parts of a collection are known only by what was reserved for them.
        let size = if result.depth() > 0 { own_size.max(self.reserved) } else { own_size };
        self.reserved = self.reserved.max(size);
        if self.results_cost > self.next_sweep {
            self.sweep();
        }
        self.results.push((result.clone(), size + BYTES_PER_RESULT));
        self.results_cost += size + BYTES_PER_RESULT;
        Ok(())
    }

    #[inline]
    pub(super) fn check_bytes(&mut self) -> Result<(), Exceeded> {
        self.limits.check(Limit::Bytes, self.bytes_in_use()).or_else(|_| self.check_after_sweep())
    }

    #[cold]
    fn check_after_sweep(&mut self) -> Result<(), Exceeded> {
        self.charge_steps(self.results.len())?;
        self.sweep();
        self.limits.check(Limit::Bytes, self.bytes_in_use())
    }

    #[inline]
    const fn bytes_in_use(&self) -> usize {
        (self.kept + self.results_cost).saturating_add(self.reserved)
    }

    /// Frees the newest first, since those hold the older ones.
    fn sweep(&mut self) {
        for (value, cost) in self.results.iter_mut().rev().filter(|(value, _)| value.is_unique()) {
            *value = Value::Nil;
            self.results_cost -= *cost;
        }
        self.results.retain(|(value, _)| !value.is_nil());
        self.next_sweep = 2 * self.results_cost + BYTES_BETWEEN_SWEEPS;
    }
}
