//! What Go's `reflect` would say of a value.

use std::borrow::Cow;

use crate::value::Value;

/// For a named scalar such as `time.Duration`, its plain value. Anything else is itself.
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
