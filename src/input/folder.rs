//! What a folder stands for.

use std::path::{Path, PathBuf};

use super::files::{Files, is_hidden, is_same, normalized};
use crate::source::Diagnostic;
use crate::text::matches_glob;
use crate::value::Step;
use crate::yaml;

/// How the name of a test suite ends.
pub const SUITE_SUFFIX: &str = ".fanout.yaml";

pub(super) const CHART_FILE: &str = "Chart.yaml";

/// The manifests and the charts in a folder, in name order.
#[derive(Default)]
pub(super) struct Listing {
    pub manifests: Vec<PathBuf>,
    pub charts: Vec<PathBuf>,
}

pub(super) fn is_chart(files: &dyn Files, path: &Path) -> bool {
    if files.is_folder(path) {
        return files.exists(&path.join(CHART_FILE));
    }
    has_extension(path, &["tgz"]) || path.to_string_lossy().ends_with(".tar.gz")
}

pub(super) fn is_archive(path: &Path) -> bool {
    has_extension(path, &["zip", "tar", "gz", "bz2", "xz", "zst", "7z"])
}

/// The error for an archive of manifests, such as a backup.
pub(super) fn packed(files: &dyn Files, path: &Path) -> Diagnostic {
    Diagnostic::error(format!("{} is an archive, and only charts are read packed", files.shown(path)))
        .help("unpack it, and name the folder or file that it holds")
}

/// The error for a path that only means something as a part of the chart around it.
pub(super) fn part_of_chart(files: &dyn Files, path: &Path) -> Option<Diagnostic> {
    let path = normalized(path);
    let chart = path.ancestors().skip(1).find(|folder| files.exists(&folder.join(CHART_FILE)))?;
    let inner = path.strip_prefix(chart).ok().filter(|_| files.exists(&path))?;
    let is_part = inner.starts_with("templates") || inner == CHART_FILE || has_extension(inner, &["tpl"]);
    is_part.then(|| {
        Diagnostic::error(format!("{} is a part of a chart, and cannot be read alone", files.shown(&path)))
            .help(format!("name the chart's folder, `{}`", files.shown(chart)))
    })
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

/// Passes over what is hidden, suites and their goldens, and the paths in `elsewhere`.
pub(super) fn list(files: &dyn Files, folder: &Path, elsewhere: &[&PathBuf]) -> Result<Listing, Diagnostic> {
    let (mut charts, mut goldens) = (Vec::new(), Vec::new());
    let mut keep = |path: &Path, is_folder: bool| {
        if is_hidden(path) || elsewhere.iter().any(|other| is_same(path, other)) {
            false
        } else if is_folder && is_chart(files, path) {
            charts.push(path.to_owned());
            false
        } else if path.to_string_lossy().ends_with(SUITE_SUFFIX) {
            goldens.extend(goldens_of(files, path));
            false
        } else {
            is_folder || has_extension(path, &["yaml", "yml", "json"])
        }
    };
    let mut manifests = files.walk(folder, &mut keep).map_err(|error| files.unreadable(folder, &error))?;
    manifests.retain(|path| !goldens.iter().any(|golden| matches_glob(golden, &normalized(path).to_string_lossy())));
    Ok(Listing { manifests, charts })
}

/// A glob for each golden that a suite names, as a matrix variable in its path may stand for anything.
fn goldens_of(files: &dyn Files, suite: &Path) -> Vec<String> {
    let read = files.text(suite).ok().and_then(|source| yaml::read(&source.whole(), &yaml::Options::default()).ok());
    let mut globs = Vec::new();
    read.unwrap_or_default().walk(&mut |path, value| {
        if path.ends_with(&[Step::from("matchGolden"), Step::from("path")])
            && let Some(golden) = value.as_str()
        {
            let golden = normalized(&suite.with_file_name(golden)).to_string_lossy().into_owned();
            let literals = golden.split("${").map(|part| part.split_once('}').map_or(part, |(_, rest)| rest));
            globs.push(literals.collect::<Vec<_>>().join("*"));
        }
    });
    globs
}
