//! The scalars of built-in types, as Go decodes them: whole numbers, bytes, times, quantities and enums.

use super::field::{ObjectField, shown};
use super::problem::Phase;
use super::{ProblemKind, advice};
use crate::cluster::Method;
use crate::cluster::quantity::Quantity;
use crate::cluster::schema::{Schema, Type};
use crate::value::Value;

/// `owner` is the struct that the field belongs to.
pub(super) fn check_scalar(field: &ObjectField, schema: &Schema, owner: Option<&Schema>, method: Method) {
    match (schema.kind, field.value) {
        (Type::String, Value::Str(text)) => check_string(field, text, schema, method),
        (Type::Quantity, value) => {
            if let Err(error) = Quantity::of(value) {
                let help = "write a number with a unit such as `500m`, `2`, `10k`, `512Mi` or `1Gi`; there is no `B`";
                field.refuse_at(Phase::Decoding(method), ProblemKind::InvalidValue, error.to_string(), help);
            }
        }
        (Type::IntOrString, Value::Str(_)) => {}
        (Type::Integer | Type::IntOrString, _) => check_integer(field, schema, owner, method),
        _ => {}
    }
}

fn check_string(field: &ObjectField, text: &[u8], schema: &Schema, method: Method) {
    let refuse = |message, help| field.refuse_at(Phase::Decoding(method), ProblemKind::InvalidValue, message, help);
    if schema.format == "byte" {
        if let Some(offset) = base64_fault(text) {
            let prefix = if method.is_apply() { "error decoding from json: " } else { "" };
            let help = "encode it, in a template with `| b64enc`; a Secret takes plain text under `stringData`";
            refuse(format!("{prefix}illegal base64 data at input byte {offset}"), help);
        }
    } else if schema.format == "date-time" {
        if !is_timestamp(field.text()) {
            let message = format!("parsing time {} as \"2006-01-02T15:04:05Z07:00\"", shown(field.value));
            refuse(message, "write a time such as `2026-01-02T15:04:05Z`");
        }
    } else if !schema.allowed.is_empty() && !text.is_empty() && !schema.allowed.contains(field.value) {
        // Of this one list, the server does not say which item it means.
        let field = if field.name() == "accessModes" { field.unnamed() } else { *field };
        field.unsupported(field.value, &schema.allowed.iter().filter_map(Value::as_str).collect::<Vec<_>>());
    }
}

fn check_integer(field: &ObjectField, schema: &Schema, owner: Option<&Schema>, method: Method) {
    let whole = field.value.as_f64().filter(|number| number.fract() == 0.0);
    let fits = whole.is_some_and(|number| schema.format != "int32" || i32::try_from(number as i64).is_ok());
    let message = match (method, schema.kind) {
        _ if fits => return,
        (Method::Put, _) => return wrong_type(field, schema, owner),
        // Apply cuts a number down to its type without a word.
        (Method::Apply { .. }, Type::Integer) if whole.is_some() => return,
        (Method::Apply { .. }, Type::Integer) => format!("cannot convert float64 to {}", schema.format),
        (Method::Apply { .. }, _) => {
            format!("json: cannot unmarshal {} into Go value of type int32", found(field.value, schema))
        }
    };
    field.refuse_at(
        Phase::Decoding(method),
        ProblemKind::WrongType,
        message,
        advice::for_wrong_type(field.value, schema),
    );
}

/// Refuses a create in the words of Go's JSON decoder.
pub(super) fn wrong_type(field: &ObjectField, schema: &Schema, owner: Option<&Schema>) {
    let message = match Quantity::of(field.value) {
        Err(error) if schema.kind == Type::Quantity => error.to_string(),
        _ => format!(
            "json: cannot unmarshal {} into Go struct field {} of type {}",
            found(field.value, schema),
            struct_field(field, schema, owner),
            go_type(schema)
        ),
    };
    let help = advice::for_wrong_type(field.value, schema);
    field.refuse_at(Phase::Decoding(Method::Put), ProblemKind::WrongType, message, help);
}

fn found(value: &Value, schema: &Schema) -> String {
    match value {
        Value::Bool(_) => "bool".into(),
        Value::Str(_) => "string".into(),
        Value::List(_) => "array".into(),
        Value::Map(_) => "object".into(),
        _ if matches!(schema.kind, Type::Integer | Type::IntOrString) => format!("number {}", shown(value)),
        _ => "number".into(),
    }
}

/// The innermost struct, then every field on the way from the root: `ServicePort.spec.ports.port`.
fn struct_field(field: &ObjectField, schema: &Schema, owner: Option<&Schema>) -> String {
    let path = field.server_path();
    let is_map_value = |(_, child): (_, &Schema)| child.values().is_some_and(|values| std::ptr::eq(values, schema));
    let key = if owner.is_some_and(|owner| owner.properties().any(is_map_value)) {
        format!(".{}", field.name())
    } else {
        String::new()
    };
    // Every other piece is an index.
    let names: String = path.strip_suffix(&key).unwrap_or(&path).split(['[', ']']).step_by(2).collect();
    let owner = owner.and_then(|owner| owner.go_name?.rsplit(['.', '/']).next()).unwrap_or_default();
    format!("{owner}.{names}")
}

fn go_type(schema: &Schema) -> String {
    match (schema.go_name, schema.items(), schema.values(), schema.kind) {
        (Some(name), ..) => name.split_once('.').map_or(name, |(_, in_package)| in_package).into(),
        (_, Some(items), ..) => format!("[]{}", go_type(items)),
        (_, _, Some(values), _) => format!("map[string]{}", go_type(values)),
        (.., Type::Boolean) => "bool".into(),
        (.., Type::Integer | Type::IntOrString) => schema.format.to_string(),
        (.., Type::String) if schema.format == "byte" => "[]uint8".into(),
        (.., kind) => kind.name().into(),
    }
}

/// RFC 3339.
pub(super) fn is_timestamp(text: &str) -> bool {
    let has_seconds = text.as_bytes().get(16) == Some(&b':');
    has_seconds && text.as_bytes().get(10) != Some(&b' ') && text.parse::<jiff::Timestamp>().is_ok()
}

const fn is_line_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Where Go's decoder gives up. It skips line breaks, and wants padding.
pub(super) fn base64_fault(text: &[u8]) -> Option<usize> {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
    let mut rest = text.iter().enumerate().filter(|(_, byte)| !is_line_break(byte)).peekable();
    let mut digits = 0;
    while rest.next_if(|(_, byte)| is_digit(byte)).is_some() {
        digits += 1;
    }
    match (digits % 4, rest.next()) {
        (0, None) => None,
        (left_over, None) => Some(text.len() - left_over),
        (3, Some((_, b'='))) => rest.next().map(|(offset, _)| offset),
        (2, Some((_, b'='))) => match rest.next() {
            Some((_, b'=')) => rest.next().map(|(offset, _)| offset),
            Some((offset, _)) => Some(offset - 1),
            None => Some(text.len()),
        },
        (_, Some((offset, _))) => Some(offset),
    }
}

/// The length of what valid base64 stands for.
pub(super) fn decoded_len(text: &[u8]) -> usize {
    text.iter().filter(|byte| !is_line_break(byte) && **byte != b'=').count() * 3 / 4
}
