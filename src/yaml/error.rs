//! Why Kubernetes would not read a text.

use std::ops::Range;

use crate::limits::{Exceeded, Limit};
use crate::source::Span;
use crate::value::format_float;

/// A fault in YAML text. It prints as Go's message, whose line numbers count from the document and are often one short.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{kind}")]
pub struct Error {
    pub span: Span,
    pub kind: ErrorKind,
    pub(super) document: Span,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum ErrorKind {
    #[error("invalid Yaml document separator: {0}")]
    Separator(String),
    #[error("yaml: {}{problem}", line_prefix(*.go_line))]
    Syntax {
        problem: String,
        go_line: usize,
        /// The start of the scalar or the collection that was being read.
        opened: Option<Span>,
    },
    #[error("yaml: unknown anchor '{0}' referenced")]
    UnknownAnchor(String),
    #[error("yaml: anchor '{0}' value contains itself")]
    RecursiveAnchor(String),
    #[error("yaml: document contains excessive aliasing")]
    ExcessiveAliasing,
    #[error("yaml: map merge requires map or sequence of maps as the value")]
    InvalidMerge,
    #[error("yaml: invalid map key: {0}")]
    CollectionAsKey(String),
    /// A key that is null, or a `number` beyond `int64`.
    #[error("Unsupported map key of type: {}, value: {value}", unsupported_key(*.number))]
    UnsupportedKey { number: Option<u64>, value: String },
    #[error("yaml: cannot decode !!{found} `{text}` as a !!{wanted}")]
    WrongTag { found: &'static str, text: Box<str>, wanted: Box<str> },
    #[error("yaml: !!binary value contains invalid base64 data")]
    InvalidBinary,
    #[error("json: unsupported value: {}", format_float(*.0))]
    NotFinite(f64),
    #[error("yaml: {}", exceeded_text(*.0))]
    Exceeded(Exceeded),
}

fn line_prefix(line: usize) -> String {
    if line == 0 { String::new() } else { format!("line {line}: ") }
}

fn unsupported_key(number: Option<u64>) -> String {
    number.map_or_else(|| "%!s(<nil>), key: <nil>".into(), |number| format!("uint64, key: {number:#x}"))
}

fn exceeded_text(exceeded: Exceeded) -> String {
    match exceeded.limit {
        Limit::Depth => format!("exceeded max depth of {}", exceeded.allowed),
        _ => exceeded.to_string(),
    }
}

impl Error {
    pub(super) fn new(document: &Span, range: Range<usize>, kind: ErrorKind) -> Self {
        Self { span: document.part(range), kind, document: document.clone() }
    }

    pub const fn exceeded(&self) -> Option<Exceeded> {
        if let ErrorKind::Exceeded(exceeded) = self.kind { Some(exceeded) } else { None }
    }
}
