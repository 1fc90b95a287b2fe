//! Runs the script of each file in `testdata/cases` as a test named by its path. CONTRIBUTING.md lists the steps.
//!
//! The files are found when the tests run, so a new case needs no build.

#![expect(clippy::unwrap_used, clippy::panic, reason = "in a test, a panic is how a helper fails")]

mod check;
mod script;
mod self_test;
#[expect(dead_code, reason = "the tests in tests/cli use the rest")]
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use walkdir::WalkDir;

use support::repository;
use support::txtar::Archive;

fn main() -> ExitCode {
    let folder = repository().join("testdata/cases");
    let paths = WalkDir::new(&folder).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let cases = paths.filter(|path| path.extension().is_some_and(|extension| extension == "txtar"));
    let trials = cases.filter_map(|path| trial(&folder, &path)).chain(self_test::trials());
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

/// A file without a script is no case, but the input of a test in `tests/cli`.
fn trial(folder: &Path, path: &Path) -> Option<Trial> {
    let text = fs::read_to_string(path).unwrap();
    Archive::parse(&text).instructions().next()?;
    let name = path.strip_prefix(folder).unwrap().with_extension("").to_string_lossy().replace('\\', "/");
    let file = format!("testdata/cases/{name}.txtar");
    Some(Trial::test(name, move || script::run(&text).map_err(|failure| format!("{file}:{failure}").into())))
}
