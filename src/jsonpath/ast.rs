//! A parsed JSONPath template.

use crate::value::{Str, Value};

/// One query in braces, or the text between two.
#[derive(Clone, Debug)]
pub struct Part {
    pub role: Role,
    pub selectors: Vec<Selector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Print,
    /// `{range ...}`: the parts up to `{end}` run once for each match.
    Range,
    End,
}

/// One step, from the matches so far to the next ones.
#[derive(Clone, Debug)]
pub enum Selector {
    Field(Str),
    /// `.*`
    Children,
    /// `..`
    Descendants,
    /// `[*]`
    Items,
    Index(i64),
    Slice(Slice),
    Union(Vec<Vec<Selector>>),
    Filter(Filter),
    /// One match, whatever came before.
    Text(Str),
    /// A number or a boolean, once for each match before it.
    Constant(Value),
    /// A bare word, which fails only when it is reached.
    Word(String),
}

impl Selector {
    pub fn is_open_ended(&self) -> bool {
        match self {
            Self::Items | Self::Descendants | Self::Filter(_) => true,
            Self::Union(choices) => choices.iter().flatten().any(Self::is_open_ended),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Slice {
    pub start: Option<i64>,
    pub end: Option<i64>,
    pub step: Option<i64>,
}

#[derive(Clone, Debug)]
pub struct Filter {
    pub left: Vec<Selector>,
    /// The operator as written, and its right side. Without one, the filter asks whether `left` exists.
    pub comparison: Option<(String, Vec<Selector>)>,
}
