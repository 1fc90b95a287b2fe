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
mod unserved;
mod update;

pub use self::cel::cel_functions;
pub(super) use judge::judge;
pub use names::NameSyntax;
pub use policy::{Policies, StoredObjects};
pub use problem::{Effect, Problem, ProblemKind, Verdict};
pub(super) use unserved::problem as unserved;
