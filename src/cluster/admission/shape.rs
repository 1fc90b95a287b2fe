//! The first reading of an object: unknown fields, types, and the keys of list items.

use super::duplicates::repeated_items;
use super::field::{ObjectField, REDACTED, keys};
use super::problem::Phase;
use super::{Effect, Problem, ProblemKind, advice, decoding};
use crate::cluster::schema::{Definition, ListType, Schema, Type};
use crate::cluster::{Method, secrets};
use crate::value::{Str, Value, format_float};

pub(super) fn check(root: &ObjectField, definition: Definition, method: Method) {
    let is_secret = definition.is_built_in() && root.get("kind").text() == "Secret";
    let reader = Reader { method, is_secret, is_open: false, owner: None, is_go_struct: false };
    reader.read(root, definition.schema());
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    method: Method,
    is_secret: bool,
    /// Whether an enclosing schema keeps unknown fields. Apply then lets them pass, and pruning drops them later.
    is_open: bool,
    /// The schema of the nearest enclosing mapping that declares its fields.
    owner: Option<&'a Schema>,
    /// Whether the value is decoded into a Go type, as all of a built-in kind and the metadata of any kind are.
    is_go_struct: bool,
}

impl<'a> Reader<'a> {
    fn read(mut self, field: &ObjectField, schema: &'a Schema) {
        self.is_go_struct |= schema.go_name.is_some();
        match (field.value, schema.kind) {
            (Value::Nil, _) => {}
            (Value::Map(_), Type::Object | Type::Any) => self.read_entries(field, schema),
            (Value::List(_), Type::Array) => self.read_items(field, schema),
            (value, kind) if !fits(value, kind, self.is_go_struct) => self.wrong_type(field, schema),
            _ if self.is_go_struct => decoding::check_scalar(field, schema, self.owner, self.method),
            _ => {}
        }
    }

    fn read_entries(self, field: &ObjectField, schema: &'a Schema) {
        let is_open = (self.is_open || schema.keeps_unknown_fields) && schema.go_name.is_none();
        let owner = if schema.has_properties() { Some(schema) } else { self.owner };
        for (key, entry) in field.members() {
            match schema.field(key) {
                // A create decodes the metadata of a custom resource on its own.
                Some(child) if !self.method.is_apply() && child.go_name.is_some() && !self.is_go_struct => {
                    self.read(&entry.unnamed(), child);
                }
                Some(child) => Self { is_open, owner, ..self }.read(&entry, child),
                None if schema.keeps_unknown_fields => {}
                None => Self { is_open, ..self }.unknown_field(key, &entry, schema),
            }
        }
    }

    fn read_items(self, field: &ObjectField, list: &'a Schema) {
        if self.method.is_apply() && list.list_type != ListType::Atomic && !check_item_keys(field, list) {
            return;
        }
        if let Some(schema) = list.items() {
            let reader = Self { is_open: self.is_open || list.keeps_unknown_fields, ..self };
            field.keyed_items(list).for_each(|item| reader.read(&item, schema));
        }
    }

    fn unknown_field(self, key: &Str, entry: &ObjectField, schema: &Schema) {
        let help = advice::for_unknown_field(key, schema, self.owner);
        let is_refused = self.method.is_apply() && !self.is_open && (schema.has_properties() || schema.is_resource);
        let (effect, message) = if is_refused {
            (Effect::Refused, format!("{}: field not declared in schema", entry.patch_path()))
        } else {
            (Effect::Dropped, format!("unknown field {:?}", entry.path().undotted()))
        };
        entry.add(Problem { effect, ..entry.problem(Phase::Patch, ProblemKind::UnknownField, message, help) });
    }

    fn wrong_type(self, field: &ObjectField, schema: &Schema) {
        match self.method {
            Method::Apply { .. } => {
                let is_data = self.is_secret && secrets::fields().iter().any(|data| field.path().starts_with(data));
                let is_secret = is_data || field.value.origin().is_secret();
                let message = format!("{}: {}", field.patch_path(), mismatch(field.value, schema.kind, is_secret));
                field.refuse_at(
                    Phase::Patch,
                    ProblemKind::WrongType,
                    message,
                    advice::for_wrong_type(field.value, schema),
                );
            }
            Method::Put if self.is_go_struct => decoding::wrong_type(field, schema, self.owner),
            // The validation of a custom resource reports it.
            Method::Put => {}
        }
    }
}

/// Apply tells only strings, numbers, booleans, lists and mappings apart.
fn fits(value: &Value, kind: Type, is_go_struct: bool) -> bool {
    match kind {
        Type::Any => true,
        Type::Object | Type::Array => false,
        Type::String => matches!(value, Value::Str(_)),
        Type::Integer | Type::Number => value.as_f64().is_some(),
        Type::Boolean => matches!(value, Value::Bool(_)),
        Type::IntOrString | Type::Quantity => !is_go_struct || !matches!(value, Value::List(_) | Value::Map(_)),
    }
}

/// Returns whether every item has the form of one, so that it can be read.
fn check_item_keys(field: &ObjectField, list: &Schema) -> bool {
    let mut are_readable = true;
    for (index, item) in field.items().enumerate() {
        if let Some(fault) = unidentifiable(item.value, list) {
            let help = match list.list_keys().first() {
                Some(key) => format!("write each item as a mapping with `{key}`"),
                None => "remove the empty item".into(),
            };
            let message = format!("{}: element {index}: {fault}", field.patch_path());
            item.refuse_at(Phase::Patch, ProblemKind::WrongType, message, help);
            are_readable = false;
        }
    }
    let repeated = if are_readable { repeated_items(list, field.value.items()) } else { Vec::new() };
    for item in repeated.into_iter().filter_map(|index| field.item(index)) {
        let message = format!("{}: duplicate entries for key {}", field.patch_path(), keys(list, item.value));
        item.refuse_at(Phase::Patch, ProblemKind::Duplicate, message, "an earlier item is the same one: keep only one");
    }
    are_readable
}

fn unidentifiable(item: &Value, list: &Schema) -> Option<String> {
    let fault = match (list.list_keys(), item) {
        ([], Value::Nil) => "without keys has an element that's an explicit null".into(),
        ([], _) => return None,
        (_, Value::Nil) => "with keys may not have a null element".into(),
        (keys, Value::Map(_)) if keys.iter().any(|key| list.key_of(item, key).is_some()) => return None,
        (keys, Value::Map(_)) => format!(
            "with keys has an element that omits all key fields [{}] (and doesn't have default values for any key \
             fields)",
            keys.iter().map(|key| format!("{key:?}")).collect::<Vec<_>>().join(" ")
        ),
        _ => "with keys may not have non-map elements".into(),
    };
    Some(format!("associative list {fault}"))
}

/// Apply's complaint, which prints its own Go wrapper around the value.
fn mismatch(value: &Value, kind: Type, is_secret: bool) -> String {
    let printed = |as_literal| if is_secret { REDACTED.into() } else { go_text(value, as_literal) };
    let expected = match kind {
        Type::String => return format!("expected string, got &value.valueUnstructured{{Value:{}}}", printed(true)),
        Type::Integer | Type::Number => return format!("expected numeric (int or float), got {}", value.type_name()),
        Type::Object => "map",
        Type::Array => "list",
        Type::Boolean => "boolean",
        Type::Any | Type::IntOrString | Type::Quantity => "any scalar",
    };
    format!("expected {expected}, got &{{{}}}", printed(false))
}

/// Go's `%#v` or `%v`.
fn go_text(value: &Value, as_literal: bool) -> String {
    let text = |value: &Value| go_text(value, as_literal);
    let parts: Vec<String> = match value {
        Value::List(list) => list.iter().map(text).collect(),
        _ => value.entries().iter().map(|(key, value)| format!("{}:{}", text(&key.into()), text(value))).collect(),
    };
    match (value, as_literal) {
        (Value::List(_) | Value::Map(_), true) => format!("{}{{{}}}", value.type_name(), parts.join(", ")),
        (Value::List(_), false) => format!("[{}]", parts.join(" ")),
        (Value::Map(_), false) => format!("map[{}]", parts.join(" ")),
        (Value::Nil, true) => "interface {}(nil)".into(),
        (Value::Nil, false) => "<nil>".into(),
        (Value::Str(text), false) => text.to_string(),
        (Value::Float(number), _) => format_float(*number),
        _ => crate::json::to_string(value),
    }
}
