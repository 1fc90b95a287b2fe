//! The strings of a cluster that a probe can change: whole fields, and the values inside a field that holds JSON.

use super::cluster::{ClusterEdit, ObjectField, StringConstraint};
use crate::json;
use crate::source::Span;
use crate::value::{FieldPath, Step, Str, Value};

/// Of the strings inside one field, this many are probed.
const MAX_INNER_STRINGS: usize = 12;

pub struct TextField<'a> {
    pub field: &'a ObjectField,
    pub text: Str,
    pub constraint: StringConstraint,
    /// For a string inside JSON, the whole document and the way to the string.
    inside: Option<(Value, FieldPath)>,
}

impl<'a> TextField<'a> {
    /// The field itself, and then the strings in it if it holds JSON. The first item of a list stands for all.
    pub fn all_in(field: &'a ObjectField, text: Str, constraint: StringConstraint) -> Vec<Self> {
        let document = json_in(&text);
        let mut all = vec![Self { field, text, constraint, inside: None }];
        if let Some(document) = &document {
            document.walk(&mut |path, value| {
                let is_first = path.iter().all(|step| !matches!(step, Step::Index(1..)));
                if let Value::Str(text) = value
                    && is_first
                    && all.len() <= MAX_INNER_STRINGS
                {
                    all.push(Self {
                        field,
                        text: text.clone(),
                        constraint,
                        inside: Some((document.clone(), path.clone())),
                    });
                }
            });
        }
        all
    }

    pub const fn is_inside_json(&self) -> bool {
        self.inside.is_some()
    }

    /// The edit that puts `value` in its place.
    pub fn edit(&self, value: impl Into<Value>) -> ClusterEdit {
        match &self.inside {
            Some((document, path)) => ClusterEdit::text(self.field, json::to_string(&document.with_at(path, value))),
            None => ClusterEdit::Set(self.field.clone(), value.into()),
        }
    }
}

/// A key that a template looked for in the JSON that a field holds.
pub struct JsonLookup {
    pub field: ObjectField,
    pub document: Value,
    /// Ends with the key.
    pub path: FieldPath,
    pub span: Span,
}

impl JsonLookup {
    pub fn is_found(&self) -> bool {
        self.document.at(&self.path).is_some()
    }

    pub fn adding(&self, text: &str) -> ClusterEdit {
        ClusterEdit::text(&self.field, json::to_string(&self.document.with_at(&self.path, text)))
    }

    pub fn removing(&self) -> ClusterEdit {
        ClusterEdit::text(&self.field, json::to_string(&self.document.without_at(&self.path)))
    }
}

/// The list or the mapping that a text is the JSON of.
pub fn json_in(text: &Str) -> Option<Value> {
    let is_collection = matches!(text.trim_ascii_start().first(), Some(b'[' | b'{'));
    if is_collection { json::parse(text, json::Numbers::Kubernetes).ok() } else { None }
}
