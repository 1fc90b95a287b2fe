//! The variables of the definitions that are running.

use crate::gotemplate::Operand;
use crate::gotemplate::ast::Binding;

/// A stack of frames, in each of which a variable lies at its slot.
#[derive(Default)]
pub(super) struct Variables<'a> {
    /// `None` where a declaration has not run.
    slots: Vec<Option<Operand<'a>>>,
    /// Where the innermost frame starts.
    base: usize,
}

/// The start of a frame to go back to.
pub(super) struct Frame(usize);

/// The end of a scope to go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

impl<'a> Variables<'a> {
    /// Starts a frame that has only `$`, and returns the outer one.
    pub(super) fn enter_frame(&mut self, dot: Operand<'a>) -> Frame {
        let outer = Frame(std::mem::replace(&mut self.base, self.slots.len()));
        self.slots.push(Some(dot));
        outer
    }

    pub(super) fn leave_frame(&mut self, outer: Frame) {
        self.slots.truncate(self.base);
        self.base = outer.0;
    }

    #[inline]
    pub(super) const fn mark(&self) -> Mark {
        Mark(self.slots.len())
    }

    /// Forgets the variables that were declared since `mark`.
    #[inline]
    pub(super) fn unwind(&mut self, mark: Mark) {
        if mark.0 < self.slots.len() {
            self.slots.truncate(mark.0);
        }
    }

    #[inline(always)]
    pub(super) fn declare(&mut self, binding: &Binding, value: Operand<'a>) {
        let index = self.base + binding.slot;
        if let Some(slot) = self.slots.get_mut(index) {
            *slot = Some(value);
            return;
        }
        while self.slots.len() < index {
            self.slots.push(None);
        }
        self.slots.push(Some(value));
    }

    #[inline]
    pub(super) fn get(&self, mut binding: &Binding) -> Option<&Operand<'a>> {
        loop {
            match self.slots.get(self.base + binding.slot) {
                Some(Some(value)) => return Some(value),
                _ => binding = binding.shadowed.as_ref()?,
            }
        }
    }

    /// `None` if no such variable has been declared.
    pub(super) fn assign(&mut self, mut binding: &Binding, value: Operand<'a>) -> Option<()> {
        loop {
            match self.slots.get_mut(self.base + binding.slot) {
                Some(slot @ Some(_)) => return slot.replace(value).map(drop),
                _ => binding = binding.shadowed.as_ref()?,
            }
        }
    }
}
