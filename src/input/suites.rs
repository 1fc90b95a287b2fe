//! Finding test suites, and where the files that they name really are.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::files::{Disk, Files, normalized};
use super::folder::{CHART_FILE, SUITE_SUFFIX, is_hidden};
use crate::source::Diagnostic;

/// The files among `paths`, and the suites in the folders among them, each once. What is hidden is passed over.
pub fn find_suites(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut suites = Vec::new();
    for path in paths {
        if !Disk.is_folder(path) {
            suites.push(normalized(path));
            continue;
        }
        let mut keep = |path: &Path, is_folder: bool| {
            !is_hidden(path) && (is_folder || path.to_string_lossy().ends_with(SUITE_SUFFIX))
        };
        let found = Disk.walk(path, &mut keep).map_err(|error| Disk.unreadable(path, &error))?;
        suites.extend(found.iter().map(|file| normalized(file)));
    }
    let mut seen = BTreeSet::new();
    suites.retain(|suite| seen.insert(real_path(suite)));
    Ok(suites)
}

/// The absolute path with no link in it, also of a file that does not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let through = |known: &Path| Some(normalized(&known.canonicalize().ok()?.join(absolute.strip_prefix(known).ok()?)));
    absolute.ancestors().find_map(through).unwrap_or_else(|| absolute.clone())
}

/// The nearest folder above a file that is a chart.
pub fn enclosing_chart(file: &Path) -> Option<&Path> {
    file.ancestors().skip(1).find(|folder| Disk.exists(&folder.join(CHART_FILE)))
}
