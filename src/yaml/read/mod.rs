//! From YAML text to values.
//!
//! A document is first offered to `fast`, which reads the common styles in one pass and declines the rest, errors
//! included. Those go through `libyaml` into a `tree`, which `decode` turns into a value.

pub(super) mod decode;
mod document;
mod fast;
mod libyaml;
mod options;
mod rewrite;
pub(super) mod tree;

pub(super) use document::with_last_line_ended;
pub use document::{may_repeat_a_key, read, read_verbatim, readers_agree, split};
pub use options::Options;
