//! What a schema makes of a value: unknown fields pruned, defaults filled in, and scalars spelt as Go spells them.
//!
//! Each step gives `None` when it changes nothing.

use super::defaults;
use super::edit::{Edit, Fields, edit_entries, edit_items};
use crate::cluster::quantity::Quantity;
use crate::cluster::schema::{Schema, Type};
use crate::cluster::secrets;
use crate::value::{Map, Str, Value};

/// What becomes of a null that a CRD neither allows nor has a default for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nulls {
    Keep,
    Drop,
}

/// Strings keep their origins.
pub fn normalised(value: &Value, schema: &Schema, nulls: Nulls) -> Value {
    by_crd(value, schema, nulls).unwrap_or_else(|| value.clone())
}

/// Pruning and defaults by a CRD, down to where a Go type takes over.
fn by_crd(value: &Value, schema: &Schema, nulls: Nulls) -> Option<Value> {
    match value {
        _ if schema.go_name.is_some() => by_go_type(value, schema),
        Value::Nil if !schema.is_nullable => crd_default(schema),
        Value::Float(number) if number.fract() == 0.0 && schema.kind == Type::Integer => Some((*number as i64).into()),
        Value::List(list) => {
            let items = schema.items()?;
            edit_items(list, |item| by_crd(item, items, nulls).into())
        }
        Value::Map(map) if matches!(schema.kind, Type::Object | Type::Any) => {
            let drops_null = |child: &Schema| nulls == Nulls::Drop && !child.is_nullable && child.default.is_none();
            let edited = edit_entries(map, |key, value| match schema.field(key) {
                None if schema.keeps_unknown_fields => Edit::Keep,
                None => Edit::Remove,
                Some(child) if value.is_nil() && drops_null(child) => Edit::Remove,
                Some(child) => by_crd(value, child, nulls).into(),
            });
            with_crd_defaults(edited.as_ref().unwrap_or(map), schema).or(edited).map(Value::Map)
        }
        _ => None,
    }
}

fn crd_default(schema: &Schema) -> Option<Value> {
    Some(normalised(schema.default.as_ref()?, schema, Nulls::Drop))
}

fn with_crd_defaults(map: &Map, schema: &Schema) -> Option<Map> {
    let absent = schema.properties().filter(|(name, child)| child.default.is_some() && map.get(name).is_none());
    with_entries(map, absent.filter_map(|(name, child)| Some((name.clone(), crd_default(child)?))))
}

fn with_entries(map: &Map, added: impl Iterator<Item = (Str, Value)>) -> Option<Map> {
    let mut added = added.peekable();
    added.peek().is_some().then(|| map.with_all(added))
}

/// What is left of a value after a trip through its Go type.
fn by_go_type(value: &Value, schema: &Schema) -> Option<Value> {
    match (value, schema.kind) {
        (_, Type::Any) => None,
        (_, Type::Quantity) => canonical_quantity(value, |quantity| quantity),
        (Value::Nil, Type::String) => Some("".into()),
        (Value::Nil, Type::Integer) => Some(0.into()),
        (Value::Nil, Type::Object) => Some(normalised(&Map::default().into(), schema, Nulls::Drop)),
        (Value::Float(number), Type::Integer | Type::IntOrString) => Some((*number as i64).into()),
        (Value::Str(text), _) if schema.format == "byte" => canonical_base64(text),
        (Value::List(list), _) => {
            let items = schema.items()?;
            edit_items(list, |item| by_go_type(item, items).into())
        }
        (Value::Map(map), _) => match schema.values() {
            Some(Schema { kind: Type::Quantity, .. }) => {
                edit_entries(map, |_, amount| canonical_quantity(amount, Quantity::rounded_to_milli).into())
            }
            Some(values) => edit_entries(map, |_, value| by_go_type(value, values).into()),
            None => by_go_struct(map, schema),
        }
        .map(Value::Map),
        _ => None,
    }
}

/// Drops the fields that are as good as absent, sets defaults, and then does the same inside each field.
fn by_go_struct(written: &Map, schema: &Schema) -> Option<Map> {
    let pruned = edit_entries(written, |key, value| match schema.property(key) {
        Some(field) if !is_unset(key, value, field, schema) || schema.go_defaults.get(key) == Some(value) => Edit::Keep,
        _ => Edit::Remove,
    });
    let mut map = pruned.unwrap_or_else(|| written.clone());
    let absent = schema.go_defaults.entries().iter().filter(|(key, _)| map.get(key).is_none());
    map = with_entries(&map, absent.cloned()).unwrap_or(map);
    if let Some(set_defaults) = schema.go_name.and_then(defaults::of_type) {
        let mut fields = Fields(map.into());
        set_defaults(&mut fields);
        map = fields.0.as_map()?.clone();
    }
    let inside = edit_entries(&map, |key, value| match schema.property(key) {
        Some(field) if !value.is_nil() => by_go_type(value, field).into(),
        _ => Edit::Keep,
    });
    inside.or_else(|| (map.identity() != written.identity()).then_some(map))
}

/// Whether Go cannot tell this value of a field from its absence.
fn is_unset(key: &Str, value: &Value, field: &Schema, owner: &Schema) -> bool {
    let is_zero = match value {
        Value::Nil => return true,
        _ if matches!(field.kind, Type::Any | Type::Quantity) => return false,
        Value::List(list) => return list.is_empty(),
        Value::Map(map) => return map.is_empty() && field.values().is_some(),
        Value::Str(text) => text.is_empty(),
        Value::Bool(is_true) => !is_true,
        number => number.as_f64() == Some(0.0),
    };
    is_zero && !owner.keeps_zero.contains(key)
}

fn canonical_quantity(value: &Value, round: fn(Quantity) -> Quantity) -> Option<Value> {
    let canonical = Value::Str(Str::from(round(Quantity::of(value).ok()?).to_string()).marked(value.origin()));
    (canonical != *value).then_some(canonical)
}

/// Only line breaks and the spare bits before the padding can differ between two encodings.
fn canonical_base64(text: &Str) -> Option<Value> {
    let has_spare_bits = match text.as_bytes() {
        [.., last, b'=', b'='] => !b"AQgw".contains(last),
        [.., last, b'='] => !b"AEIMQUYcgkosw048".contains(last),
        _ => false,
    };
    if !has_spare_bits && memchr::memchr2(b'\n', b'\r', text).is_none() {
        return None;
    }
    Some(secrets::encoded(&secrets::decoded(text)?).into())
}
