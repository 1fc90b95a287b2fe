//! What an API server holds, and what it accepts.

pub mod admission;
mod crd;
mod kinds;
pub mod mto;
mod object;
mod quantity;
pub mod rbac;
mod request;
pub mod schema;
pub mod secrets;
mod selector;
mod server;
mod storage;
mod store;
#[cfg(test)]
mod tests;

pub use kinds::{Discovery, Kinds};
pub use object::{GroupKind, Object, ObjectId, Place};
pub use request::{Method, Prior, Request};
pub use selector::{Requirement, Selector};
pub use server::Server;
pub use storage::{NAMESPACE_NAME_LABEL, served};
pub use store::{KindIndex, Store};
