//! Reads an OpenAPI v3 schema. Whatever is malformed in it is ignored, and so constrains nothing.

use super::node::Child;
use super::{Bound, ListType, Pattern, Rule, Schema, Type, build};
use crate::value::{Str, Value};

/// Finds the schema that a `$ref` names.
pub(super) type Resolve<'a> = &'a dyn Fn(&str) -> Option<Child>;

pub(super) fn parse(schema: &Value, resolve: Resolve) -> Schema {
    let is_true = |key: &str| schema[key].as_bool() == Some(true);
    let size = |keys: [&str; 3]| keys.iter().find_map(|key| usize::try_from(schema[key].as_i64()?).ok());
    let bound = |key: &str, exclusive| Some(Bound { limit: schema[key].as_f64()?, is_exclusive: is_true(exclusive) });
    let each = |key: &str| schema[key].items().iter().map(|branch| parse(branch, resolve)).collect();
    let properties = schema["properties"].entries().iter();
    Schema {
        kind: kind(schema),
        format: schema["format"].as_string().cloned().unwrap_or_default(),
        is_nullable: is_true("nullable"),
        keeps_unknown_fields: is_true("x-kubernetes-preserve-unknown-fields"),
        is_resource: is_true("x-kubernetes-embedded-resource"),
        default: schema.get("default").filter(|default| !default.is_nil()).cloned(),
        required: strings(&schema["required"]),
        allowed: schema["enum"].items().to_vec(),
        pattern: schema["pattern"].as_str().map(Pattern::new),
        min_size: size(["minLength", "minItems", "minProperties"]).unwrap_or(0),
        max_size: size(["maxLength", "maxItems", "maxProperties"]),
        minimum: bound("minimum", "exclusiveMinimum"),
        maximum: bound("maximum", "exclusiveMaximum"),
        multiple_of: schema["multipleOf"].as_f64(),
        list_type: list_type(schema),
        is_atomic: schema["x-kubernetes-map-type"].as_str() == Some("atomic"),
        all_of: each("allOf"),
        any_of: each("anyOf"),
        one_of: each("oneOf"),
        not: schema["not"].as_map().map(|_| Box::new(parse(&schema["not"], resolve))),
        rules: schema["x-kubernetes-validations"].items().iter().filter_map(Rule::parse).collect(),
        go_name: None,
        go_defaults: schema["x-defaults"].as_map().cloned().unwrap_or_default(),
        keeps_zero: strings(&schema["x-keeps-zero"]),
        properties: properties.map(|(name, property)| (name.clone(), child(property, resolve))).collect(),
        items: schema["items"].as_map().map(|_| child(&schema["items"], resolve)),
        values: match &schema["additionalProperties"] {
            Value::Bool(true) => Some(Schema::default().nullable().into()),
            values @ Value::Map(_) => Some(child(values, resolve)),
            _ => None,
        },
    }
}

fn child(schema: &Value, resolve: Resolve) -> Child {
    match schema["$ref"].as_str() {
        Some(name) => resolve(name).unwrap_or_else(|| build::anything().into()),
        None => parse(schema, resolve).into(),
    }
}

fn kind(schema: &Value) -> Type {
    let named = [Type::Object, Type::Array, Type::String, Type::Integer, Type::Number, Type::Boolean];
    match schema["type"].as_str() {
        _ if schema["x-kubernetes-int-or-string"].as_bool() == Some(true) => Type::IntOrString,
        Some(name) => named.into_iter().find(|kind| kind.name() == name).unwrap_or_default(),
        None if schema["format"].as_str() == Some("quantity") => Type::Quantity,
        None => Type::Any,
    }
}

fn list_type(schema: &Value) -> ListType {
    let keys = strings(&schema["x-kubernetes-list-map-keys"]);
    match schema["x-kubernetes-list-type"].as_str() {
        Some("set") => ListType::Set,
        Some("map") if !keys.is_empty() => ListType::Map(keys),
        _ => ListType::Atomic,
    }
}

fn strings(list: &Value) -> Vec<Str> {
    list.items().iter().filter_map(Value::as_string).cloned().collect()
}
