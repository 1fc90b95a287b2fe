//! Whether an API server refuses a write, and why.
//!
//! Nothing here refuses what the server accepts. `docs/admission.md` lists what the server checks and we do not.

mod advice;
mod cel;
mod custom;
mod decoding;
mod duplicates;
mod field;
mod judge;
mod kinds;
mod metadata;
mod names;
mod network_address;
mod policy;
mod problem;
mod shape;
mod size;
#[cfg(test)]
mod tests;
mod unserved;
mod update;

pub use self::cel::cel_functions;
pub(super) use judge::judge;
pub use names::NameSyntax;
pub use policy::{Policies, StoredObjects};
pub use problem::{Effect, Problem, ProblemKind, Verdict};
pub(super) use unserved::problem as unserved;

pub use super::{NAMESPACE_NAME_LABEL, served};

/// Superseded by [`super::Method`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Write {
    Apply,
    Create,
}

/// Superseded by [`super::Server::judge`].
pub fn admit(object: &super::Object, write: Write, schemas: &super::schema::Schemas) -> Verdict {
    let method = if write == Write::Apply { super::Method::Apply { manager: "" } } else { super::Method::Put };
    judge(super::Request::create(object, method), &super::Kinds::default(), schemas)
}

/// Superseded by [`super::Server::stored`].
pub fn stored(object: &super::Object, schemas: &super::schema::Schemas) -> crate::value::Value {
    super::storage::created(object, schemas.definition(object.api_version(), &object.id().kind))
}
