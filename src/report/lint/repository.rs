//! Findings as code hosts need them: each at a file of the repository, and with an identity of its own.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::entry::{Entry, Location};
use crate::input::{Project, STANDARD_INPUT, normalized, real_path, relative_path};
use crate::source::Position;

/// The working directory, which is taken to be the repository's root.
pub(super) struct Repository {
    root: PathBuf,
    /// Stands for the input, where a finding is about a flag or a file that is not there.
    main_file: String,
}

pub(super) struct FilePlace {
    /// Relative, unless the file is outside the repository.
    pub path: String,
    pub start: Position,
    pub end: Position,
}

impl Repository {
    pub fn of(project: &Project) -> Self {
        let mut repository = Self { root: real_path(Path::new(".")), main_file: String::new() };
        let files = || project.sources.iter().filter_map(|source| source.id());
        let main = files().find(|file| file.path().ends_with("Chart.yaml")).or_else(|| files().next());
        let named = project.request.paths.iter().find(|path| *path != STANDARD_INPUT).map(|path| real_path(path));
        let main = main.map(|file| file.path().to_owned()).or(named);
        repository.main_file = main.map_or_else(|| "stdin".to_owned(), |path| repository.path_of(&path));
        repository
    }

    pub fn place(&self, location: Option<&Location>) -> FilePlace {
        if let Some(Location { id: Some(id), start, end, .. }) = location {
            return FilePlace { path: self.path_of(id.path()), start: *start, end: *end };
        }
        let is_archive = |path: &&Path| path.to_str().is_some_and(|it| it.ends_with(".tgz") || it.ends_with(".tar.gz"));
        let archive = location.and_then(|location| Path::new(&location.file).ancestors().filter(is_archive).last());
        let path = archive.map_or_else(|| self.main_file.clone(), |path| self.path_of(&real_path(path)));
        let start = Position { line: 1, column: 1 };
        FilePlace { path, start, end: start }
    }

    /// The true place of a finding that [`Self::place`] has to put elsewhere, to go before its message.
    pub fn preface(entry: &Entry) -> String {
        let is_moved = entry.location.as_ref().is_some_and(|location| location.id.is_none());
        entry.place().filter(|_| is_moved).map(|place| place + ": ").unwrap_or_default()
    }

    /// One for each entry. No two are the same, and each stays the same when lines move.
    pub fn fingerprints(&self, entries: &[Entry]) -> Vec<String> {
        let mut counts: FxHashMap<String, usize> = FxHashMap::default();
        let fingerprint = |entry: &Entry| {
            let key = format!("{} {}", self.place(entry.location.as_ref()).path, entry.fingerprint);
            let count = counts.entry(key.clone()).or_default();
            *count += 1;
            Sha256::digest(format!("{key} {count}"))[..16].iter().map(|byte| format!("{byte:02x}")).collect()
        };
        entries.iter().map(fingerprint).collect()
    }

    fn path_of(&self, real: &Path) -> String {
        if real.starts_with(&self.root) {
            return relative_path(real, &self.root);
        }
        normalized(real).to_string_lossy().replace(MAIN_SEPARATOR, "/")
    }
}
