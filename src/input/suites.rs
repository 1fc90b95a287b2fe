//! Finding test suites.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::files::{Files, is_hidden, normalized, real_path};
use super::folder::{CHART_FILE, SUITE_SUFFIX};
use crate::source::Diagnostic;

/// The files among `paths`, and the suites in the folders among them, each once. What is hidden is passed over.
pub fn find_suites(files: &dyn Files, paths: &[PathBuf]) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut suites = Vec::new();
    for path in paths {
        if !files.is_folder(path) {
            suites.push(normalized(path));
            continue;
        }
        let mut keep = |path: &Path, is_folder: bool| {
            !is_hidden(path) && (is_folder || path.to_string_lossy().ends_with(SUITE_SUFFIX))
        };
        let found = files.walk(path, &mut keep).map_err(|error| files.unreadable(path, &error))?;
        suites.extend(found.iter().map(|file| normalized(file)));
    }
    let mut seen = BTreeSet::new();
    suites.retain(|suite| seen.insert(real_path(suite)));
    Ok(suites)
}

/// The nearest folder above a file that is a chart.
pub fn enclosing_chart<'a>(files: &dyn Files, file: &'a Path) -> Option<&'a Path> {
    file.ancestors().skip(1).find(|folder| files.exists(&folder.join(CHART_FILE)))
}
