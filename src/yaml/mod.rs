//! YAML 1.1 as Kubernetes and Helm read and write it, which is as `sigs.k8s.io/yaml` does.

mod diagnose;
mod error;
mod locate;
mod read;
mod scalar;
#[cfg(test)]
mod tests;
mod write;

pub use diagnose::pasted;
pub use error::{Error, ErrorKind};
pub use locate::{Located, Outline, ScalarIndex, locate, span_in_scalar};
pub use read::{Options, may_repeat_a_key, read, read_verbatim, readers_agree, split};
pub use write::{MarshalError, marshal, marshal_pretty, to_string, write};
