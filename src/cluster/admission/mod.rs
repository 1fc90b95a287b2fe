//! What an API server does with a write: whether it refuses it, and what it stores.
//!
//! Nothing here refuses what the server accepts. `docs/admission.md` lists what the server checks and we do not.

mod advice;
mod custom;
mod decoding;
mod defaults;
mod duplicates;
mod field;
mod kinds;
mod live;
mod metadata;
mod names;
mod network_address;
mod problem;
mod quantity;
mod shape;
mod size;
mod stored;
#[cfg(test)]
mod tests;
mod unserved;
mod update;

pub use custom::cel_functions;
pub use live::{Comparison, against_live};
pub use names::NameSyntax;
pub use problem::{Effect, Problem, ProblemKind, Verdict};
use quantity::Quantity;
pub use stored::{NAMESPACE_NAME_LABEL, served, stored};
pub use update::refused_update;

use super::Object;
use super::schema::{Definition, Schemas};
use field::{Field, Problems};

/// How an object is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Write {
    /// Server-side apply, which refuses unknown fields.
    Apply,
    /// A plain POST, which drops them.
    Create,
}

/// Judges the write of a new object. One of a cluster-scoped kind must have been made [`Object::cluster_scoped`].
pub fn admit(object: &Object, write: Write, schemas: &Schemas) -> Verdict {
    let problems = Problems::default();
    let root = Field::root(object.value(), &problems);
    let definition = schemas.definition(object.api_version(), &object.id().kind);
    size::check(&root, object);
    shape::check(&root, definition, write);
    metadata::check(&root, object, definition, write);
    let mut skips_rules = false;
    match definition {
        Definition::BuiltIn(_) => kinds::check(&root, object),
        Definition::Custom(kind) => skips_rules = custom::check(object, kind, write, &problems).skips_rules,
        Definition::Unknown => unserved::check(&root, object, schemas),
    }
    Verdict { skips_rules, ..problems.into_inner().into() }
}
