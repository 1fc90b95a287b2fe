//! Chart values: the files and arguments that give them, how they merge, and the schema that checks them.

mod file;
mod merge;
mod schema;
mod set;
mod user;

pub use file::{ValuesFile, key_span};
pub use merge::{Nulls, merge, merge_by_key, without_nulls};
pub use schema::{Schema, Violation};
pub use set::{LARGEST_INDEX, SetFlag};
pub use user::UserValues;
