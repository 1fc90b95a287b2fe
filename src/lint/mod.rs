//! Judging an outcome, and probing for the next one.

mod finding;
pub mod probe;
mod rule;
mod subject;

pub use finding::{Counterexample, Finding};
pub use rule::{Check, Rule};
pub use subject::Subject;
