//! Regular expressions in Go's syntax, run by the `regex` crate.

mod cache;
mod compiled;
mod error;
mod escape;
mod functions;
mod syntax;
mod template;

pub use cache::compile;
pub use compiled::Regex;
pub use error::Error;
pub(super) use functions::register;
