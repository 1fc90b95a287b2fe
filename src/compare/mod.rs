//! The differences between two values, and paths that name some of them.

mod fields;
mod ignore;
mod route;

pub use fields::{Edit, FieldChange, fields};
pub use ignore::IgnoredPath;
pub use route::{Hop, Route};
