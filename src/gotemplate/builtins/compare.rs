//! `eq`, `ne`, `lt`, `le`, `gt` and `ge`.

use std::sync::Arc;

use crate::gotemplate::reflect::{basic, is_pointer};
use crate::gotemplate::{CallError, Context, Operand, Rest, fmt};
use crate::value::{Str, Value};

pub(super) fn eq(context: &mut Context, left: &Operand, candidates: Rest<&Operand>) -> Result<bool, CallError> {
    if candidates.is_empty() {
        return Err("missing argument for comparison".into());
    }
    for candidate in candidates {
        if equal(context, left, candidate)? {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(super) fn ne(context: &mut Context, left: &Operand, right: &Operand) -> Result<bool, CallError> {
    Ok(!equal(context, left, right)?)
}

pub(super) fn lt(left: &Operand, right: &Operand) -> Result<bool, CallError> {
    match (Comparable::of(&basic(left)), Comparable::of(&basic(right))) {
        (Some(Comparable::Integer(left)), Some(Comparable::Integer(right))) => Ok(left < right),
        (Some(Comparable::Float(left)), Some(Comparable::Float(right))) => Ok(left < right),
        (Some(Comparable::Text(left)), Some(Comparable::Text(right))) => Ok(left < right),
        (Some(first), Some(second)) if !first.is_like(&second) => Err(incompatible(left, right)),
        _ => Err("invalid type for comparison".into()),
    }
}

pub(super) fn le(context: &mut Context, left: &Operand, right: &Operand) -> Result<bool, CallError> {
    Ok(lt(left, right)? || equal(context, left, right)?)
}

/// Go negates `le`, so NaN is greater than everything.
pub(super) fn gt(context: &mut Context, left: &Operand, right: &Operand) -> Result<bool, CallError> {
    Ok(!le(context, left, right)?)
}

pub(super) fn ge(left: &Operand, right: &Operand) -> Result<bool, CallError> {
    Ok(!lt(left, right)?)
}

/// A scalar, without the size and the sign of its type.
#[derive(PartialEq)]
enum Comparable<'a> {
    Bool(bool),
    Integer(i128),
    Float(f64),
    Complex(f64, f64),
    Text(&'a Str),
}

impl<'a> Comparable<'a> {
    fn of(value: &'a Value) -> Option<Self> {
        Some(match *value {
            Value::Bool(truth) => Self::Bool(truth),
            Value::Uint64(number) => Self::Integer(number.into()),
            Value::Float(number) => Self::Float(number),
            Value::Complex(real, imaginary) => Self::Complex(real, imaginary),
            Value::Str(ref text) => Self::Text(text),
            _ => Self::Integer(value.as_i64()?.into()),
        })
    }

    fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

#[inline]
fn equal(context: &mut Context, left: &Value, right: &Value) -> Result<bool, CallError> {
    if let (Value::Str(left), Value::Str(right)) = (left, right) {
        return Ok(left == right);
    }
    match (Comparable::of(&basic(left)), Comparable::of(&basic(right))) {
        (Some(first), Some(second)) if first.is_like(&second) => Ok(first == second),
        (None, None) => equal_composites(context, left, right),
        _ if left.is_nil() || right.is_nil() => Ok(false),
        _ => Err(incompatible(left, right)),
    }
}

fn equal_composites(context: &mut Context, left: &Value, right: &Value) -> Result<bool, CallError> {
    let kind = |value| (std::mem::discriminant(value), is_pointer(value));
    let type_of = |value: &Value| Value::from(value.type_name());
    let message = match (left, right) {
        _ if kind(left) != kind(right) && !left.is_nil() && !right.is_nil() => fmt::sprintf(
            context,
            b"non-comparable types %s: %v, %s: %v",
            [left, &type_of(left), &type_of(right), right],
        ),
        _ if is_nil(left) || is_nil(right) => return Ok(is_nil(left) == is_nil(right)),
        (Value::Native(first), Value::Native(second)) => {
            return Ok(if is_pointer(left) { Arc::ptr_eq(first, second) } else { left == right });
        }
        _ => fmt::sprintf(context, b"non-comparable type %s: %v", [right, &type_of(right)]),
    };
    Err(CallError::other(String::from_utf8_lossy(&message?)))
}

fn is_nil(value: &Value) -> bool {
    match value {
        Value::List(list) => list.is_nil(),
        Value::Map(map) => map.is_nil(),
        _ => value.is_nil(),
    }
}

fn incompatible(left: &Value, right: &Value) -> CallError {
    format!("incompatible types for comparison: {} and {}", left.type_name(), right.type_name()).into()
}
