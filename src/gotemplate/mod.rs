//! Go's `text/template`.
//!
//! `parse` turns text into an [`ast`], and `exec` walks that: `walk*` runs actions and `eval*` yields values, as in
//! Go. This module knows nothing of Sprig or Kubernetes: it takes a table of [`Functions`].

pub mod ast;
mod budget;
mod builtins;
mod context;
pub mod coverage;
mod exec;
pub mod fmt;
mod function;
mod include;
mod parse;
mod reflect;
mod template;
#[cfg(test)]
mod tests;
pub mod trace;
pub mod unicode;

pub use context::{Context, MissingKey, Settings};
pub use exec::{ExecError, ExecErrorDetails, ExecErrorKind, FieldRead};
pub use function::{Argument, CallError, Function, Functions, GoType, InlineOp, Int, NativeType, Operand, Rest};
pub use parse::{ParseError, ParseErrorDetails, ParseErrorKind};
pub use template::{Template, TemplateSet};
pub use trace::Trace;
