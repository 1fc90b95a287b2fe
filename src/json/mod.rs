//! JSON as Go's `encoding/json` reads and writes it.

mod error;
pub(crate) mod pieces;
mod read;
pub(crate) mod scan;
mod write;

pub use error::{Error, ErrorKind};
pub use read::{Numbers, parse, parse_stream};
pub use write::{Style, Unsupported, to_string, write, write_item};
