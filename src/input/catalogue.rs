//! The charts on disk that a `spec.helm` can name.
//!
//! A rendered Template may name any chart, so they cannot be loaded ahead of settling without loading them all.
//! Each is read when it is first asked for, and never again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::chart;
use super::files::{Files, is_hidden};
use super::folder::{CHART_FILE, is_chart};
use crate::helm::Chart;
use crate::limits::Limits;
use crate::operator::Charts;
use crate::source::Diagnostic;
use crate::text::{nearest, shell_word, some_of};

pub(super) struct Catalogue {
    files: Arc<dyn Files>,
    /// Charts, and folders of them.
    folders: Vec<PathBuf>,
    limits: Limits,
    entries: OnceLock<Vec<Result<Entry, Diagnostic>>>,
}

struct Entry {
    name: String,
    version: String,
    path: PathBuf,
    chart: OnceLock<Result<Arc<Chart>, Diagnostic>>,
}

impl Catalogue {
    pub const fn new(files: Arc<dyn Files>, folders: Vec<PathBuf>, limits: Limits) -> Self {
        Self { files, folders, limits, entries: OnceLock::new() }
    }

    fn scan(&self) -> Vec<Result<Entry, Diagnostic>> {
        let (files, mut paths) = (self.files.as_ref(), Vec::new());
        for folder in &self.folders {
            if is_chart(files, folder) {
                paths.push(folder.clone());
                continue;
            }
            // A neighbour that cannot be listed is no reason to miss the charts that can.
            let _ = files.walk(folder, &mut |path, _| {
                paths.extend((!is_hidden(path) && is_chart(files, path)).then(|| path.to_owned()));
                false
            });
        }
        paths.iter().map(|path| self.entry(path)).collect()
    }

    fn entry(&self, path: &Path) -> Result<Entry, Diagnostic> {
        let loaded = OnceLock::new();
        let (name, version) = if self.files.is_folder(path) {
            Chart::identify(&self.files.text(&path.join(CHART_FILE))?.whole(), &self.limits)?
        } else {
            let chart = loaded.get_or_init(|| chart::load(self.files.as_ref(), path, &self.limits)).clone()?;
            (chart.name().to_owned(), chart.version().to_owned())
        };
        Ok(Entry { name, version, path: path.to_owned(), chart: loaded })
    }

    fn missing(
        &self,
        entries: &[Result<Entry, Diagnostic>],
        repository: &str,
        name: &str,
        version: &str,
    ) -> Diagnostic {
        let mut error = Diagnostic::error(format!("the chart {name} {version} is not on disk"));
        let versions: BTreeSet<_> =
            entries.iter().flatten().filter(|entry| entry.name == name).map(|entry| &entry.version).collect();
        let searched = some_of(self.folders.iter().map(|folder| self.files.shown(folder)), 5);
        error = match (versions.is_empty(), self.folders.is_empty()) {
            (false, _) => error.note(format!("{searched} has these versions of it: {}", some_of(versions, 10))),
            (true, false) => error
                .note(format!("there is no version of it in {searched}"))
                .suggest(nearest(name, entries.iter().flatten().map(|entry| &entry.name))),
            (true, true) => error.note("no `--chart-dir` was given"),
        };
        error.notes.extend(
            entries
                .iter()
                .filter_map(|entry| entry.as_ref().err())
                .map(|broken| format!("a chart there does not load: {}", broken.message)),
        );
        let chart = match repository.starts_with("oci://") {
            true => shell_word(&format!("{}/{name}", repository.trim_end_matches('/'))),
            false => format!("{} --repo {}", shell_word(name), shell_word(repository)),
        };
        let folder =
            self.folders.first().map_or_else(|| "charts".into(), |folder| shell_word(&self.files.shown(folder)));
        let flag = if self.folders.is_empty() { ", and pass `--chart-dir charts`" } else { "" };
        error.help(format!("run `helm pull {chart} --version {} --destination {folder}`{flag}", shell_word(version)))
    }
}

impl Charts for Catalogue {
    fn find(&self, repository: &str, name: &str, version: &str) -> Result<Arc<Chart>, Diagnostic> {
        let entries = self.entries.get_or_init(|| self.scan());
        let is_wanted = |entry: &&Entry| {
            entry.name == name && entry.version.trim_start_matches('v') == version.trim_start_matches('v')
        };
        match entries.iter().flatten().find(is_wanted) {
            Some(entry) => {
                entry.chart.get_or_init(|| chart::load(self.files.as_ref(), &entry.path, &self.limits)).clone()
            }
            None => Err(self.missing(entries, repository, name, version)),
        }
    }
}
