//! The only writer to disk. A file is never left half written, and none that fanout did not write is replaced.

mod file;
mod folder;

pub use file::{create, create_all, replace};
pub use folder::{file_name, write_folder};
