//! A short way to write a schema in Rust.

use super::{ListType, Pattern, Reason, Rule, Schema, Test, Type};
use crate::value::{FieldPath, Str, Value};

fn of(kind: Type) -> Schema {
    Schema { kind, ..Schema::default() }
}

/// Any JSON value, kept whole.
pub fn anything() -> Schema {
    Schema { keeps_unknown_fields: true, ..Schema::default() }
}

/// A mapping whose contents are not described.
pub fn open_object() -> Schema {
    Schema { kind: Type::Object, ..anything() }
}

pub fn string() -> Schema {
    of(Type::String)
}

pub fn non_empty_string() -> Schema {
    string().at_least(1)
}

pub fn one_of(names: &[&str]) -> Schema {
    Schema { allowed: names.iter().copied().map(Value::from).collect(), ..string() }
}

pub fn boolean() -> Schema {
    of(Type::Boolean)
}

pub fn int_or_string() -> Schema {
    of(Type::IntOrString)
}

pub fn list(items: Schema) -> Schema {
    Schema { items: Some(items.into()), ..of(Type::Array) }
}

pub fn strings() -> Schema {
    list(string())
}

/// A list in which no two items have the same `name`.
pub fn list_by_name(items: Schema) -> Schema {
    Schema { list_type: ListType::Map(vec!["name".into()]), ..list(items) }
}

pub fn map(values: Schema) -> Schema {
    Schema { values: Some(values.into()), ..of(Type::Object) }
}

/// A name that ends in `!` is that of a required field.
pub fn object(fields: impl IntoIterator<Item = (&'static str, Schema)>) -> Schema {
    of(Type::Object).with(fields)
}

pub fn label_selector() -> Schema {
    let requirement = object([("key!", string()), ("operator!", string()), ("values", strings())]);
    object([("matchLabels", map(string())), ("matchExpressions", list(requirement))])
}

impl Schema {
    /// More fields, named as for [`object`].
    pub fn with(mut self, fields: impl IntoIterator<Item = (&'static str, Self)>) -> Self {
        for (marked, schema) in fields {
            let name = Str::from(marked.trim_end_matches('!'));
            if marked.ends_with('!') {
                self.required.push(name.clone());
            }
            self.properties.push((name, schema.into()));
        }
        self.required.sort();
        self.properties.sort_by(|a, b| a.0.cmp(&b.0));
        self
    }

    pub fn resource(self) -> Self {
        Self { kind: Type::Object, is_resource: true, ..self }
    }

    pub fn nullable(self) -> Self {
        Self { is_nullable: true, ..self }
    }

    pub fn at_least(self, min_size: usize) -> Self {
        Self { min_size, ..self }
    }

    pub fn at_most(self, max_size: usize) -> Self {
        Self { max_size: Some(max_size), ..self }
    }

    pub fn matching(self, pattern: &str) -> Self {
        Self { pattern: Some(Pattern::new(pattern)), ..self }
    }

    pub fn defaulting_to(self, default: impl Into<Value>) -> Self {
        Self { default: Some(default.into()), ..self }
    }

    pub fn rule(mut self, fault: fn(&Value) -> Option<FieldPath>, message: &str, help: &'static str) -> Self {
        let (test, message) = (Test::Coded { fault, help }, Some(message.into()));
        self.rules.push(Rule { test, message, reason: Reason::Invalid, field_path: FieldPath::default() });
        self
    }
}
