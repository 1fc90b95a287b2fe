//! The `range` action.

use super::{ExecError, ExecErrorKind, Executor, Flow, Result};
use crate::gotemplate::ast::{Branch, Pipeline};
use crate::gotemplate::reflect::basic;
use crate::gotemplate::trace::Tracer;
use crate::gotemplate::{GoType, Operand, fmt};
use crate::source::Span;
use crate::value::Value;

impl<'a, T: Tracer> Executor<'a, T> {
    pub(super) fn walk_range(&mut self, tag: &Span, branch: &'a Branch, dot: &Operand<'a>) -> Result<Flow> {
        let scope = self.variables.mark();
        let subject = self.value_of(&branch.pipeline, dot)?;
        let subject = self.with_current_entries(subject, tag)?;
        let count = self.count_iterations(&subject, &branch.pipeline)?;
        self.record(|recorder| recorder.branch(tag, count > 0));
        let flow = match count {
            0 => self.walk_body(&branch.otherwise, dot, tag)?,
            _ => self.iterate(tag, branch, &subject, count).map(|()| Flow::Finished)?,
        };
        self.variables.unwind(scope);
        // In the `else` arm, Go lets `continue` through to an outer range, but not `break`.
        Ok(if flow == Flow::Break { Flow::Finished } else { flow })
    }

    /// A loop sees the entries that a map has when it starts, and the items behind a named list.
    fn with_current_entries(&mut self, subject: Operand<'a>, tag: &Span) -> Result<Operand<'a>> {
        if let Value::Native(native) = &*subject
            && let Some(collection) = native.underlying().filter(|underlying| underlying.depth() > 0)
        {
            return Ok(collection.into());
        }
        match subject.as_map().filter(|map| self.context.overlay.has_written(map)) {
            Some(map) => {
                self.charge_steps(self.context.len(map), tag)?;
                Ok(Value::Map(self.context.current(map)).into())
            }
            None => Ok(subject),
        }
    }

    fn count_iterations(&self, subject: &Value, pipeline: &Pipeline) -> Result<usize> {
        let integer = match *basic(subject) {
            Value::Nil => return Ok(0),
            Value::List(ref list) => return Ok(list.len()),
            Value::Map(ref map) => return Ok(map.len()),
            Value::Uint64(count) => Some(count),
            ref other => other.as_i64().map(|count| count.try_into().unwrap_or(0)),
        };
        match integer {
            Some(count) if pipeline.variables.len() < 2 => Ok(count.try_into().unwrap_or(usize::MAX)),
            _ => Err(self.cannot_iterate(subject, pipeline, integer.is_some())),
        }
    }

    #[cold]
    fn cannot_iterate(&self, subject: &Value, pipeline: &Pipeline, is_integer: bool) -> ExecError {
        let shown = fmt::to_string(subject);
        let message = if is_integer {
            format!("can't use {shown} to iterate over more than one variable")
        } else {
            format!("range can't iterate over {shown}")
        };
        let kind = ExecErrorKind::WrongType { message, expected: GoType::List, found: Some(subject.clone()) };
        self.error(&pipeline.span, kind)
    }

    fn iterate(&mut self, tag: &Span, branch: &'a Branch, subject: &Operand<'a>, count: usize) -> Result<()> {
        let pipeline = &branch.pipeline;
        let scope = self.variables.mark();
        for index in 0..count {
            self.charge_steps(1, tag)?;
            let element = element_at(subject, index);
            self.watch(|watch, _, _| watch.loop_items.push(Value::clone(&element)));
            if let [key_variable, _] = pipeline.variables.as_slice() {
                let key = subject.entries().get(index).map_or(Value::Int(index as i64), |(key, _)| key.into());
                self.observe(&key_variable.span, Some(&key));
                self.bind(pipeline, key_variable, key.into())?;
            }
            if let Some(variable) = pipeline.variables.last() {
                self.observe(&variable.span, Some(&element));
                self.bind(pipeline, variable, element.clone())?;
            }
            let flow = self.walk_body(&branch.body, &element, tag)?;
            self.watch(|watch, _, _| drop(watch.loop_items.pop()));
            if flow == Flow::Break {
                break;
            }
            self.variables.unwind(scope);
        }
        Ok(())
    }
}

/// Counting up to an integer gives integers of its type.
#[inline(always)]
fn element_at<'a>(subject: &Operand<'a>, index: usize) -> Operand<'a> {
    let (element, collection_type) = match &**subject {
        Value::List(list) => (subject.part(|list| list.items().get(index)), list.collection_type()),
        Value::Map(map) => (subject.part(|map| Some(&map.entries().get(index)?.1)), map.collection_type()),
        Value::Int(_) => return Value::Int(index as i64).into(),
        Value::Uint8(_) => return Value::Uint8(index as u8).into(),
        Value::Uint64(_) => return Value::Uint64(index as u64).into(),
        _ => return Value::Int64(index as i64).into(),
    };
    Operand::element(element.unwrap_or_default(), collection_type.element)
}
