//! Go's `text/template`.
//!
//! This module knows nothing of Sprig or Kubernetes: it takes a table of [`Functions`].

mod budget;
mod context;
pub mod fmt;
mod function;
mod reflect;
pub mod unicode;

pub use context::{Context, MissingKey, Settings};
pub use function::{Argument, CallError, Function, Functions, GoType, Int, NativeType, Operand, Rest};
