//! Fixes to the text of Go templates.

pub mod absent_key;
pub mod absent_value;
pub mod rewording;
mod rewrite;
mod scalar;
mod syntax;
pub mod unformatted;
pub mod unquoted_action;
pub mod unquoted_argument;
mod usage;

pub use syntax::Templates;
