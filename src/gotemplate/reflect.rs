//! What Go's `reflect` would say of a value.

use std::borrow::Cow;

use crate::value::{Element, List, Overlay, Str, Value};

/// For a named type such as `time.Duration`, its plain value. Anything else is itself.
#[inline]
pub(super) fn basic(value: &Value) -> Cow<'_, Value> {
    match value {
        Value::Native(native) => native.underlying().map_or(Cow::Borrowed(value), Cow::Owned),
        _ => Cow::Borrowed(value),
    }
}

pub(super) fn is_pointer(value: &Value) -> bool {
    matches!(value, Value::Native(native) if native.type_name().starts_with('*'))
}

/// Whether `if` takes its first arm.
#[inline(always)]
pub(super) fn is_true(value: &Value, overlay: &Overlay) -> bool {
    match *value {
        Value::Nil => false,
        Value::Bool(truth) => truth,
        Value::Str(ref text) => !text.is_empty(),
        Value::List(ref list) => !list.is_empty(),
        Value::Map(ref map) => overlay.len(map) > 0,
        _ => is_nonzero(value, overlay),
    }
}

/// The rarer half of [`is_true`], which is kept out of line.
fn is_nonzero(value: &Value, overlay: &Overlay) -> bool {
    match value {
        Value::Complex(real, imaginary) => *real != 0.0 || *imaginary != 0.0,
        Value::Native(native) => native.underlying().is_none_or(|underlying| is_true(&underlying, overlay)),
        number => number.as_f64() != Some(0.0),
    }
}

pub(super) fn zero_of(element: Element) -> Value {
    match element {
        Element::Interface | Element::Native => Value::Nil,
        Element::String => Str::EMPTY.into(),
        Element::Int => Value::Int(0),
        Element::Uint8 => Value::Uint8(0),
        Element::List(list_type) => List::nil(list_type).into(),
    }
}
