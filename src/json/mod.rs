//! JSON as Go's `encoding/json` reads and writes it.

mod error;
mod pieces;
mod read;
mod scan;
mod write;

pub use error::{Error, ErrorKind};
pub use read::{Numbers, parse, parse_stream};
pub use write::{Style, Unsupported, to_string, write, write_item};
