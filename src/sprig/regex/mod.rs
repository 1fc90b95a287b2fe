//! Regular expressions in Go's syntax, run by the `regex` crate.

mod cache;
mod error;
mod escape;
mod functions;
mod syntax;
mod template;

use regex::RegexBuilder;

pub use cache::compile;
pub use error::Error;
use error::Problem;
pub(super) use functions::register;

/// A compiled pattern.
#[derive(Clone, Debug)]
pub struct Regex {
    compiled: regex::Regex,
    names: Vec<(String, usize)>,
}

impl Regex {
    /// Fails as too large if the compiled form would take more than `most_bytes`.
    fn new(pattern: &[u8], most_bytes: usize) -> Result<Self, Error> {
        let pattern = std::str::from_utf8(pattern).map_err(|error| {
            Error::new(Problem::InvalidUtf8, &String::from_utf8_lossy(&pattern[error.valid_up_to()..]))
        })?;
        let translation = syntax::translate(pattern)?;
        // The crate counts a group, its alternatives, their sequence and a repetition as a level each.
        let levels = 5 * syntax::DEEPEST_NESTING as u32;
        let compiled = RegexBuilder::new(&translation.pattern).size_limit(most_bytes).nest_limit(levels).build();
        Ok(Self { compiled: compiled.map_err(|_| Error::new(Problem::TooLarge, pattern))?, names: translation.names })
    }

    /// The same pattern in the syntax of the `regex` crate.
    pub fn translated(&self) -> &str {
        self.compiled.as_str()
    }

    /// Whether the pattern matches anywhere in `text`.
    pub fn is_match(&self, text: &str) -> bool {
        self.compiled.is_match(text)
    }
}
