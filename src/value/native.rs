//! Go structs and named types, which function libraries define for themselves.

use std::any::Any;
use std::borrow::Cow;
use std::fmt::Debug;

use super::Value;

/// A value of a Go type that [`Value`] has no variant for. Its methods are in the function table, under its type name.
pub trait Native: Any + Debug + Send + Sync {
    /// What `%T` prints, such as `time.Time` or `*semver.Version`.
    fn type_name(&self) -> Cow<'static, str>;

    /// The exported fields of a struct, in the order of their declaration.
    fn fields(&self) -> Vec<(&'static str, Value)> {
        Vec::new()
    }

    fn field(&self, name: &str) -> Option<Value> {
        self.fields().into_iter().find(|(field, _)| *field == name).map(|(_, value)| value)
    }

    /// For a named scalar such as `time.Duration`, the plain value, which decides its kind, truth and order.
    fn underlying(&self) -> Option<Value> {
        None
    }

    /// The result of its `String` method, if it has one.
    fn to_go_string(&self) -> Option<String> {
        None
    }

    /// What `%#v` prints, unless that is just its exported fields.
    fn to_go_syntax(&self) -> Option<String> {
        None
    }

    /// The plain value that `encoding/json` writes for it, unless that is just its fields in order.
    fn to_json(&self) -> Option<Value> {
        self.underlying()
    }

    /// The error of its `MarshalJSON` method, if that fails.
    fn json_error(&self) -> Option<String> {
        None
    }
}

impl PartialEq for dyn Native {
    fn eq(&self, other: &Self) -> bool {
        let parts = |native: &Self| (native.type_name(), native.underlying(), native.to_go_string(), native.fields());
        parts(self) == parts(other)
    }
}
