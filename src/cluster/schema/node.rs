//! One node of a structural schema.

use std::ops::Deref;
use std::sync::{LazyLock, OnceLock};

use super::{Rule, builtin};
use crate::sprig::regex::{self, Regex};
use crate::value::{Map, Step, Str, Value, find_by_key};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Type {
    #[default]
    Any,
    Object,
    Array,
    String,
    Integer,
    Number,
    Boolean,
    IntOrString,
    /// An amount of a resource in a built-in kind, such as `500m`.
    Quantity,
}

impl Type {
    /// As OpenAPI and the server's messages have it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Any | Self::Quantity => "",
            Self::Object => "object",
            Self::Array => "array",
            Self::String => "string",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::Boolean => "boolean",
            Self::IntOrString => "integer,string",
        }
    }
}

/// What makes two items of a list the same item.
#[derive(Debug, Default, PartialEq, Eq)]
pub enum ListType {
    /// Nothing does.
    #[default]
    Atomic,
    Set,
    /// The values of these keys.
    Map(Vec<Str>),
}

#[derive(Clone, Copy, Debug)]
pub struct Bound {
    pub limit: f64,
    pub is_exclusive: bool,
}

/// A regular expression in Go's syntax, compiled when it is first used.
#[derive(Debug)]
pub struct Pattern {
    text: String,
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), compiled: OnceLock::new() }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// `None` when the pattern does not compile.
    pub fn is_match(&self, text: &str) -> Option<bool> {
        let regex = self.compiled.get_or_init(|| regex::compile(&self.text).ok().as_deref().cloned());
        regex.as_ref().map(|regex| regex.is_match(text))
    }
}

/// What a value must be like. The default allows any value, and keeps no field of a mapping.
#[derive(Debug, Default)]
pub struct Schema {
    pub kind: Type,
    pub format: Str,
    pub is_nullable: bool,
    pub keeps_unknown_fields: bool,
    /// Whether it is a whole object, with `apiVersion`, `kind` and `metadata` whether it declares them or not.
    pub is_resource: bool,
    /// In a built-in kind this may be Go's zero value, and counts only for the key of a list item.
    pub default: Option<Value>,
    /// In a built-in kind these are always there when it is served, but the server may fill them in.
    pub required: Vec<Str>,
    /// The `enum`, or nothing.
    pub allowed: Vec<Value>,
    pub pattern: Option<Pattern>,
    /// Bounds on the characters of a string, the items of a list or the entries of a mapping.
    pub min_size: usize,
    pub max_size: Option<usize>,
    pub minimum: Option<Bound>,
    pub maximum: Option<Bound>,
    pub multiple_of: Option<f64>,
    pub list_type: ListType,
    /// Whether server-side apply replaces this mapping whole.
    pub is_atomic: bool,
    pub all_of: Vec<Self>,
    pub any_of: Vec<Self>,
    pub one_of: Vec<Self>,
    pub not: Option<Box<Self>>,
    pub rules: Vec<Rule>,
    /// For a built-in type, its name in the extract: `core.v1.ServicePort`, `v1/Service`.
    pub go_name: Option<&'static str>,
    /// For a built-in type, what the server puts in each absent field.
    pub go_defaults: Map,
    /// For a built-in type, the fields in which `""`, `0` or `false` is not the same as absent.
    pub keeps_zero: Vec<Str>,
    /// Sorted by name.
    pub(super) properties: Vec<(Str, Child)>,
    pub(super) items: Option<Child>,
    pub(super) values: Option<Child>,
}

/// A schema inside another. Built-in types refer to each other, and to themselves, by name.
#[derive(Debug)]
pub(super) enum Child {
    Own(Box<Schema>),
    BuiltIn(&'static builtin::Entry),
}

impl Deref for Child {
    type Target = Schema;

    #[inline]
    fn deref(&self) -> &Schema {
        match self {
            Self::Own(schema) => schema,
            Self::BuiltIn(entry) => entry.schema(),
        }
    }
}

impl From<Schema> for Child {
    fn from(schema: Schema) -> Self {
        Self::Own(Box::new(schema))
    }
}

impl Schema {
    /// A declared field.
    pub fn property(&self, name: impl AsRef<[u8]>) -> Option<&Self> {
        find_by_key(&self.properties, name.as_ref()).map(Deref::deref)
    }

    pub fn properties(&self) -> impl Iterator<Item = (&Str, &Self)> {
        self.properties.iter().map(|(name, child)| (name, &**child))
    }

    pub fn property_names(&self) -> impl ExactSizeIterator<Item = &Str> {
        self.properties.iter().map(|(name, _)| name)
    }

    pub const fn has_properties(&self) -> bool {
        !self.properties.is_empty()
    }

    pub fn items(&self) -> Option<&Self> {
        self.items.as_deref()
    }

    /// The schema of every entry, in a mapping with free keys.
    pub fn values(&self) -> Option<&Self> {
        self.values.as_deref()
    }

    /// The schema of the entry `key`: one that every resource has, a declared one, or a free one.
    pub fn field(&self, key: impl AsRef<[u8]>) -> Option<&Self> {
        static STRING: LazyLock<Schema> = LazyLock::new(super::build::string);
        match key.as_ref() {
            b"apiVersion" | b"kind" if self.is_resource => Some(&STRING),
            b"metadata" if self.is_resource => builtin::object_meta(),
            key => self.property(key).or_else(|| self.values()),
        }
    }

    pub fn at(&self, path: &[Step]) -> Option<&Self> {
        path.iter().try_fold(self, |schema, step| match step {
            Step::Key(key) => schema.field(key),
            Step::Index(_) => schema.items(),
        })
    }

    pub fn requires(&self, key: impl AsRef<[u8]>) -> bool {
        self.required.iter().any(|name| name.as_bytes() == key.as_ref())
    }

    pub fn list_keys(&self) -> &[Str] {
        if let ListType::Map(keys) = &self.list_type { keys } else { &[] }
    }

    /// The value of one of this list's keys in `item`, or its default.
    pub fn key_of<'a>(&'a self, item: &'a Value, key: &Str) -> Option<&'a Value> {
        item.get(key).or_else(|| self.items()?.property(key)?.default.as_ref())
    }

    /// What this list knows an item by: its keys, or else all of it.
    pub fn identity_of(&self, item: &Value) -> Value {
        match self.list_keys() {
            [] => item.clone(),
            keys => Value::Map(keys.iter().filter_map(|key| Some((key, self.key_of(item, key)?.clone()))).collect()),
        }
    }

    /// Whether this list takes two items for the same one.
    pub fn is_same_item(&self, one: &Value, other: &Value) -> bool {
        match &self.list_type {
            ListType::Atomic => false,
            ListType::Set => one == other,
            ListType::Map(keys) => keys.iter().all(|key| self.key_of(one, key) == self.key_of(other, key)),
        }
    }

    /// Only for custom kinds, whose schemas are trees.
    pub(super) fn has_rules(&self) -> bool {
        let mut children = self.properties().map(|(_, child)| child).chain(self.items()).chain(self.values());
        !self.rules.is_empty() || children.any(Self::has_rules)
    }
}
