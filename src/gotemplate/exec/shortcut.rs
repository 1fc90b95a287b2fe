//! Answers a [`Shortcut`]. `None`, from any function here, leaves the pipeline to the ordinary evaluation.
//!
//! A shortcut costs the very steps that its pipeline would, so that a traced replay, which takes none, runs as far.

use std::borrow::Cow;

use super::Executor;
use super::call::steps_of_call;
use super::stack::{NIL, truth};
use crate::gotemplate::Operand;
use crate::gotemplate::ast::{DEEPEST_SHORTCUT, Pipeline, Shortcut};
use crate::gotemplate::budget::steps_of_pass_over;
use crate::gotemplate::reflect::is_true;
use crate::gotemplate::trace::Tracer;
use crate::value::{Element, Map, Value};

/// A reference, and how long it holds.
#[derive(Clone, Copy)]
enum Found<'a, 'now> {
    /// In the data or the template.
    Lasting(&'a Value),
    /// In a variable or the overlay.
    Passing(&'now Value),
    /// A [`Shortcut::Empty`].
    Empty(&'a Value),
}

impl<'a: 'now, 'now> Found<'a, 'now> {
    #[inline]
    const fn in_operand(operand: &'now Operand<'a>) -> Self {
        match &operand.value {
            Cow::Borrowed(value) => Self::Lasting(value),
            Cow::Owned(value) => Self::Passing(value),
        }
    }

    #[inline]
    const fn value(self) -> &'now Value {
        match self {
            Self::Lasting(value) | Self::Empty(value) => value,
            Self::Passing(value) => value,
        }
    }
}

impl<'a, T: Tracer> Executor<'a, T> {
    /// The value of a tag's pipeline, which is not yet bound to its variables.
    #[inline]
    pub(super) fn value_by_shortcut(&mut self, pipeline: &'a Pipeline, dot: &Operand<'a>) -> Option<Operand<'a>> {
        self.take_shortcut(pipeline, dot, |_, found| match found {
            Found::Lasting(value) => Some(value.into()),
            Found::Passing(value) => Some(value.clone().into()),
            Found::Empty(_) => None,
        })
    }

    /// The truth of a tag's pipeline that has no variables.
    #[inline]
    pub(super) fn truth_by_shortcut(&mut self, pipeline: &'a Pipeline, dot: &Operand<'a>) -> Option<bool> {
        pipeline.variables.is_empty().then_some(())?;
        self.take_shortcut(pipeline, dot, |executor, found| Some(executor.holds(found)))
    }

    #[inline]
    fn take_shortcut<R>(
        &mut self,
        pipeline: &'a Pipeline,
        dot: &Operand<'a>,
        finish: impl for<'now> FnOnce(&'now Self, Found<'a, 'now>) -> Option<R>,
    ) -> Option<R> {
        let shortcut = pipeline.shortcut.as_deref().filter(|_| !T::IS_ENABLED)?;
        self.context.budget.can_descend(DEEPEST_SHORTCUT).then_some(())?;
        let mut steps = 0;
        let result = finish(self, self.find(shortcut, dot, &mut steps)?)?;
        self.context.budget.charge_steps(steps).ok().map(|()| result)
    }

    /// The leaves are told apart here, in their caller, which saves a call for each.
    #[inline(always)]
    fn find<'now>(
        &'now self,
        term: &'a Shortcut,
        dot: &'now Operand<'a>,
        steps: &mut usize,
    ) -> Option<Found<'a, 'now>> {
        match term {
            Shortcut::Constant(value) => Some(Found::Lasting(value)),
            Shortcut::Variable(binding) => self.variables.get(binding).map(Found::in_operand),
            _ => self.work_out(term, dot, steps),
        }
    }

    fn work_out<'now>(
        &'now self,
        term: &'a Shortcut,
        dot: &'now Operand<'a>,
        steps: &mut usize,
    ) -> Option<Found<'a, 'now>> {
        Some(match term {
            Shortcut::Constant(value) => Found::Lasting(value),
            Shortcut::Variable(binding) => Found::in_operand(self.variables.get(binding)?),
            Shortcut::Dot => Found::in_operand(dot),
            Shortcut::Empty(value) => {
                *steps += steps_of_function([]);
                Found::Empty(value)
            }
            Shortcut::Fields(receiver, fields) => {
                fields.iter().try_fold(self.find(receiver, dot, steps)?, |holder, field| {
                    self.find_method(holder.value(), field).is_none().then_some(())?;
                    self.entry_of(holder, &field.name)
                })?
            }
            Shortcut::Index(operands) => {
                let (holder, key) = (self.find(&operands[0], dot, steps)?, self.find(&operands[1], dot, steps)?);
                *steps += steps_of_call(2);
                loose_map(holder.value())?;
                self.entry_of(holder, key.value().as_string()?).unwrap_or(Found::Lasting(&NIL))
            }
            Shortcut::HasKey(operands) => {
                let (holder, key) = (self.find(&operands[0], dot, steps)?, self.find(&operands[1], dot, steps)?);
                *steps += steps_of_function([key.value()]);
                let entry = self.context.overlay.get(loose_map(holder.value())?, key.value().as_string()?);
                Found::Lasting(truth(entry.is_some()))
            }
            Shortcut::Fallback(operands) => {
                let (fallback, given) = (self.find(&operands[0], dot, steps)?, self.find(&operands[1], dot, steps)?);
                *steps += steps_of_function([fallback.value(), given.value()]);
                if self.holds(given) { given } else { fallback }
            }
            Shortcut::Not(operand) => {
                let found = self.find(operand, dot, steps)?;
                *steps += steps_of_function([found.value()]);
                Found::Lasting(truth(!self.holds(found)))
            }
            Shortcut::Compare { operands, wants_equal } => {
                let (left, right) = (self.find(&operands[0], dot, steps)?, self.find(&operands[1], dot, steps)?);
                *steps += steps_of_function([left.value(), right.value()]);
                Found::Lasting(truth(left.value().as_string()?.eq(right.value().as_string()?) == *wants_equal))
            }
            Shortcut::ShortCircuit { operands, stops_at } => {
                *steps += steps_of_call(operands.len());
                let (last, earlier) = operands.split_last()?;
                for operand in earlier {
                    let found = self.find(operand, dot, steps)?;
                    if self.holds(found) == *stops_at {
                        return Some(found);
                    }
                }
                self.find(last, dot, steps)?
            }
        })
    }

    #[inline(always)]
    fn entry_of<'now>(&'now self, holder: Found<'a, 'now>, key: &[u8]) -> Option<Found<'a, 'now>> {
        let overlay = &self.context.overlay;
        match holder {
            Found::Lasting(Value::Map(map)) if !overlay.has_written(map) => map.get(key).map(Found::Lasting),
            _ => overlay.get(holder.value().as_map()?, key).map(Found::Passing),
        }
    }

    #[inline]
    fn holds(&self, found: Found) -> bool {
        is_true(found.value(), &self.context.overlay)
    }
}

/// A map whose entries may be of any type.
#[inline]
fn loose_map(value: &Value) -> Option<&Map> {
    value.as_map().filter(|map| matches!(map.collection_type().element, Element::Interface))
}

/// What a call costs when the function itself charges nothing.
#[inline]
fn steps_of_function<const N: usize>(arguments: [&Value; N]) -> usize {
    let text_length = arguments.iter().filter_map(|argument| argument.as_string()).map(|text| text.len()).sum();
    steps_of_call(N) + steps_of_pass_over(text_length)
}
