//! What to write instead of a value of the wrong type, or a field that does not exist.

use crate::cluster::schema::{Schema, Type};
use crate::text::{nearest, some_of};
use crate::value::{Str, Value};

pub(super) fn for_wrong_type(value: &Value, schema: &Schema) -> String {
    let found = value.described();
    let is_scalar = !matches!(value, Value::List(_) | Value::Map(_));
    let holds_scalar = |text: &str| text.parse::<f64>().is_ok() || matches!(text, "true" | "false");
    match (schema.kind, value) {
        (Type::Array, Value::Nil) => "nothing follows the key, which is null: write `[]`, or leave the key out".into(),
        (Type::Object, Value::Nil) => "nothing follows the key, which is null: write `{}`, or leave the key out".into(),
        (_, Value::Nil) => "this is null: give it a value, or leave it out".into(),
        (Type::String, Value::Bool(_)) => {
            "quote it, in a template with `| quote`: YAML also reads `yes`, `no`, `on` and `off` as booleans".into()
        }
        (Type::String, _) if is_scalar => format!("quote it, in a template with `| quote`: YAML reads this as {found}"),
        (Type::String, _) => format!("this is {found}: write a string, or encode it with `| toJson | quote`"),
        (Type::Integer | Type::Number | Type::Boolean, Value::Str(text)) if holds_scalar(&text.to_str()) => {
            format!("remove the quotes: this must be {}", expected(schema.kind))
        }
        (Type::Array, _) => format!("this is {found}: write a list, as `[...]` or with `- ` before each item"),
        (Type::Object, _) if schema.has_properties() => format!("write a mapping of {}", field_names(schema)),
        (kind, _) => format!("write {}, not {found}", expected(kind)),
    }
}

const fn expected(kind: Type) -> &'static str {
    match kind {
        Type::Any => "a value",
        Type::Object => "a mapping",
        Type::Array => "a list",
        Type::String => "a string",
        Type::Integer => "a whole number",
        Type::Number => "a number",
        Type::Boolean => "`true` or `false`",
        Type::IntOrString => "a whole number or a string",
        Type::Quantity => "a quantity such as `500m` or `2Gi`",
    }
}

/// `outer` is the schema of the mapping one level up, where a badly indented field belongs.
pub(super) fn for_unknown_field(key: &Str, schema: &Schema, outer: Option<&Schema>) -> String {
    let inner = schema.properties().find(|(_, child)| child.property(key).is_some());
    let similar = nearest(&key.to_str(), schema.property_names().map(Str::to_str));
    match (similar, inner) {
        (Some(name), _) => format!("did you mean `{name}`?"),
        _ if outer.is_some_and(|outer| outer.property(key).is_some()) => {
            format!("`{key}` belongs one level up: check its indentation")
        }
        (_, Some((parent, _))) => format!("`{key}` belongs under `{parent}`"),
        _ if schema.property("matchLabels").is_some() => "labels to select go under `matchLabels`".into(),
        _ if schema.has_properties() => format!("remove it; the fields here are {}", field_names(schema)),
        _ => "declare it in the CRD, or give its parent `x-kubernetes-preserve-unknown-fields: true`".into(),
    }
}

fn field_names(schema: &Schema) -> String {
    some_of(schema.property_names().map(|name| format!("`{name}`")), 12)
}
