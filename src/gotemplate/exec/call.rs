//! Calls of functions and methods.

use std::borrow::Cow;

use super::{ExecError, ExecErrorKind, Executor, Result, Site};
use crate::gotemplate::ast::Expression;
use crate::gotemplate::builtins::{item_at, key_of};
use crate::gotemplate::function::{Body, Intrinsic, Invoke};
use crate::gotemplate::reflect::{is_true, zero_of};
use crate::gotemplate::trace::Tracer;
use crate::gotemplate::{CallError, Function, GoType, Operand};
use crate::source::Span;
use crate::value::{Element, Value};

type CallResult = std::result::Result<(), CallError>;

/// A call as it is written.
pub(super) struct WrittenCall<'a> {
    /// What Go quotes if the callee fails.
    pub site: Site<'a>,
    pub name: &'a Span,
    pub arguments: &'a [Expression],
    /// Whether the value before a `|`, which is the last argument, is on the stack.
    pub is_piped: bool,
}

impl WrittenCall<'_> {
    #[inline]
    pub(super) fn count(&self) -> usize {
        self.arguments.len() + usize::from(self.is_piped)
    }
}

/// What a call with this number of written arguments costs before its callee runs.
#[inline]
pub(super) const fn steps_of_call(arguments: usize) -> usize {
    1 + arguments / 4
}

impl<'a, T: Tracer> Executor<'a, T> {
    #[inline]
    pub(super) fn eval_call(&mut self, function: &Function, call: &WrittenCall<'a>, dot: &Operand<'a>) -> Result<()> {
        self.call(function, function.parameters(), self.stack.len() - usize::from(call.is_piped), call, dot)
    }

    pub(super) fn eval_method(
        &mut self,
        method: &Function,
        receiver: Operand<'a>,
        call: &WrittenCall<'a>,
        dot: &Operand<'a>,
    ) -> Result<()> {
        let first = self.stack.len() - usize::from(call.is_piped);
        self.stack.push(receiver);
        self.call(method, method.parameters().get(1..).unwrap_or_default(), first, call, dot)
    }

    /// The callee gets what is on the stack from `first` on, with the arguments for `parameters`, and its result
    /// takes their place.
    fn call(
        &mut self,
        function: &Function,
        parameters: &[GoType],
        first: usize,
        call: &WrittenCall<'a>,
        dot: &Operand<'a>,
    ) -> Result<()> {
        self.check_count(function, parameters, call)?;
        self.charge_steps(steps_of_call(call.arguments.len()), call.name)?;
        if let Body::Intrinsic(Intrinsic::ShortCircuit { stops_at }) = function.body {
            return self.eval_until(stops_at, first, call, dot);
        }
        self.push_arguments(parameters, first, call, dot)?;
        let result = match &function.body {
            Body::Rust(invoke) => self.invoke(function, invoke, first, call.site.span()),
            Body::Intrinsic(Intrinsic::Index) => self.index(first, call.site.span()),
            Body::Intrinsic(_) => Err(not_a_function_value(&self.stack[first], call.arguments.first())),
        };
        result.map_err(|cause| self.call_failed(function, call, cause))
    }

    #[inline]
    fn invoke(&mut self, function: &Function, invoke: &Invoke, first: usize, span: &Span) -> CallResult {
        let arguments = &self.stack[first..];
        let text_length = arguments.iter().filter_map(|argument| argument.as_string()).map(|text| text.len()).sum();
        self.context.budget.charge_scan(text_length)?;
        let result = if T::IS_ENABLED {
            self.context.invoke_traced(function, invoke, arguments, span)?
        } else {
            invoke(self.context, arguments)?
        };
        self.context.budget.end_call(&result)?;
        self.stack.replace(first, result);
        Ok(())
    }

    /// `and` and `or`: the first argument whose truth is `wanted`, or else the last.
    fn eval_until(&mut self, wanted: bool, first: usize, call: &WrittenCall<'a>, dot: &Operand<'a>) -> Result<()> {
        let position = self.stack.len();
        for argument in call.arguments {
            self.stack.unwind(position);
            self.eval_any(argument, dot)?;
            if is_true(&self.stack[position], &self.context.overlay) == wanted {
                if call.is_piped {
                    self.stack.swap(first, position);
                }
                break;
            }
        }
        self.stack.unwind(first + 1);
        Ok(())
    }

    /// The usual `index` reads one key from a map in the data.
    #[inline]
    fn index(&mut self, first: usize, span: &Span) -> CallResult {
        if !T::IS_ENABLED
            && let [Operand { value: Cow::Borrowed(Value::Map(map)), .. }, key] = &self.stack[first..]
            && let (Value::Str(key), Element::Interface) = (&**key, map.collection_type().element)
            && !self.context.overlay.has_written(map)
        {
            let entry = map.get(key).unwrap_or(&Value::Nil);
            self.stack.unwind(first);
            self.stack.push_borrowed(entry, true);
            return Ok(());
        }
        self.index_stepwise(first, span)
    }

    fn index_stepwise(&mut self, first: usize, span: &Span) -> CallResult {
        let mut item = std::mem::take(&mut self.stack[first]);
        if item.is_nil() {
            return Err("index of untyped nil".into());
        }
        for position in first + 1..self.stack.len() {
            let key = std::mem::take(&mut self.stack[position]);
            item = match &*item {
                Value::Map(map) => self.entry(&item, map, key_of(&key)?, span).unwrap_or_else(|| {
                    let element = map.collection_type().element;
                    Operand::element(Cow::Owned(zero_of(element)), element)
                }),
                _ => item_at(&item, &key)?,
            };
        }
        self.stack.unwind(first);
        self.stack.push(item);
        Ok(())
    }

    #[cold]
    fn call_failed(&self, function: &Function, call: &WrittenCall, cause: CallError) -> ExecError {
        match cause {
            CallError::Nested(error) => {
                let prefix = format!("{}error calling {}: ", self.position(call.site), function.name());
                error.prefixed(prefix).called_from(call.site.span())
            }
            _ => self.error_at(call.site, call.site.span(), ExecErrorKind::Call { function: function.name(), cause }),
        }
    }
}

/// No value that reaches a template is a function, so `call` always fails.
fn not_a_function_value(callee: &Value, written: Option<&Expression>) -> CallError {
    let name = match (written, callee) {
        (_, Value::Nil) => return "call of nil".into(),
        (Some(expression), _) => expression.to_string(),
        (None, Value::Str(text)) => text.to_string(),
        (None, _) => format!("<{} Value>", callee.type_name()),
    };
    format!("non-function {name} of type {}", callee.type_name()).into()
}
