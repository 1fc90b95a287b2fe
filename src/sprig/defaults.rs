//! Choosing between values by whether they are empty, and failing on purpose.

use super::support::Result;
use crate::gotemplate::{CallError, Context, Functions, InlineOp, Rest};
use crate::value::{Str, Value};

pub fn register(functions: &mut Functions) {
    functions
        .add_as(InlineOp::Fallback, "default", default)
        .add_as(InlineOp::Not, "empty", |context: &mut Context, value: &Value| is_empty(context, value))
        .add("coalesce", coalesce)
        .add("all", |context: &mut Context, mut values: Rest| values.all(|value| !is_empty(context, value)))
        .add("any", |context: &mut Context, mut values: Rest| values.any(|value| !is_empty(context, value)))
        .add("ternary", |yes: &Value, no: &Value, condition: bool| if condition { yes.clone() } else { no.clone() })
        .add("fail", fail);
}

/// Nil, false, zero, or without items. A struct is never empty.
pub fn is_empty(context: &Context, value: &Value) -> bool {
    !context.is_true(value)
}

fn default(context: &mut Context, fallback: &Value, mut given: Rest) -> Value {
    given.next().filter(|value| !is_empty(context, value)).unwrap_or(fallback).clone()
}

fn coalesce(context: &mut Context, mut values: Rest) -> Value {
    values.find(|value| !is_empty(context, value)).cloned().unwrap_or_default()
}

fn fail(message: &Str) -> Result<Str> {
    Err(CallError::Failed(message.to_string()))
}
