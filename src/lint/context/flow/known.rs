//! What can be said of a value without running the template.

use std::hash::Hash;

use crate::source::Span;
use crate::value::Str;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Known {
    #[default]
    Unknown,
    /// The dot that the template starts with.
    Root,
    /// `.parameters`.
    Parameters,
    Parameter(Str),
    /// `.Values`, or something read from it.
    ChartValue,
    /// A string literal.
    Text(Str),
    /// Another literal, or what is made of literals alone.
    Constant,
    /// The result of `fail`, which is never used.
    Nothing,
}

impl Known {
    /// Whether nothing in the cluster has a say in it.
    pub const fn is_constant(&self) -> bool {
        matches!(self, Self::Text(_) | Self::Constant)
    }
}

/// A value on its way through a template.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Tracked {
    pub known: Known,
    /// The `keys` or `values` on whose order it depends.
    pub unordered: Option<Span>,
    /// The parameters whose truth `and`, `or` and `not` have made it from.
    pub tested: Vec<Str>,
}

impl Tracked {
    /// The parameters that decide whether it counts as true.
    pub fn deciding_parameters(&self) -> Vec<Str> {
        match &self.known {
            Known::Parameter(name) => vec![name.clone()],
            _ => self.tested.clone(),
        }
    }
}

impl From<Known> for Tracked {
    fn from(known: Known) -> Self {
        Self { known, unordered: None, tested: Vec::new() }
    }
}
