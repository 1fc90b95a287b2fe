//! Go's types and kinds, deep equality and deep copies.

use super::support::Result;
use crate::gotemplate::{Context, Functions};
use crate::limits::Limit;
use crate::value::{List, Map, Str, Value};

pub fn register(functions: &mut Functions) {
    functions
        .add("typeOf", |value: &Value| Str::from(value.type_name()))
        .add("typeIs", |name: &[u8], value: &Value| value.type_name().as_bytes() == name)
        .add("typeIsLike", is_type_or_pointer_to)
        .add("kindOf", kind_of)
        .add("kindIs", |kind: &[u8], value: &Value| kind_of(value).as_bytes() == kind)
        .add("deepEqual", deep_equal)
        .add("deepCopy", deep_copy)
        .add("mustDeepCopy", deep_copy);
}

fn is_type_or_pointer_to(name: &[u8], value: &Value) -> bool {
    let actual = value.type_name();
    actual.as_bytes() == name || actual.as_bytes().strip_prefix(b"*") == Some(name)
}

pub fn kind_of(value: &Value) -> &'static str {
    match value {
        Value::Nil => "invalid",
        Value::Bool(_) => "bool",
        Value::Int(_) => "int",
        Value::Int64(_) => "int64",
        Value::Uint8(_) => "uint8",
        Value::Uint64(_) => "uint64",
        Value::Float(_) => "float64",
        Value::Complex(..) => "complex128",
        Value::Str(_) => "string",
        Value::List(_) => "slice",
        Value::Map(_) => "map",
        Value::Native(native) if native.type_name().starts_with('*') => "ptr",
        Value::Native(native) => native.underlying().as_ref().map_or("struct", kind_of),
    }
}

/// `reflect.DeepEqual`, of maps as they are now.
pub fn deep_equal(context: &mut Context, a: &Value, b: &Value) -> Result<bool> {
    equal_at(context, a, b, 0)
}

fn equal_at(context: &mut Context, a: &Value, b: &Value, depth: usize) -> Result<bool> {
    context.charge_steps(1)?;
    match (a, b) {
        (Value::List(a), Value::List(b)) => Ok(a.identity() == b.identity() || lists_equal(context, a, b, depth + 1)?),
        (Value::Map(a), Value::Map(b)) => Ok(a.identity() == b.identity() || maps_equal(context, a, b, depth + 1)?),
        _ => Ok(a == b),
    }
}

fn lists_equal(context: &mut Context, a: &List, b: &List, depth: usize) -> Result<bool> {
    let shape = |list: &List| (list.collection_type(), list.is_nil(), list.len());
    Ok(shape(a) == shape(b) && all_equal(context, a.iter().zip(b.iter()), depth)?)
}

fn maps_equal(context: &mut Context, a: &Map, b: &Map, depth: usize) -> Result<bool> {
    let shape = |map: &Map| (map.collection_type(), map.is_nil(), context.len(map));
    if shape(a) != shape(b) {
        return Ok(false);
    }
    let a = context.current(a);
    let b = context.current(b);
    context.charge_steps(a.len())?;
    let values = a.entries().iter().zip(b.entries()).map(|((_, a), (_, b))| (a, b));
    Ok(a.keys().eq(b.keys()) && all_equal(context, values, depth)?)
}

fn all_equal<'a>(
    context: &mut Context,
    pairs: impl Iterator<Item = (&'a Value, &'a Value)>,
    depth: usize,
) -> Result<bool> {
    context.limits().check(Limit::Depth, depth)?;
    for (a, b) in pairs {
        if !equal_at(context, a, b, depth)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn deep_copy(context: &mut Context, value: &Value) -> Result<Value> {
    if value.is_nil() {
        return Err("reflect: call of reflect.Value.Type on zero Value".into());
    }
    Ok(context.plain(value)?.map_scalars(&mut Value::clone))
}
