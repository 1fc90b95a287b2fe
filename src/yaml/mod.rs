//! YAML 1.1 as Kubernetes and Helm read and write it, which is as `sigs.k8s.io/yaml` does.
//!
//! A document is first offered to `fast`, which reads the common styles in one pass and declines the rest, errors
//! included. Those go through `libyaml` into a `tree`, which `decode` turns into a value and `outline` searches.

mod cause;
#[cfg(test)]
mod conformance;
mod decode;
mod document;
mod emit;
mod error;
mod escape;
mod fast;
mod key_order;
mod libyaml;
mod outline;
#[cfg(test)]
mod properties;
mod quoting;
mod resolve;
mod rewrite;
mod scalar_span;
mod tree;
mod write;

pub use cause::pasted;
pub use document::{Options, read, read_verbatim, readers_agree, split};
pub use error::{Error, ErrorKind};
pub use outline::{Located, Outline, locate};
pub use scalar_span::span_in_scalar;
pub use write::{MarshalError, marshal, marshal_pretty, to_string, write};
