//! Semantic versions and constraints, as Masterminds/semver 3.4 has them.

mod constraints;
mod error;
mod functions;
mod version;

pub use constraints::Constraints;
pub use error::Error;
pub(super) use functions::register;
pub use version::Version;
