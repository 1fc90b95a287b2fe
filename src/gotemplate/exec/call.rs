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
use crate::value::Value;

/// A call as it is written.
pub(super) struct Call<'a> {
    /// What Go quotes if the callee fails.
    pub site: Site<'a>,
    pub name: &'a Span,
    pub arguments: &'a [Expression],
    /// The value before the `|`, which is the last argument.
    pub piped: Option<Operand<'a>>,
}

impl Call<'_> {
    #[inline]
    pub(super) fn count(&self) -> usize {
        self.arguments.len() + usize::from(self.piped.is_some())
    }
}

impl<'a, T: Tracer> Executor<'a, T> {
    pub(super) fn eval_call(&mut self, function: &Function, call: Call<'a>, dot: &Operand<'a>) -> Result<Operand<'a>> {
        self.call(function, function.parameters(), self.arguments.len(), call, dot)
    }

    pub(super) fn eval_method(
        &mut self,
        method: &Function,
        receiver: Operand<'a>,
        call: Call<'a>,
        dot: &Operand<'a>,
    ) -> Result<Operand<'a>> {
        let first = self.arguments.len();
        self.arguments.push(receiver);
        self.call(method, method.parameters().get(1..).unwrap_or_default(), first, call, dot)
    }

    /// The callee gets what is on the argument stack from `first` on, and then the arguments for `parameters`.
    #[inline]
    fn call(
        &mut self,
        function: &Function,
        parameters: &[GoType],
        first: usize,
        mut call: Call<'a>,
        dot: &Operand<'a>,
    ) -> Result<Operand<'a>> {
        self.check_count(function, parameters, &call)?;
        self.charge_steps(1 + call.arguments.len() / 4, call.name)?;
        let result = match &function.body {
            Body::Intrinsic(Intrinsic::And) => return self.eval_until(false, call, dot),
            Body::Intrinsic(Intrinsic::Or) => return self.eval_until(true, call, dot),
            Body::Intrinsic(Intrinsic::Index) => {
                if let ([holder, key], None) = (call.arguments, &call.piped) {
                    let (holder, key) = (self.eval_any(holder, dot)?, self.eval_any(key, dot)?);
                    self.index(holder, [key], call.site.span())
                } else {
                    self.push_arguments(parameters, &mut call, dot)?;
                    let mut operands = self.arguments.split_off(first).into_iter();
                    self.index(operands.next().unwrap_or_default(), operands, call.site.span())
                }
            }
            Body::Intrinsic(Intrinsic::Call) => {
                self.push_arguments(parameters, &mut call, dot)?;
                Err(not_a_function_value(&self.arguments[first], call.arguments.first()))
            }
            Body::Rust(invoke) => {
                self.push_arguments(parameters, &mut call, dot)?;
                let result = self.invoke(function, invoke, first, call.site.span());
                self.arguments.truncate(first);
                result.map(Operand::from)
            }
        };
        result.map_err(|cause| self.call_failed(function, &call, cause))
    }

    #[inline]
    fn invoke(
        &mut self,
        function: &Function,
        invoke: &Invoke,
        first: usize,
        span: &Span,
    ) -> std::result::Result<Value, CallError> {
        let arguments = &self.arguments[first..];
        let text_length = arguments.iter().filter_map(|argument| argument.as_string()).map(|text| text.len()).sum();
        self.context.budget.charge_pass_over(text_length)?;
        let result = match T::IS_ENABLED {
            true => self.context.invoke_traced(function, invoke, arguments, span)?,
            false => invoke(self.context, arguments)?,
        };
        self.context.budget.settle(&result)?;
        Ok(result)
    }

    /// `and` and `or`: the first argument whose truth is `wanted`, or else the last.
    fn eval_until(&mut self, wanted: bool, call: Call<'a>, dot: &Operand<'a>) -> Result<Operand<'a>> {
        let mut last = Operand::default();
        for argument in call.arguments {
            last = self.eval_any(argument, dot)?;
            if is_true(&last, &self.context.overlay) == wanted {
                return Ok(last);
            }
        }
        Ok(call.piped.unwrap_or(last))
    }

    #[inline]
    fn index(
        &mut self,
        mut item: Operand<'a>,
        keys: impl IntoIterator<Item = Operand<'a>>,
        span: &Span,
    ) -> std::result::Result<Operand<'a>, CallError> {
        if item.is_nil() {
            return Err("index of untyped nil".into());
        }
        for key in keys {
            item = match &*item {
                Value::Map(map) => self.entry(&item, map, key_of(&key)?, span).unwrap_or_else(|| {
                    let element = map.collection_type().element;
                    Operand::element(Cow::Owned(zero_of(element)), element)
                }),
                _ => item_at(&item, &key)?,
            };
        }
        Ok(item)
    }

    #[cold]
    fn call_failed(&self, function: &Function, call: &Call, cause: CallError) -> ExecError {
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
