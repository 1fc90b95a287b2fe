//! Which files an update may write: never a suite, a part of a chart or an input.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::input::{Files, SUITE_SUFFIX, enclosing_chart, real_path};
use crate::source::Diagnostic;
use crate::suite::format::{Case, Suite};

/// Helm installs what is in these folders of a chart.
const INSTALLED_FOLDERS: [&str; 3] = ["templates", "crds", "charts"];

/// Checks the goldens of every case, whether or not it is going to run. `protected` are more inputs.
pub fn check_targets(files: &dyn Files, suites: &[Suite], protected: &[PathBuf]) -> Result<(), Vec<Diagnostic>> {
    let named: BTreeSet<_> =
        suites.iter().flat_map(|suite| &suite.cases).flat_map(Case::inputs).chain(protected).collect();
    let inputs: Vec<_> = named.into_iter().map(|path| real_path(path)).collect();
    let mut errors = Vec::new();
    for suite in suites {
        let (suite_file, mut seen) = (real_path(&suite.file), BTreeSet::new());
        for assertion in suite.cases.iter().flat_map(Case::assertions) {
            let Some(golden) = assertion.golden().filter(|golden| seen.insert(&golden.file)) else { continue };
            errors.extend(other_role(files, &real_path(&golden.file), &suite_file, &inputs).map(|role| {
                Diagnostic::error(format!("{} is {role}, so `--update` will not write it", files.shown(&golden.file)))
                    .at(&assertion.head.span)
                    .help("keep goldens in a folder of their own beside the suite, such as `golden/`")
            }));
        }
    }
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// What else the file is. All the paths are real ones.
fn other_role(files: &dyn Files, golden: &Path, suite: &Path, inputs: &[PathBuf]) -> Option<&'static str> {
    // Reading a folder as input skips the goldens of the suites in that folder, but reads any other golden.
    let is_read_from = |input: &PathBuf| {
        golden == input
            || (golden.starts_with(input) && !suite.starts_with(input) && enclosing_chart(files, golden).is_none())
    };
    if golden.to_string_lossy().ends_with(SUITE_SUFFIX) {
        Some("a suite or a settings file")
    } else if is_chart_file(files, golden, suite) {
        Some("part of a chart")
    } else {
        inputs.iter().any(is_read_from).then_some("an input")
    }
}

/// A template can embed any file of its chart, so there only the suite's own folder, or `golden/`, is for goldens.
fn is_chart_file(files: &dyn Files, golden: &Path, suite: &Path) -> bool {
    let Some(chart) = enclosing_chart(files, golden) else { return false };
    let top_folder = |file: &Path| Some(file.parent()?.strip_prefix(chart).ok()?.iter().next()?.to_owned());
    top_folder(golden).is_none_or(|folder| {
        INSTALLED_FOLDERS.iter().any(|installed| folder == *installed)
            || (folder != "golden" && Some(&folder) != top_folder(suite).as_ref() && files.exists(golden))
    })
}
