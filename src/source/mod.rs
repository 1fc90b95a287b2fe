//! Text, places in it, and the way from derived text back to the file that a person edits.

mod diagnostic;
mod embedded;
mod encoding;
mod glob;
mod grouping;
mod suggest;
mod text;

pub use diagnostic::{Diagnostic, Label, Severity};
pub use embedded::find_embedded;
pub use encoding::decode;
pub use glob::matches_glob;
pub use grouping::grouped;
pub use suggest::{counted, nearest, shell_word, some_of};
pub use text::{Derivation, Position, Source, Span};
