//! An object as the server would store and serve it.
//!
//! Each step gives `None` when it changes nothing, so that an unchanged map stays the very same map.

use super::decoding::decode_base64;
use super::{Quantity, defaults};
use crate::cluster::schema::{Definition, Schema, Schemas, Type};
use crate::cluster::{Object, secrets};
use crate::path;
use crate::value::{List, Map, Str, Value};

/// The label in which the server repeats a Namespace's name.
pub const NAMESPACE_NAME_LABEL: &str = "kubernetes.io/metadata.name";

/// Pruned, defaulted and normalised, but with no uid, version or timestamp. Strings keep their origins.
pub fn stored(object: &Object, schemas: &Schemas) -> Value {
    let value = normalised(object, schemas.definition(object.api_version(), &object.id().kind));
    defaults::filled(&value, &object.id().kind).unwrap_or(value)
}

/// As [`stored`], without the fields that the server adds to built-in kinds.
pub(super) fn normalised(object: &Object, definition: Definition) -> Value {
    let mut value = served(&pruned(object.value(), definition, Nulls::Drop));
    if object.id().namespace.is_empty() && value["metadata"].get("namespace").is_some() {
        value = value.without_at(&path!["metadata", "namespace"]);
    }
    value
}

/// The part of [`stored`] that an object written by hand, or taken from a snapshot, needs to be read correctly.
pub fn served(value: &Value) -> Value {
    let changed = match value["kind"].as_str() {
        Some("Secret") if value["apiVersion"].as_str() == Some("v1") => with_string_data_merged(value),
        Some("Namespace") if value["apiVersion"].as_str() == Some("v1") => with_name_label(value),
        _ => None,
    };
    changed.unwrap_or_else(|| value.clone())
}

fn with_string_data_merged(secret: &Value) -> Option<Value> {
    let encoded = |(key, plain): &(Str, Value)| {
        let text = if plain.is_nil() {
            Str::EMPTY
        } else {
            plain.as_string().cloned().unwrap_or_else(|| crate::json::to_string(plain).into())
        };
        (key.clone(), secrets::encoded(&text).into())
    };
    let plain = secret.get("stringData")?.entries().iter().map(encoded);
    let data = secret["data"].as_map().cloned().unwrap_or_default().with_all(plain);
    let rest = secret.as_map()?.without("stringData");
    Some(if data.is_empty() { rest } else { rest.with("data", data) }.into())
}

fn with_name_label(namespace: &Value) -> Option<Value> {
    let (name, labels) = (namespace["metadata"]["name"].as_string()?, &namespace["metadata"]["labels"]);
    let is_there = labels[NAMESPACE_NAME_LABEL].as_string() == Some(name);
    (!is_there).then(|| namespace.with_at(&path!["metadata", "labels", NAMESPACE_NAME_LABEL], name))
}

/// What becomes of a null that a CRD neither allows nor has a default for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nulls {
    Keep,
    Drop,
}

/// What is left of an object once its schema has been applied, and any status that a write ignores is gone.
pub(super) fn pruned(value: &Value, definition: Definition, nulls: Nulls) -> Value {
    let value = match value.as_map() {
        Some(map) if definition.ignores_status() && map.get("status").is_some() => map.without("status").into(),
        _ => value.clone(),
    };
    custom(&value, definition.schema(), nulls).unwrap_or(value)
}

enum Edit {
    Keep,
    Replace(Value),
    Remove,
}

impl From<Option<Value>> for Edit {
    fn from(changed: Option<Value>) -> Self {
        changed.map_or(Self::Keep, Self::Replace)
    }
}

fn edit_entries(map: &Map, edit: impl Fn(&Str, &Value) -> Edit) -> Option<Map> {
    let mut edited: Option<Vec<(Str, Value)>> = None;
    for (index, (key, value)) in map.entries().iter().enumerate() {
        let kept = match edit(key, value) {
            Edit::Keep if edited.is_none() => continue,
            Edit::Keep => Some(value.clone()),
            Edit::Replace(new) => Some(new),
            Edit::Remove => None,
        };
        let so_far = edited.get_or_insert_with(|| map.entries().iter().take(index).cloned().collect());
        so_far.extend(kept.map(|value| (key.clone(), value)));
    }
    edited.map(Map::from)
}

pub(super) fn edit_items(list: &List, edit: impl Fn(&Value) -> Option<Value>) -> Option<Value> {
    let (first, changed) = list.iter().enumerate().find_map(|(index, item)| Some((index, edit(item)?)))?;
    let after = list.iter().skip(first + 1).map(|item| edit(item).unwrap_or_else(|| item.clone()));
    Some(Value::List(list.iter().take(first).cloned().chain([changed]).chain(after).collect()))
}

/// Pruning and defaults by a CRD, down to where a Go type takes over.
fn custom(value: &Value, schema: &Schema, nulls: Nulls) -> Option<Value> {
    match value {
        _ if schema.go_name.is_some() => decoded(value, schema),
        Value::Nil if !schema.is_nullable => default(schema),
        Value::Float(number) if number.fract() == 0.0 && schema.kind == Type::Integer => Some((*number as i64).into()),
        Value::List(list) => edit_items(list, |item| custom(item, schema.items()?, nulls)),
        Value::Map(map) if matches!(schema.kind, Type::Object | Type::Any) => {
            let edited = edit_entries(map, |key, value| match schema.field(key) {
                None if schema.keeps_unknown_fields => Edit::Keep,
                None => Edit::Remove,
                Some(child)
                    if value.is_nil() && nulls == Nulls::Drop && !child.is_nullable && child.default.is_none() =>
                {
                    Edit::Remove
                }
                Some(child) => custom(value, child, nulls).into(),
            });
            with_defaults(edited.as_ref().unwrap_or(map), schema).or(edited).map(Value::Map)
        }
        _ => None,
    }
}

fn default(schema: &Schema) -> Option<Value> {
    let default = schema.default.as_ref()?;
    Some(custom(default, schema, Nulls::Drop).unwrap_or_else(|| default.clone()))
}

fn with_defaults(map: &Map, schema: &Schema) -> Option<Map> {
    let absent = schema.properties().filter(|(name, child)| child.default.is_some() && map.get(name).is_none());
    let mut added = absent.filter_map(|(name, child)| Some((name.clone(), default(child)?))).peekable();
    added.peek().is_some().then(|| map.with_all(added))
}

/// What is left of a value after a trip through its Go type.
fn decoded(value: &Value, schema: &Schema) -> Option<Value> {
    match (value, schema.kind) {
        (_, Type::Any) => None,
        (_, Type::Quantity) => canonical_quantity(value, |quantity| quantity),
        (Value::Nil, Type::String) => Some("".into()),
        (Value::Nil, Type::Object) => Some(Map::default().into()),
        (Value::Nil, Type::Integer) => Some(0.into()),
        (Value::Float(number), Type::Integer | Type::IntOrString) => Some((*number as i64).into()),
        (Value::Str(text), _) if schema.format == "byte" => canonical_base64(text),
        (Value::List(list), _) => edit_items(list, |item| decoded(item, schema.items()?)),
        (Value::Map(map), _) => edit_entries(map, |key, value| decoded_entry(key, value, schema)).map(Value::Map),
        _ => None,
    }
}

fn decoded_entry(key: &Str, value: &Value, parent: &Schema) -> Edit {
    match (parent.property(key), parent.values()) {
        (Some(field), _) => match value {
            Value::Nil => Edit::Remove,
            Value::Str(text) if text.is_empty() && !keeps_empty_string(key, field) => Edit::Remove,
            Value::List(list) if list.is_empty() => Edit::Remove,
            Value::Map(map) if map.is_empty() && field.values().is_some() => Edit::Remove,
            _ => decoded(value, field).into(),
        },
        (_, Some(Schema { kind: Type::Quantity, .. })) => canonical_quantity(value, Quantity::rounded_to_milli).into(),
        (_, Some(values)) => decoded(value, values).into(),
        _ => Edit::Remove,
    }
}

/// A field that Go always writes has `""` as its default. An empty class name means "none" and not "the default".
fn keeps_empty_string(key: &Str, field: &Schema) -> bool {
    field.default.as_ref().and_then(Value::as_str) == Some("") || key.ends_with(b"ClassName")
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
    let plain = (has_spare_bits || memchr::memchr2(b'\n', b'\r', text).is_some()).then(|| decode_base64(text))??;
    Some(secrets::encoded(&plain.into()).marked(text.origin()).into())
}
