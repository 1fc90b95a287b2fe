//! Why an execution failed, and where.

use std::borrow::Cow;
use std::fmt;

use crate::gotemplate::ast::Field;
use crate::gotemplate::fmt::quote;
use crate::gotemplate::{CallError, GoType, ParseError};
use crate::limits::Exceeded;
use crate::source::Span;
use crate::value::{Map, Str, Value};

/// A failed execution. It displays as Go's whole message.
#[derive(Clone, Debug)]
pub struct ExecError(Box<ExecErrorDetails>);

/// The parts of an [`ExecError`], boxed so that a `Result` which holds one stays small.
#[derive(Clone, Debug)]
pub struct ExecErrorDetails {
    /// The smallest part of a template that is at fault, such as one field of a chain.
    pub span: Span,
    /// Displays as Go's message without its position.
    pub kind: ExecErrorKind,
    /// The `template` actions and the calls of `include` and the like that led there, innermost first.
    pub callers: Vec<Span>,
    /// What Go's message has before the kind's, innermost first.
    prefixes: Vec<String>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum ExecErrorKind {
    /// `map` is the map that was read, and no copy, so its identity says where it came from. `keys` are those it had then.
    #[error("map has no entry for key {}", quote(&.read.key))]
    MissingKey { read: FieldRead, map: Map, keys: Vec<Str> },
    /// A field of no value at all.
    #[error("nil data; no entry for key {}", quote(&.0.key))]
    NilData(FieldRead),
    /// A field of an entry that is null.
    #[error("nil pointer evaluating interface {{}}.{}", .0.key)]
    NilField(FieldRead),
    /// A field of something that is no map. `members` are the fields and methods that it does have.
    #[error("can't evaluate field {} in type {static_type}", .read.key)]
    NoSuchField { read: FieldRead, static_type: Cow<'static, str>, receiver: Value, members: Vec<&'static str> },
    /// The cause is never [`CallError::Nested`]: the error is then the inner template's.
    #[error("error calling {function}: {cause}")]
    Call { function: &'static str, cause: CallError },
    #[error("{message}")]
    ArgumentCount { message: String, signature: String },
    /// `found` is `None` for a constant, which has no type.
    #[error("{message}")]
    WrongType { message: String, expected: GoType, found: Option<Value> },
    #[error("{0}")]
    NotCallable(String),
    #[error("undefined variable: {0}")]
    UndefinedVariable(String),
    #[error("template {} not defined", quote(.name))]
    UndefinedTemplate { name: Str, nearest: Option<String> },
    /// In text that a function was to run.
    #[error(transparent)]
    Parse(ParseError),
    #[error(transparent)]
    Exceeded(Exceeded),
    #[error("{0}")]
    Other(String),
}

/// One field of a chain, and the text around it.
#[derive(Clone, Debug)]
pub struct FieldRead {
    /// `.a` in `.a.b.c`, and `.` if the key comes first.
    pub receiver: String,
    /// `b` in `.a.b.c`.
    pub key: Str,
    /// `.c` in `.a.b.c`.
    pub rest: String,
}

impl FieldRead {
    pub(super) fn new(chain: &Span, field: &Field) -> Self {
        let text = |start, end| chain.source().span(start..end).text().to_owned();
        let receiver = text(chain.range().start, field.span.range().start);
        Self {
            receiver: if receiver.is_empty() { ".".into() } else { receiver },
            key: field.name.clone(),
            rest: text(field.span.range().end, chain.range().end),
        }
    }
}

impl ExecError {
    pub(in crate::gotemplate) fn new(span: Span, kind: ExecErrorKind) -> Self {
        Self(Box::new(ExecErrorDetails { span, kind, callers: Vec::new(), prefixes: Vec::new() }))
    }

    /// The limit that ran out, if that is what happened.
    pub fn exceeded(&self) -> Option<Exceeded> {
        match self.kind {
            ExecErrorKind::Exceeded(exceeded) | ExecErrorKind::Call { cause: CallError::Exceeded(exceeded), .. } => {
                Some(exceeded)
            }
            _ => None,
        }
    }

    pub(in crate::gotemplate) fn prefixed(mut self, prefix: String) -> Self {
        self.0.prefixes.push(prefix);
        self
    }

    pub(super) fn called_from(mut self, caller: &Span) -> Self {
        self.0.callers.push(caller.clone());
        self
    }
}

impl From<ParseError> for ExecError {
    fn from(error: ParseError) -> Self {
        Self::new(error.span.clone(), ExecErrorKind::Parse(error))
    }
}

impl std::ops::Deref for ExecError {
    type Target = ExecErrorDetails;

    fn deref(&self) -> &ExecErrorDetails {
        &self.0
    }
}

impl fmt::Display for ExecError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.prefixes.iter().rev().try_for_each(|prefix| f.write_str(prefix))?;
        self.kind.fmt(f)
    }
}

impl std::error::Error for ExecError {}
