//! Evaluates a [`Shortcut`]. `None`, from any function here, leaves the pipeline to the ordinary evaluation.
//!
//! A shortcut costs exactly the steps of its pipeline, so that a traced replay, which uses no shortcuts, ends alike.

use std::borrow::Cow;

use super::Executor;
use super::call::steps_of_call;
use super::stack::truth;
use crate::gotemplate::Operand;
use crate::gotemplate::ast::{Field, MAX_SHORTCUT_DEPTH, Pipeline, Shortcut};
use crate::gotemplate::budget::steps_of_scan;
use crate::gotemplate::reflect::is_true;
use crate::gotemplate::trace::Tracer;
use crate::value::{Element, Map, Value};

/// A reference to a value, by how long it stays valid.
#[derive(Clone, Copy)]
enum Reference<'a, 'now> {
    /// In the data or the template.
    Borrowed(&'a Value),
    /// In a variable or the overlay.
    Temporary(&'now Value),
    /// A [`Shortcut::Empty`].
    Empty(&'a Value),
}

impl<'a: 'now, 'now> Reference<'a, 'now> {
    #[inline]
    const fn in_operand(operand: &'now Operand<'a>) -> Self {
        match &operand.value {
            Cow::Borrowed(value) => Self::Borrowed(value),
            Cow::Owned(value) => Self::Temporary(value),
        }
    }

    #[inline]
    const fn value(self) -> &'now Value {
        match self {
            Self::Borrowed(value) | Self::Empty(value) => value,
            Self::Temporary(value) => value,
        }
    }
}

impl<'a, T: Tracer> Executor<'a, T> {
    /// The value of a tag's pipeline, which is not yet bound to its variables.
    #[inline]
    pub(super) fn value_by_shortcut(&mut self, pipeline: &'a Pipeline, dot: &Operand<'a>) -> Option<Operand<'a>> {
        self.take_shortcut(pipeline, dot, |_, found| match found {
            Reference::Borrowed(value) => Some(value.into()),
            Reference::Temporary(value) => Some(value.clone().into()),
            Reference::Empty(_) => None,
        })
    }

    /// The truth of a tag's pipeline that has no variables.
    #[inline]
    pub(super) fn truth_by_shortcut(&mut self, pipeline: &'a Pipeline, dot: &Operand<'a>) -> Option<bool> {
        if !pipeline.variables.is_empty() {
            return None;
        }
        self.take_shortcut(pipeline, dot, |executor, found| Some(executor.is_true(found)))
    }

    #[inline]
    fn take_shortcut<R>(
        &mut self,
        pipeline: &'a Pipeline,
        dot: &Operand<'a>,
        finish: impl for<'now> FnOnce(&'now Self, Reference<'a, 'now>) -> Option<R>,
    ) -> Option<R> {
        let shortcut = pipeline.shortcut.as_deref().filter(|_| !T::IS_ENABLED)?;
        if !self.context.budget.can_descend(MAX_SHORTCUT_DEPTH) {
            return None;
        }
        let mut evaluator = ShortcutEvaluator { executor: self, dot, steps: 0 };
        let result = finish(self, evaluator.eval(shortcut)?)?;
        let steps = evaluator.steps;
        self.context.budget.charge_steps(steps).ok().map(|()| result)
    }

    #[inline]
    fn is_true(&self, found: Reference) -> bool {
        is_true(found.value(), &self.context.overlay)
    }
}

/// The state of evaluating one shortcut.
struct ShortcutEvaluator<'a, 'now, T> {
    executor: &'now Executor<'a, T>,
    dot: &'now Operand<'a>,
    /// What the ordinary evaluation would have cost so far.
    steps: usize,
}

// Each term has a function of its own, and `eval` is inlined into them: one that did all would spend most of its time
// saving registers.
impl<'a, 'now, T: Tracer> ShortcutEvaluator<'a, 'now, T> {
    #[inline(always)]
    fn eval(&mut self, term: &'a Shortcut) -> Option<Reference<'a, 'now>> {
        match term {
            Shortcut::Constant(value) => Some(Reference::Borrowed(value)),
            Shortcut::Variable(binding) => self.executor.variables.get(binding).map(Reference::in_operand),
            Shortcut::Dot => Some(Reference::in_operand(self.dot)),
            Shortcut::Empty(value) => {
                self.count_call([]);
                Some(Reference::Empty(value))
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
    fn fields(&mut self, receiver: &'a Shortcut, fields: &[Field]) -> Option<Reference<'a, 'now>> {
        fields.iter().try_fold(self.eval(receiver)?, |holder, field| {
            if self.executor.find_method(holder.value(), field).is_some() {
                return None;
            }
            self.entry(holder, &field.name)
        })
    }

    #[inline(never)]
    fn not(&mut self, operand: &'a Shortcut) -> Option<Reference<'a, 'now>> {
        let found = self.eval(operand)?;
        self.count_call([found]);
        Some(Reference::Borrowed(truth(!self.executor.is_true(found))))
    }

    #[inline(never)]
    fn index(&mut self, [holder, key]: &'a [Shortcut; 2]) -> Option<Reference<'a, 'now>> {
        let holder = self.eval(holder)?;
        let key = self.eval(key)?;
        self.steps += steps_of_call(2);
        interface_map(holder.value())?;
        Some(self.entry(holder, key.value().as_string()?).unwrap_or(Reference::Borrowed(&Value::Nil)))
    }

    #[inline(never)]
    fn has_key(&mut self, [holder, key]: &'a [Shortcut; 2]) -> Option<Reference<'a, 'now>> {
        let holder = self.eval(holder)?;
        let key = self.eval(key)?;
        self.count_call([key]);
        let entry = self.executor.context.overlay.get(interface_map(holder.value())?, key.value().as_string()?);
        Some(Reference::Borrowed(truth(entry.is_some())))
    }

    #[inline(never)]
    fn fallback(&mut self, [fallback, given]: &'a [Shortcut; 2]) -> Option<Reference<'a, 'now>> {
        let fallback = self.eval(fallback)?;
        let given = self.eval(given)?;
        self.count_call([fallback, given]);
        Some(if self.executor.is_true(given) { given } else { fallback })
    }

    #[inline(never)]
    fn compare(&mut self, [left, right]: &'a [Shortcut; 2], wants_equal: bool) -> Option<Reference<'a, 'now>> {
        let left = self.eval(left)?;
        let right = self.eval(right)?;
        self.count_call([left, right]);
        let is_equal = left.value().as_string()? == right.value().as_string()?;
        Some(Reference::Borrowed(truth(is_equal == wants_equal)))
    }

    #[inline(never)]
    fn short_circuit(&mut self, operands: &'a [Shortcut], stops_at: bool) -> Option<Reference<'a, 'now>> {
        self.steps += steps_of_call(operands.len());
        let mut last = None;
        for operand in operands {
            if self.executor.is_true(*last.insert(self.eval(operand)?)) == stops_at {
                break;
            }
        }
        last
    }

    #[inline(always)]
    fn entry(&self, holder: Reference<'a, 'now>, key: &[u8]) -> Option<Reference<'a, 'now>> {
        let overlay = &self.executor.context.overlay;
        match holder {
            Reference::Borrowed(Value::Map(map)) if !overlay.has_written(map) => map.get(key).map(Reference::Borrowed),
            _ => overlay.get(holder.value().as_map()?, key).map(Reference::Temporary),
        }
    }

    /// Counts a call of a function that charges nothing itself.
    #[inline(always)]
    fn count_call<const N: usize>(&mut self, arguments: [Reference; N]) {
        let text_length = arguments.iter().filter_map(|found| found.value().as_string()).map(|text| text.len()).sum();
        self.steps += steps_of_call(N) + steps_of_scan(text_length);
    }
}

/// A map whose entries may be of any type.
#[inline]
fn interface_map(value: &Value) -> Option<&Map> {
    value.as_map().filter(|map| matches!(map.collection_type().element, Element::Interface))
}
