//! The identity of a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file that a person can edit. Every path to it, through links or not, gives the same id.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(Arc<Path>);

impl FileId {
    /// `real_path` is absolute, and has no link in it.
    pub fn new(real_path: PathBuf) -> Self {
        Self(real_path.into())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}
