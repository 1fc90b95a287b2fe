//! Helm's Go structs, as templates see them.

use std::borrow::Cow;
use std::sync::Arc;

use crate::value::{CollectionType, List, Native, Value};

/// A struct that is nothing but its fields.
#[derive(Debug)]
pub struct GoStruct {
    type_name: &'static str,
    fields: Vec<StructField>,
    text: Option<String>,
    /// The struct that its first fields are promoted from, with its name.
    embedded: Option<(&'static str, Value)>,
}

#[derive(Clone, Debug)]
struct StructField {
    name: &'static str,
    /// `None` when JSON leaves the field out.
    json_name: Option<&'static str>,
    value: Value,
}

impl GoStruct {
    pub const fn new(type_name: &'static str) -> Self {
        Self { type_name, fields: Vec::new(), text: None, embedded: None }
    }

    /// A struct that has the fields of `inner`, and `inner` itself under `name`.
    pub fn embedding(type_name: &'static str, name: &'static str, inner: Self) -> Self {
        Self { fields: inner.fields.clone(), embedded: Some((name, inner.into())), ..Self::new(type_name) }
    }

    /// A field that has the same name in JSON.
    pub fn plain(self, name: &'static str, value: impl Into<Value>) -> Self {
        self.tagged(name, name, value)
    }

    pub fn tagged(mut self, name: &'static str, json_name: &'static str, value: impl Into<Value>) -> Self {
        self.fields.push(StructField { name, json_name: Some(json_name), value: value.into() });
        self
    }

    /// A field tagged `omitempty`.
    pub fn optional(mut self, name: &'static str, json_name: &'static str, value: impl Into<Value>) -> Self {
        let value = value.into();
        let is_empty = match &value {
            Value::Bool(flag) => !flag,
            Value::Str(text) => text.is_empty(),
            other => other.items().is_empty() && other.entries().is_empty(),
        };
        self.fields.push(StructField { name, json_name: (!is_empty).then_some(json_name), value });
        self
    }

    /// Gives it a `String` method.
    pub fn printed_as(self, text: String) -> Self {
        Self { text: Some(text), ..self }
    }
}

impl From<GoStruct> for Value {
    fn from(value: GoStruct) -> Self {
        Self::Native(Arc::new(value))
    }
}

impl Native for GoStruct {
    fn type_name(&self) -> Cow<'static, str> {
        self.type_name.into()
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        self.fields.iter().map(|field| (field.name, field.value.clone())).collect()
    }

    fn field(&self, name: &str) -> Option<Value> {
        let own = self.fields.iter().map(|field| (field.name, &field.value));
        let embedded = self.embedded.iter().map(|(name, value)| (*name, value));
        own.chain(embedded).find(|(known, _)| *known == name).map(|(_, value)| value.clone())
    }

    fn to_go_string(&self) -> Option<String> {
        self.text.clone()
    }

    /// Another struct and not a map, so that the fields keep their order.
    fn to_json(&self) -> Option<Value> {
        if self.fields.iter().all(|field| field.json_name == Some(field.name)) {
            return None;
        }
        let written = self.fields.iter().filter_map(|field| Some((field.json_name?, field.value.clone())));
        Some(written.fold(Self::new(self.type_name), |json, (name, value)| json.plain(name, value)).into())
    }
}

/// A typed slice, which is nil when there are no `items` at all.
pub fn slice<T: Into<Value>>(of: &'static CollectionType, items: Option<impl IntoIterator<Item = T>>) -> List {
    items.map_or_else(|| List::nil(of), |items| List::typed(of, items.into_iter().map(Into::into).collect()))
}
