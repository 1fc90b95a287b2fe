//! Why a JSONPath cannot be parsed or run.

use crate::json;
use crate::value::{Str, Value, format_float};

/// It prints as kubectl's message.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("unclosed action")]
    UnclosedAction,
    #[error("unrecognized character in action: {}", code_point(*.0))]
    UnexpectedCharacter(char),
    #[error("invalid multiple recursive descent")]
    RepeatedDescent,
    #[error("cannot parse number {0}")]
    InvalidNumber(String),
    #[error("unterminated array")]
    UnterminatedArray,
    #[error("invalid array index {0}")]
    InvalidIndex(String),
    #[error("array index {0} is not a number")]
    IndexNotANumber(String),
    #[error("unterminated filter")]
    UnterminatedFilter,
    #[error("unclosed array expect ]")]
    UnclosedFilter,
    #[error("unterminated quoted string")]
    UnterminatedString,
    #[error("unquote string {0} error invalid syntax")]
    InvalidEscape(String),

    #[error("{0} is not found")]
    NotFound(Str),
    #[error("unrecognized identifier {0}")]
    UnknownWord(String),
    #[error("not in range, nothing to end")]
    StrayEnd,
    #[error("{} is not array or slice", .0.type_name())]
    NotAList(Value),
    #[error("array index out of bounds: index {index}, length {length}")]
    OutOfBounds { index: i64, length: i64 },
    #[error("starting index {start} is greater than ending index {end}")]
    BackwardSlice { start: i64, end: i64 },
    #[error("step must be > 0")]
    InvalidStep,
    #[error("{} is not array or slice and cannot be filtered", printed(.0))]
    NotFilterable(Value),
    #[error("can only compare one element at a time")]
    SeveralOperands,
    #[error("unrecognized filter operator {0}")]
    UnknownOperator(String),
    #[error("invalid type for comparison")]
    NotComparable,
    #[error("incompatible types for comparison")]
    MixedTypes,
    #[error(transparent)]
    Unprintable(#[from] json::Unsupported),
    /// Our own bound; kubectl has none.
    #[error("the path nests too deeply or visits too many values")]
    Runaway,
}

impl Error {
    /// What to write instead, where the message leaves that open.
    pub fn help(&self) -> Option<&'static str> {
        Some(match self {
            Self::UnexpectedCharacter('&' | '|') => "a filter holds one comparison: there is no `&&` or `||`",
            Self::UnexpectedCharacter('~') => "there are no regular expressions: compare with `==`",
            Self::UnknownOperator(_) => "the operators are `==`, `!=`, `<`, `<=`, `>` and `>=`",
            Self::InvalidIndex(_) => {
                r"brackets hold `0`, `1:3`, `*`, `?(@.a==1)` or a key in single quotes: `['a\.b']`"
            }
            Self::NotFound(_) => r"check the key; a dot inside one is escaped, as in `.labels.app\.io/team`",
            Self::UnknownWord(_) => "put a dot before a key, and quotes around a string",
            Self::OutOfBounds { .. } => "an index fails on a list that is too short; `[*]` or a filter does not",
            Self::NotAList(_) | Self::NotFilterable(_) => {
                "only a list takes an index or a filter; `.*` gives a map's values"
            }
            Self::MixedTypes => "both sides must be strings, or integers, or decimals, or booleans",
            Self::NotComparable => "lists, maps and null cannot be compared, and booleans have no order",
            _ => return None,
        })
    }
}

fn code_point(character: char) -> String {
    let is_shown = !character.is_control() && !character.is_whitespace();
    let shown = if is_shown { format!(" '{character}'") } else { String::new() };
    format!("U+{:04X}{shown}", u32::from(character))
}

/// As Go's `%v`.
fn printed(value: &Value) -> String {
    let spaced = |parts: &mut dyn Iterator<Item = String>| parts.collect::<Vec<_>>().join(" ");
    match value {
        Value::Nil => "<nil>".into(),
        Value::Str(string) => string.to_string(),
        Value::Float(number) => format_float(*number),
        Value::List(list) => format!("[{}]", spaced(&mut list.iter().map(printed))),
        Value::Map(map) => {
            format!(
                "map[{}]",
                spaced(&mut map.entries().iter().map(|(key, value)| format!("{key}:{}", printed(value))))
            )
        }
        other => json::to_string(other),
    }
}
