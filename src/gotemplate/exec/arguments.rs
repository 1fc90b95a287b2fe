//! Fits a call's arguments to the parameters of its callee.

use super::call::WrittenCall;
use super::{ExecError, ExecErrorKind, Executor, Result, Site};
use crate::gotemplate::ast::{Expression, ExpressionKind};
use crate::gotemplate::trace::Tracer;
use crate::gotemplate::{Function, GoType, Operand};
use crate::source::Span;
use crate::value::{CollectionType, Element, List, Map, Value};

impl<'a, T: Tracer> Executor<'a, T> {
    #[inline]
    pub(super) fn check_count(&self, function: &Function, parameters: &[GoType], call: &WrittenCall) -> Result<()> {
        let fits = if function.is_variadic() {
            call.count() + 1 >= parameters.len()
        } else {
            call.count() == parameters.len()
        };
        if fits { Ok(()) } else { Err(self.wrong_count(function, parameters, call)) }
    }

    #[cold]
    fn wrong_count(&self, function: &Function, parameters: &[GoType], call: &WrittenCall) -> ExecError {
        let counts = if function.is_variadic() {
            // Here alone, Go does not count the piped value.
            format!("want at least {} got {}", parameters.len() - 1, call.arguments.len())
        } else {
            format!("want {} got {}", parameters.len(), call.count())
        };
        let message = format!("wrong number of args for {}: {counts}", function.name());
        let signature = function.signature(parameters);
        self.error(call.name, ExecErrorKind::ArgumentCount { message, signature })
    }

    /// Evaluates the arguments, whose number has been checked, and moves a piped value from `first` to behind them.
    #[inline]
    pub(super) fn push_arguments(
        &mut self,
        parameters: &[GoType],
        first: usize,
        call: &WrittenCall<'a>,
        dot: &Operand<'a>,
    ) -> Result<()> {
        let type_at = |position: usize| parameters.get(position).or(parameters.last()).unwrap_or(&GoType::Any);
        for (position, argument) in call.arguments.iter().enumerate() {
            match type_at(position) {
                GoType::Any | GoType::Reflected => self.eval_any(argument, dot)?,
                expected => self.eval_as(expected, argument, dot)?,
            }
        }
        if call.is_piped {
            self.convert(type_at(call.arguments.len()), first, call.site.span())?;
            for position in first + 1..self.stack.len() {
                self.stack.swap(position - 1, position);
            }
        }
        Ok(())
    }

    /// An argument for a parameter that takes anything.
    #[inline]
    pub(super) fn eval_any(&mut self, argument: &'a Expression, dot: &Operand<'a>) -> Result<()> {
        if matches!(argument.kind, ExpressionKind::Nil) {
            self.site = Site::Expression(argument);
            self.stack.push(Operand::default());
            return Ok(());
        }
        self.eval(argument, dot)
    }

    fn eval_as(&mut self, expected: &GoType, argument: &'a Expression, dot: &Operand<'a>) -> Result<()> {
        self.site = Site::Expression(argument);
        let constant = match (&argument.kind, expected) {
            (ExpressionKind::Nil, _) => nil_of(expected),
            (ExpressionKind::Literal(value), _) if !is_assignable(value, expected) => None,
            (ExpressionKind::Number(number), _) => match expected {
                GoType::Int => number.as_int.map(Value::Int),
                GoType::Int64 => number.as_int.map(Value::Int64),
                GoType::Uint32 => number.as_uint.map(|number| Value::Uint64((number as u32).into())),
                GoType::Float => number.as_float.map(Value::Float),
                GoType::Native { from_integer: Some(make), .. } => number.as_int.map(make),
                _ => None,
            },
            _ => {
                self.eval(argument, dot)?;
                return self.convert(expected, self.stack.len() - 1, &argument.span);
            }
        };
        self.stack.push(constant.ok_or_else(|| self.wrong_constant(*expected, argument))?.into());
        Ok(())
    }

    /// Unlike a constant, the computed value at `position` must have exactly that type, or be nil.
    #[inline]
    fn convert(&mut self, expected: &GoType, position: usize, span: &Span) -> Result<()> {
        let operand = &self.stack[position];
        if !is_assignable(operand, expected) {
            let nil = if operand.is_nil() && !operand.is_boxed { nil_of(expected) } else { None };
            self.stack[position] = nil.ok_or_else(|| self.wrong_value(*expected, operand, span))?.into();
        }
        Ok(())
    }

    #[cold]
    fn wrong_constant(&self, expected: GoType, argument: &Expression) -> ExecError {
        let message = match expected {
            _ if matches!(argument.kind, ExpressionKind::Nil) => format!("cannot assign nil to {}", expected.name()),
            GoType::Bool => format!("expected bool; found {argument}"),
            GoType::String => format!("expected string; found {argument}"),
            GoType::Float => format!("expected float; found {argument}"),
            GoType::Uint32 => format!("expected unsigned integer; found {argument}"),
            GoType::Int | GoType::Int64 | GoType::Native { from_integer: Some(_), .. } => {
                format!("expected integer; found {argument}")
            }
            _ => format!("can't handle {argument} for arg of type {}", expected.name()),
        };
        self.error(&argument.span, ExecErrorKind::WrongType { message, expected, found: None })
    }

    #[cold]
    fn wrong_value(&self, expected: GoType, operand: &Operand, span: &Span) -> ExecError {
        let mismatch = |found| format!("wrong type for value; expected {}; got {found}", expected.name());
        let message = match (operand.is_nil(), operand.is_boxed) {
            (true, false) => format!("invalid value; expected {}", expected.name()),
            (true, true) => mismatch(operand.static_type()),
            (false, _) => mismatch(operand.type_name()),
        };
        self.error(span, ExecErrorKind::WrongType { message, expected, found: Some(Value::clone(operand)) })
    }
}

#[inline]
fn is_assignable(value: &Value, expected: &GoType) -> bool {
    match (expected, value) {
        (GoType::Any | GoType::Reflected, _)
        | (GoType::Bool, Value::Bool(_))
        | (GoType::Int, Value::Int(_))
        | (GoType::Int64, Value::Int64(_))
        | (GoType::Float, Value::Float(_))
        | (GoType::String, Value::Str(_)) => true,
        (GoType::List, Value::List(list)) => matches!(list.collection_type().element, Element::Interface),
        (GoType::Map, Value::Map(map)) => matches!(map.collection_type().element, Element::Interface),
        (GoType::Native { name, .. }, Value::Native(native)) => {
            let actual = native.type_name();
            actual == *name || actual.strip_prefix('*') == Some(name)
        }
        _ => false,
    }
}

/// The nil of a type that has one.
fn nil_of(expected: &GoType) -> Option<Value> {
    match expected {
        GoType::List => Some(List::nil(CollectionType::LIST).into()),
        GoType::Map => Some(Map::nil(CollectionType::MAP).into()),
        GoType::Native { name, .. } if name.starts_with('*') => Some(Value::Nil),
        _ => None,
    }
}
