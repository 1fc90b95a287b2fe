//! The charts on disk that a `spec.helm` can name.
//!
//! A rendered Template may name any chart, so they cannot be loaded ahead of settling without loading them all.
//! Each is read when it is first asked for, and never again.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::stored::{StoredChart, charts_in, pull_advice};
use crate::helm::Chart;
use crate::input::files::Files;
use crate::limits::Limits;
use crate::memo::Memo;
use crate::operator::Charts;
use crate::source::Diagnostic;
use crate::sprig::semver::{Constraints, Version};
use crate::text::{nearest, some_of};

pub(in crate::input) struct Catalogue {
    files: Arc<dyn Files>,
    /// Charts, and folders of them.
    folders: Vec<PathBuf>,
    limits: Limits,
    entries: Memo<(), Arc<[Entry]>>,
    charts: Memo<PathBuf, Result<Arc<Chart>, Diagnostic>>,
}

type Entry = Result<StoredChart, Diagnostic>;

impl Catalogue {
    pub fn new(files: Arc<dyn Files>, folders: Vec<PathBuf>, limits: Limits) -> Self {
        Self { files, folders, limits, entries: Memo::default(), charts: Memo::default() }
    }

    fn scan(&self) -> Arc<[Entry]> {
        self.folders.iter().flat_map(|folder| charts_in(self.files.as_ref(), folder, &self.limits)).collect()
    }

    fn missing(&self, entries: &[Entry], repository: &str, name: &str, version: &str) -> Diagnostic {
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
        let chart_dir = self.folders.first().map(|folder| self.files.work_tree().unwrap_or(&*self.files).shown(folder));
        error.help(pull_advice(repository, name, version, chart_dir.as_deref()))
    }
}

/// The newest version of a chart in a range. An empty range stands for any that is no prerelease.
fn newest<'a>(entries: &'a [Entry], name: &str, range: &str) -> Option<&'a StoredChart> {
    let range = Constraints::parse(if range.is_empty() { "*" } else { range }).ok()?;
    let named = entries.iter().flatten().filter(|entry| entry.name == name);
    let versioned = named.filter_map(|entry| Some((Version::parse(&entry.version).ok()?, entry)));
    versioned.filter(|(version, _)| range.allows(version)).max_by(|a, b| a.0.precedence(&b.0)).map(|(_, entry)| entry)
}

impl Charts for Catalogue {
    fn find(&self, repository: &str, name: &str, version: &str) -> Result<Arc<Chart>, Diagnostic> {
        let entries = self.entries.get_or_insert_with(&(), || self.scan());
        let is_wanted = |entry: &&StoredChart| {
            entry.name == name && entry.version.trim_start_matches('v') == version.trim_start_matches('v')
        };
        match entries.iter().flatten().find(is_wanted).or_else(|| newest(&entries, name, version)) {
            Some(entry) => {
                let load = || super::load(self.files.as_ref(), &entry.path, &self.folders, &self.limits);
                self.charts.get_or_insert_with(&entry.path, load)
            }
            None => Err(self.missing(&entries, repository, name, version)),
        }
    }
}
