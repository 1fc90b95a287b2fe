//! From an outcome to diagnostics that a person can act on.

mod causes;
mod failures;
mod missing_function;
mod notices;

pub use causes::{Cause, Fault, group_by_place};
pub(super) use failures::Invalid;
pub use missing_function::explain_parse_error;
