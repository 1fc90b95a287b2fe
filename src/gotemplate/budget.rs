//! What one render may still spend.

use crate::limits::{Exceeded, Limit, Limits};

pub(super) struct Budget {
    pub(super) limits: Limits,
    steps_left: u64,
    bytes: usize,
}

impl Budget {
    pub(super) const fn new(limits: Limits) -> Self {
        Self { limits, steps_left: limits.get(Limit::Steps), bytes: 0 }
    }

    #[inline]
    pub(super) fn charge_steps(&mut self, steps: usize) -> Result<(), Exceeded> {
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or(self.limits.exceeded(Limit::Steps))?;
        Ok(())
    }

    pub(super) fn reserve(&mut self, bytes: usize) -> Result<(), Exceeded> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.limits.check(Limit::Bytes, self.bytes)
    }
}
