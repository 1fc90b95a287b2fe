//! Small helpers for plain text: patterns for names, and the phrases that messages share.

mod glob;
mod phrases;
mod spelling;

pub use glob::matches_glob;
pub use phrases::{counted, shell_word, some_of};
pub use spelling::nearest;
