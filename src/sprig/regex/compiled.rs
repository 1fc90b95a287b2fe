//! Go's `regexp.Regexp`.

use regex::RegexBuilder;

use super::error::{Error, ErrorCode};
use super::syntax;

/// A compiled pattern.
#[derive(Clone, Debug)]
pub struct Regex {
    pub(super) compiled: regex::Regex,
    /// The number of each named group.
    pub(super) names: Vec<(String, usize)>,
}

impl Regex {
    /// Fails as too large if the compiled form would take more than `max_bytes`.
    pub(super) fn new(pattern: &[u8], max_bytes: usize) -> Result<Self, Error> {
        let pattern = std::str::from_utf8(pattern).map_err(|error| {
            Error::new(ErrorCode::InvalidUtf8, &String::from_utf8_lossy(&pattern[error.valid_up_to()..]))
        })?;
        let translation = syntax::translate(pattern)?;
        // The crate counts a group, its alternatives, their sequence and a repetition as a level each.
        let levels = 5 * syntax::MAX_NESTING as u32;
        let compiled = RegexBuilder::new(&translation.pattern).size_limit(max_bytes).nest_limit(levels).build();
        Ok(Self { compiled: compiled.map_err(|_| Error::new(ErrorCode::TooLarge, pattern))?, names: translation.names })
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
