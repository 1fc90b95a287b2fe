//! Text, places in it, and the way from derived text back to the file that a person edits.

mod diagnostic;
mod embedded;
mod encoding;
mod file_id;
mod help;
mod span;

pub use diagnostic::{Cause, Diagnostic, Label, Severity};
pub use embedded::find_embedded;
pub use encoding::{apply_edits, decode, decode_verbatim};
pub use file_id::FileId;
pub use help::{Applicability, Edit, Fix, Help};
pub use span::{Derivation, Position, Source, Span};
