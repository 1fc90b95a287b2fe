//! Reads the YAML files that Helm decodes into structs.

use crate::limits::Limits;
use crate::source::{Diagnostic, Span};
use crate::value::{FieldPath, Step, Value, format_float, positional};
use crate::yaml;

pub fn read_document(document: &Span, limits: &Limits) -> Result<Value, Diagnostic> {
    yaml::read_verbatim(document, &yaml::Options { limits: *limits, ..Default::default() })
        .map_err(|error| error.to_diagnostic())
}

/// A value with its place, read as leniently as Go decodes YAML into a struct.
pub struct YamlField<'a> {
    pub document: &'a Span,
    pub path: FieldPath,
    pub value: &'a Value,
}

impl<'a> YamlField<'a> {
    /// The mapping that is all of `document`.
    pub fn top(document: &'a Span, value: &'a Value) -> Result<Self, Diagnostic> {
        Self { document, path: FieldPath::default(), value }.mapping()
    }

    fn child(&self, step: impl Into<Step>, value: &'a Value) -> Self {
        Self { document: self.document, path: self.path.child(step), value }
    }

    /// Keys match in any case.
    pub fn get(&self, name: &str) -> Self {
        match self.value.entries().iter().rfind(|(key, _)| key.eq_ignore_ascii_case(name.as_bytes())) {
            Some((key, value)) => self.child(key, value),
            None => self.child(name, &Value::Nil),
        }
    }

    pub fn error(&self, message: String) -> Diagnostic {
        Diagnostic::error(message).at(&yaml::locate(self.document, &self.path).value.first_line())
    }

    fn mistyped(&self, expected: &str) -> Diagnostic {
        let subject = if self.path.is_empty() { "the file".into() } else { format!("`{}`", self.path.undotted()) };
        self.error(format!("{subject} must be {expected}, but is {}", self.value.described()))
    }

    pub fn present(self) -> Result<Self, Diagnostic> {
        if self.value.is_nil() { Err(self.mistyped("a mapping").help("remove the empty entry")) } else { Ok(self) }
    }

    pub fn mapping(self) -> Result<Self, Diagnostic> {
        if matches!(self.value, Value::Map(_) | Value::Nil) { Ok(self) } else { Err(self.mistyped("a mapping")) }
    }

    pub fn flag(self) -> Result<bool, Diagnostic> {
        match self.value {
            Value::Nil => Ok(false),
            Value::Bool(flag) => Ok(*flag),
            _ => Err(self.mistyped("true or false")),
        }
    }

    /// A number becomes text by way of a `float32`, which is how `appVersion: 1.10` turns into `1.1`.
    pub fn text(self) -> Result<String, Diagnostic> {
        match self.value {
            Value::Nil => Ok(String::new()),
            Value::Str(text) => Ok(text.to_string()),
            Value::Bool(flag) => Ok(flag.to_string()),
            Value::Int64(number) => Ok(number.to_string()),
            Value::Float(number) => Ok(format_float(positional(*number as f32).parse().unwrap_or(*number))),
            _ => Err(self.mistyped("a string")),
        }
    }

    /// Text with a space for each line break or tab, and no control characters.
    pub fn line(self) -> Result<String, Diagnostic> {
        let text = self.text()?;
        let spaced = text.chars().map(|character| if character.is_whitespace() { ' ' } else { character });
        Ok(spaced.filter(|character| !character.is_control()).collect())
    }

    pub fn list<T>(self, read: impl Fn(Self) -> Result<T, Diagnostic>) -> Result<Option<Vec<T>>, Diagnostic> {
        match self.value {
            Value::Nil => Ok(None),
            Value::List(items) => {
                let items = items.iter().enumerate().map(|(index, item)| read(self.child(index, item)));
                items.collect::<Result<_, _>>().map(Some)
            }
            _ => Err(self.mistyped("a list")),
        }
    }

    pub fn texts_by_key(self) -> Result<Option<Vec<(String, String)>>, Diagnostic> {
        let field = self.mapping()?;
        let Some(map) = field.value.as_map() else { return Ok(None) };
        let entries = map.entries().iter().map(|(key, value)| Ok((key.to_string(), field.child(key, value).text()?)));
        entries.collect::<Result<_, _>>().map(Some)
    }
}
