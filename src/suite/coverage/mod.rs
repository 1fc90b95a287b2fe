//! The lines and branches that a run reached, in the files that a person edits.

mod counter;
mod file_map;
mod totals;

pub(super) use counter::{CaseId, CountedTemplate, Counter, by_file};
pub(super) use file_map::{FileMap, trimmed};
pub use totals::{Coverage, FileCoverage, Share};
