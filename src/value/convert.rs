//! Conversions into values, and between values and serde's JSON tree.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::{List, Map, Str, Value};

macro_rules! strings_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Str {
            #[inline]
            fn from(text: $source) -> Self {
                Self::new(text.as_ref())
            }
        }

        impl From<$source> for Value {
            #[inline]
            fn from(text: $source) -> Self {
                Self::Str(text.into())
            }
        }
    )*};
}

strings_from!(&str, &String, String, &[u8], Vec<u8>, Cow<'_, [u8]>);

macro_rules! values_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            #[inline]
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

values_from!(bool => Bool, i64 => Int64, f64 => Float, Str => Str, &Str => Str, Cow<'_, str> => Str);
values_from!(List => List, Vec<Value> => List, Map => Map);

impl From<&Self> for Str {
    fn from(string: &Self) -> Self {
        string.clone()
    }
}

impl From<Cow<'_, str>> for Str {
    fn from(text: Cow<'_, str>) -> Self {
        Self::new(text.as_bytes())
    }
}

/// Numbers are typed as in a Kubernetes object.
impl From<&serde_json::Value> for Value {
    fn from(json: &serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::Nil,
            Json::Bool(value) => Self::Bool(*value),
            Json::Number(number) => {
                number.as_i64().map(Self::Int64).or_else(|| number.as_f64().map(Self::Float)).unwrap_or_default()
            }
            Json::String(text) => text.into(),
            Json::Array(items) => Self::List(items.iter().collect()),
            Json::Object(entries) => Self::Map(entries.iter().collect()),
        }
    }
}

impl From<serde_json::Value> for Value {
    fn from(json: serde_json::Value) -> Self {
        Self::from(&json)
    }
}

impl Value {
    /// For crates that take serde's tree. This is not Go's `toJson`; the `json` module has that.
    pub fn to_serde(&self) -> serde_json::Value {
        serde_json::to_value(self).unwrap_or_default()
    }
}

impl Serialize for Str {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_str())
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Nil | Self::Complex(..) => serializer.serialize_unit(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Int(number) | Self::Int64(number) => number.serialize(serializer),
            Self::Uint8(number) => number.serialize(serializer),
            Self::Uint64(number) => number.serialize(serializer),
            Self::Float(number) => number.serialize(serializer),
            Self::Str(string) => string.serialize(serializer),
            Self::List(list) => serializer.collect_seq(list.iter()),
            Self::Map(map) => serializer.collect_map(map.entries().iter().map(|(key, value)| (key, value))),
            Self::Native(native) => match native.to_json() {
                Some(plain) => plain.serialize(serializer),
                None => serializer.collect_map(native.fields()),
            },
        }
    }
}
