//! From a field, or a part of a string, to its place in YAML text.

mod outline;
mod scalar_span;

pub use outline::{Located, Outline, locate};
pub use scalar_span::{ScalarIndex, span_in_scalar};
