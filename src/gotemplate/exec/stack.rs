//! The operands of the expressions that are being evaluated.
//!
//! Evaluating an expression pushes its value here, and does not return it. An operand is thereby written once, in the
//! place where a function reads it; moving it up through nested `Result`s would cost more than all the rest.

use std::borrow::Cow;

use crate::gotemplate::Operand;
use crate::value::Value;

/// A boolean that can be borrowed for any lifetime.
#[inline]
pub(super) fn truth(is_true: bool) -> &'static Value {
    static TRUTHS: [Value; 2] = [Value::Bool(false), Value::Bool(true)];
    &TRUTHS[usize::from(is_true)]
}

#[derive(Default)]
pub(super) struct Stack<'a>(Vec<Operand<'a>>);

impl<'a> Stack<'a> {
    #[inline]
    pub(super) fn push(&mut self, operand: Operand<'a>) {
        self.0.push(operand);
    }

    /// Makes room first, so that the operand is built in its place and not copied there.
    #[inline]
    fn push_with(&mut self, make: impl FnOnce() -> Operand<'a>) {
        self.0.extend(std::iter::once_with(make));
    }

    #[inline]
    pub(super) fn push_borrowed(&mut self, value: &'a Value, is_boxed: bool) {
        self.push_with(|| Operand { value: Cow::Borrowed(value), is_boxed });
    }

    #[inline]
    pub(super) fn push_copy(&mut self, operand: &Operand<'a>) {
        match operand.value {
            Cow::Borrowed(value) => self.push_borrowed(value, operand.is_boxed),
            Cow::Owned(_) => self.push_with(|| operand.clone()),
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Operand<'a> {
        self.0.pop().unwrap_or_default()
    }

    /// Drops the operands from `first` on.
    #[inline]
    pub(super) fn unwind(&mut self, first: usize) {
        while self.0.len() > first {
            match self.0.last() {
                // Nothing needs dropping, and so nothing needs reading.
                Some(Operand { value: Cow::Borrowed(_), .. }) => std::mem::forget(self.0.pop()),
                _ => self.0.truncate(self.0.len() - 1),
            }
        }
    }

    /// Puts a function's result in place of its arguments, which start at `first`. A map that it only passed on, as
    /// `default` does, stays borrowed, and so does all that is then read from it.
    #[inline]
    pub(super) fn replace(&mut self, first: usize, result: Value) {
        let borrowed = match &result {
            Value::Bool(is_true) => Some(truth(*is_true)),
            Value::Map(map) => self[first..].iter().find_map(|argument| match argument.value {
                Cow::Borrowed(value @ Value::Map(given)) if given.identity() == map.identity() => Some(value),
                _ => None,
            }),
            _ => None,
        };
        self.unwind(first);
        match borrowed {
            Some(value) => self.push_borrowed(value, false),
            None => self.push_with(|| result.into()),
        }
    }
}

impl<'a> std::ops::Deref for Stack<'a> {
    type Target = [Operand<'a>];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl std::ops::DerefMut for Stack<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
