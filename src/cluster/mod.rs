//! What an API server holds, and what it accepts.

pub mod admission;
pub mod mto;
pub mod rbac;
pub mod schema;
