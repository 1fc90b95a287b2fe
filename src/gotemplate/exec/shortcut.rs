//! Answers a [`Shortcut`]. `None`, from any function here, leaves the pipeline to the ordinary evaluation.
//!
//! A shortcut costs the very steps that its pipeline would, so that a traced replay, which takes none, runs as far.

use std::borrow::Cow;

use super::Executor;
use super::call::steps_of_call;
use super::stack::truth;
use crate::gotemplate::Operand;
use crate::gotemplate::ast::{DEEPEST_SHORTCUT, Field, Pipeline, Shortcut};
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
        let mut search = Search { executor: self, dot, steps: 0 };
        let result = finish(self, search.find(shortcut)?)?;
        let steps = search.steps;
        self.context.budget.charge_steps(steps).ok().map(|()| result)
    }

    #[inline]
    fn holds(&self, found: Found) -> bool {
        is_true(found.value(), &self.context.overlay)
    }
}

/// One go at a shortcut.
struct Search<'a, 'now, T> {
    executor: &'now Executor<'a, T>,
    dot: &'now Operand<'a>,
    /// What the ordinary evaluation would have cost so far.
    steps: usize,
}

// Each term has a function of its own, and `find` is inlined into them: one that did all would spend most of its time
// saving registers.
impl<'a, 'now, T: Tracer> Search<'a, 'now, T> {
    #[inline(always)]
    fn find(&mut self, term: &'a Shortcut) -> Option<Found<'a, 'now>> {
        match term {
            Shortcut::Constant(value) => Some(Found::Lasting(value)),
            Shortcut::Variable(binding) => self.executor.variables.get(binding).map(Found::in_operand),
            Shortcut::Dot => Some(Found::in_operand(self.dot)),
            Shortcut::Empty(value) => {
                self.note_call([]);
                Some(Found::Empty(value))
            }
            Shortcut::Fields(receiver, fields) => self.fields(receiver, fields),
            Shortcut::Not(operand) => self.not(operand),
            Shortcut::Index(operands) => self.index(operands),
            Shortcut::HasKey(operands) => self.has_key(operands),
            Shortcut::Fallback(operands) => self.fallback(operands),
            Shortcut::Compare { operands, wants_equal } => self.compare(operands, *wants_equal),
            Shortcut::ShortCircuit { operands, stops_at } => self.short_circuit(operands, *stops_at),
        }
    }

    #[inline(never)]
    fn fields(&mut self, receiver: &'a Shortcut, fields: &[Field]) -> Option<Found<'a, 'now>> {
        fields.iter().try_fold(self.find(receiver)?, |holder, field| {
            self.executor.find_method(holder.value(), field).is_none().then_some(())?;
            self.entry(holder, &field.name)
        })
    }

    #[inline(never)]
    fn not(&mut self, operand: &'a Shortcut) -> Option<Found<'a, 'now>> {
        let found = self.find(operand)?;
        self.note_call([found]);
        Some(Found::Lasting(truth(!self.executor.holds(found))))
    }

    #[inline(never)]
    fn index(&mut self, [holder, key]: &'a [Shortcut; 2]) -> Option<Found<'a, 'now>> {
        let (holder, key) = (self.find(holder)?, self.find(key)?);
        self.steps += steps_of_call(2);
        loose_map(holder.value())?;
        Some(self.entry(holder, key.value().as_string()?).unwrap_or(Found::Lasting(&Value::Nil)))
    }

    #[inline(never)]
    fn has_key(&mut self, [holder, key]: &'a [Shortcut; 2]) -> Option<Found<'a, 'now>> {
        let (holder, key) = (self.find(holder)?, self.find(key)?);
        self.note_call([key]);
        let entry = self.executor.context.overlay.get(loose_map(holder.value())?, key.value().as_string()?);
        Some(Found::Lasting(truth(entry.is_some())))
    }

    #[inline(never)]
    fn fallback(&mut self, [fallback, given]: &'a [Shortcut; 2]) -> Option<Found<'a, 'now>> {
        let (fallback, given) = (self.find(fallback)?, self.find(given)?);
        self.note_call([fallback, given]);
        Some(if self.executor.holds(given) { given } else { fallback })
    }

    #[inline(never)]
    fn compare(&mut self, [left, right]: &'a [Shortcut; 2], wants_equal: bool) -> Option<Found<'a, 'now>> {
        let (left, right) = (self.find(left)?, self.find(right)?);
        self.note_call([left, right]);
        let is_equal = left.value().as_string()? == right.value().as_string()?;
        Some(Found::Lasting(truth(is_equal == wants_equal)))
    }

    #[inline(never)]
    fn short_circuit(&mut self, operands: &'a [Shortcut], stops_at: bool) -> Option<Found<'a, 'now>> {
        self.steps += steps_of_call(operands.len());
        let mut last = None;
        for operand in operands {
            if self.executor.holds(*last.insert(self.find(operand)?)) == stops_at {
                break;
            }
        }
        last
    }

    #[inline(always)]
    fn entry(&self, holder: Found<'a, 'now>, key: &[u8]) -> Option<Found<'a, 'now>> {
        let overlay = &self.executor.context.overlay;
        match holder {
            Found::Lasting(Value::Map(map)) if !overlay.has_written(map) => map.get(key).map(Found::Lasting),
            _ => overlay.get(holder.value().as_map()?, key).map(Found::Passing),
        }
    }

    /// Counts a call of a function that charges nothing itself.
    #[inline(always)]
    fn note_call<const N: usize>(&mut self, arguments: [Found; N]) {
        let text_length = arguments.iter().filter_map(|found| found.value().as_string()).map(|text| text.len()).sum();
        self.steps += steps_of_call(N) + steps_of_pass_over(text_length);
    }
}

/// A map whose entries may be of any type.
#[inline]
fn loose_map(value: &Value) -> Option<&Map> {
    value.as_map().filter(|map| matches!(map.collection_type().element, Element::Interface))
}
