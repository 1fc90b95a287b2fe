//! Reading charts from folders and archives.

mod catalogue;
mod pinned;
mod stored;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use catalogue::Catalogue;

use super::files::Files;
use crate::helm::Chart;
use crate::limits::Limits;
use crate::source::Diagnostic;

/// `chart_dirs` are searched for the dependencies that a git revision pins and does not hold.
pub(super) fn load(
    files: &dyn Files,
    path: &Path,
    chart_dirs: &[PathBuf],
    limits: &Limits,
) -> Result<Arc<Chart>, Diagnostic> {
    let tree = match files.work_tree() {
        Some(work_tree) if files.is_folder(path) && files.id(path).is_none() => {
            pinned::Reader { revision: files, work_tree, chart_dirs, limits }.tree(path)?
        }
        _ => stored::tree(files, path, limits)?,
    };
    Chart::load(tree, limits)
}
