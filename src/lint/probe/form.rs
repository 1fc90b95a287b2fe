//! The structure and the types of a value.

use crate::operator::Instance;
use crate::value::Value;

/// A value without its texts. Keys are texts too, so a mapping is only the sorted forms of its entries.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Scalar(&'static str),
    List(Vec<Self>),
    Map(Vec<Self>),
}

impl Form {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::List(list) => Self::List(list.iter().map(Self::of).collect()),
            Value::Map(map) => {
                let mut entries: Vec<_> = map.entries().iter().map(|(_, entry)| Self::of(entry)).collect();
                entries.sort();
                Self::Map(entries)
            }
            scalar => Self::Scalar(scalar.described()),
        }
    }

    /// How many of its parts are `wanted`.
    pub fn count(&self, wanted: &impl Fn(&Self) -> bool) -> usize {
        let inner = match self {
            Self::List(parts) | Self::Map(parts) => parts.iter().map(|part| part.count(wanted)).sum(),
            Self::Scalar(_) => 0,
        };
        inner + usize::from(wanted(self))
    }
}

/// The forms of the objects that an instance renders.
pub fn forms_of(instance: &Instance) -> Vec<Form> {
    instance.reconciliation.objects.iter().map(|object| Form::of(object.value())).collect()
}
