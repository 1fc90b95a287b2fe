//! What an API server holds, and what it accepts.

pub mod admission;
mod kinds;
pub mod mto;
mod object;
pub mod rbac;
pub mod schema;
pub mod secrets;
mod selector;
mod server;
mod store;

pub use kinds::{Discovery, Kinds, KubeRelease};
pub use object::{GroupKind, Object, ObjectId, Place};
pub use selector::Selector;
pub use server::{Method, Prior, Request, Server};
pub use store::{KindIndex, Store};
