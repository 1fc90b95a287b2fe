//! Charts as they lie among some files.

use std::path::{Path, PathBuf};

use crate::helm::{self, Chart, FileTree, Ignore};
use crate::input::files::{Files, is_hidden};
use crate::input::folder::{CHART_FILE, is_chart};
use crate::limits::Limits;
use crate::source::Diagnostic;
use crate::text::shell_word;

/// A chart's folder or archive.
pub(super) struct StoredChart {
    pub name: String,
    pub version: String,
    pub path: PathBuf,
}

/// `folder` if it is a chart, or else the charts directly in it.
pub(super) fn charts_in(files: &dyn Files, folder: &Path, limits: &Limits) -> Vec<Result<StoredChart, Diagnostic>> {
    if is_chart(files, folder) {
        return vec![identify(files, folder, limits)];
    }
    let mut charts = Vec::new();
    // A neighbour that cannot be listed is no reason to miss the charts that can.
    let _ = files.walk(folder, &mut |path, _| {
        if !is_hidden(path) && is_chart(files, path) {
            charts.push(identify(files, path, limits));
        }
        false
    });
    charts
}

fn identify(files: &dyn Files, path: &Path, limits: &Limits) -> Result<StoredChart, Diagnostic> {
    let (name, version) = if files.is_folder(path) {
        Chart::identify(&files.text(&path.join(CHART_FILE))?.whole(), limits)?
    } else {
        let chart = Chart::load(tree(files, path, limits)?, limits)?;
        (chart.name().to_owned(), chart.version().to_owned())
    };
    Ok(StoredChart { name, version, path: path.to_owned() })
}

pub(super) fn tree(files: &dyn Files, path: &Path, limits: &Limits) -> Result<FileTree, Diagnostic> {
    if !files.is_folder(path) {
        return helm::unpack(&files.bytes(path)?, &files.shown(path), limits);
    }
    let mut tree = FileTree::new(files.shown(path));
    for (inside, file) in files_of(files, path)? {
        tree.add_identified(files.id(&file), inside, &files.bytes(&file)?);
    }
    Ok(tree)
}

/// The files of a chart's folder that `.helmignore` leaves, each after its `/`-separated path inside the chart.
pub(super) fn files_of(files: &dyn Files, folder: &Path) -> Result<Vec<(String, PathBuf)>, Diagnostic> {
    let rules = folder.join(Ignore::FILE_NAME);
    let ignore = if files.exists(&rules) { Ignore::parse(&files.text(&rules)?)? } else { Ignore::default() };
    let inside = |path: &Path| {
        let components = path.strip_prefix(folder).unwrap_or(path).iter().map(|name| name.to_string_lossy());
        components.collect::<Vec<_>>().join("/")
    };
    let paths = files.walk(folder, &mut |path, is_folder| !ignore.ignores(&inside(path), is_folder));
    let paths = paths.map_err(|error| files.unreadable(folder, &error))?;
    Ok(paths.into_iter().map(|path| (inside(&path), path)).collect())
}

/// How to fetch a chart into `chart_dir`, or into a new one.
pub(super) fn pull_advice(repository: &str, name: &str, version: &str, chart_dir: Option<&str>) -> String {
    let chart = if repository.starts_with("oci://") {
        shell_word(&format!("{}/{name}", repository.trim_end_matches('/')))
    } else if let Some(alias) = repository.strip_prefix('@').or_else(|| repository.strip_prefix("alias:")) {
        shell_word(&format!("{alias}/{name}"))
    } else {
        format!("{} --repo {}", shell_word(name), shell_word(repository))
    };
    let command = format!("helm pull {chart} --version {} --destination", shell_word(version));
    match chart_dir {
        Some(folder) => format!("run `{command} {}`", shell_word(folder)),
        None => format!("run `{command} vendor`, and pass `--chart-dir vendor`"),
    }
}
