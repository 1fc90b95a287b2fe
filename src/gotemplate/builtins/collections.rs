//! `len`, `slice`, and what `index` does with each of its keys.

use std::borrow::Cow;

use crate::gotemplate::reflect::basic;
use crate::gotemplate::{CallError, Context, Int, Operand, Rest};
use crate::value::{List, Str, Value};

pub(super) fn len(context: &mut Context, item: &Operand) -> Result<Int, CallError> {
    let length = match &*basic(item) {
        Value::Str(text) => text.len(),
        Value::List(list) => list.len(),
        Value::Map(map) => context.len(map),
        Value::Nil if item.is_boxed => return Err("len of nil pointer".into()),
        Value::Nil => return Err("reflect: call of reflect.Value.Type on zero Value".into()),
        _ => return Err(format!("len of type {}", pointee_name(item)).into()),
    };
    Ok(Int(length as i64))
}

pub(super) fn slice(item: &Operand, bounds: Rest<&Operand>) -> Result<Value, CallError> {
    let length = match (&**item, bounds.len()) {
        (Value::Nil, _) => return Err("slice of untyped nil".into()),
        (_, count @ 4..) => return Err(format!("too many slice indexes: {count}").into()),
        (Value::Str(_), 3) => return Err("cannot 3-index slice a string".into()),
        (Value::Str(text), _) => text.len(),
        (Value::List(list), _) => list.len(),
        _ => return Err(format!("can't slice item of type {}", pointee_name(item)).into()),
    };
    let mut positions = [0, length, length];
    for (slot, bound) in positions.iter_mut().zip(bounds) {
        // Unlike `index`, Go's `slice` does not look inside an interface.
        *slot = if bound.is_boxed { Err(not_an_index(&bound.static_type())) } else { position(bound, length) }?;
    }
    if let Some([low, high]) = positions.array_windows().find(|[low, high]| low > high) {
        return Err(format!("invalid slice index: {low} > {high}").into());
    }
    let range = positions[0]..positions[1];
    Ok(match &**item {
        Value::Str(text) => text[range].into(),
        Value::List(list) if !list.is_nil() => List::typed(list.collection_type(), list[range].to_vec()).into(),
        nil_list => nil_list.clone(),
    })
}

/// A key for a map.
#[inline]
pub(in crate::gotemplate) fn key_of(key: &Value) -> Result<&Str, CallError> {
    match key {
        Value::Str(key) => Ok(key),
        Value::Nil => Err("value is nil; should be of type string".into()),
        _ => Err(format!("value has type {}; should be string", key.type_name()).into()),
    }
}

/// What `index` gives for anything but a map.
pub(in crate::gotemplate) fn item_at<'a>(holder: &Operand<'a>, index: &Value) -> Result<Operand<'a>, CallError> {
    match &*basic(holder) {
        Value::List(list) => {
            let position = position(index, list.len())?;
            let item =
                holder.part(|list| list.items().get(position)).or_else(|| list.get(position).cloned().map(Cow::Owned));
            let item = item.ok_or("reflect: slice index out of range")?;
            Ok(Operand::element(item, list.collection_type().element))
        }
        Value::Str(text) => {
            let byte = text.get(position(index, text.len())?).ok_or("reflect: string index out of range")?;
            Ok(Value::Uint8(*byte).into())
        }
        Value::Nil => Err("index of nil pointer".into()),
        _ => Err(format!("can't index item of type {}", pointee_name(holder)).into()),
    }
}

/// A position up to and including `length`.
fn position(index: &Value, length: usize) -> Result<usize, CallError> {
    let number = match *basic(index) {
        Value::Nil => return Err("cannot index slice/array with nil".into()),
        Value::Uint64(number) => number.cast_signed(),
        ref other => other.as_i64().ok_or_else(|| not_an_index(&index.type_name()))?,
    };
    let position = usize::try_from(number).ok().filter(|&position| position <= length);
    position.ok_or_else(|| format!("index out of range: {number}").into())
}

fn not_an_index(type_name: &str) -> CallError {
    format!("cannot index slice/array with type {type_name}").into()
}

fn pointee_name(value: &Value) -> String {
    value.type_name().trim_start_matches('*').into()
}
