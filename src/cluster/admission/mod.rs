//! Whether an API server refuses a write, and why.
//!
//! Nothing here refuses what the server accepts. `docs/admission.md` lists what the server checks and we do not.

mod advice;
mod custom;
mod decoding;
mod duplicates;
mod field;
mod judge;
mod kinds;
mod metadata;
mod names;
mod network_address;
mod problem;
mod shape;
mod size;
#[cfg(test)]
mod tests;
mod unserved;
mod update;

pub use custom::cel_functions;
pub(super) use judge::judge;
pub use names::NameSyntax;
pub use problem::{Effect, Problem, ProblemKind, Verdict};

use super::schema::Schemas;
use super::{Kinds, Method, Object, Request};
pub use super::{NAMESPACE_NAME_LABEL, served};

/// Superseded by [`Method`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Write {
    Apply,
    Create,
}

/// Superseded by [`super::Server::judge`].
pub fn admit(object: &Object, write: Write, schemas: &Schemas) -> Verdict {
    let method = if write == Write::Apply { Method::Apply { manager: "" } } else { Method::Put };
    judge(Request::create(object, method), &Kinds::default(), schemas)
}

/// Superseded by [`super::Server::stored`].
pub fn stored(object: &Object, schemas: &Schemas) -> crate::value::Value {
    super::storage::created(object, schemas.definition(object.api_version(), &object.id().kind))
}
