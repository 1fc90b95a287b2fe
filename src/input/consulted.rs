//! What has been read from disk, so that `--watch` knows what to wait for.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use super::folder::is_hidden;

/// `None` unless somebody is recording.
static RECORDING: Mutex<Option<Consulted>> = Mutex::new(None);

/// Files and folders, as they were just before they were read.
#[derive(Default, PartialEq)]
pub struct Consulted(BTreeMap<PathBuf, State>);

#[derive(PartialEq)]
enum State {
    Absent,
    File {
        modified: Option<SystemTime>,
        length: u64,
    },
    /// The names in it, less those of editors' scratch files.
    Folder(Vec<OsString>),
}

impl Consulted {
    /// What `work` reads, on any thread.
    pub fn by(work: impl FnOnce()) -> Self {
        let swap = |new| std::mem::replace(&mut *RECORDING.lock().unwrap_or_else(PoisonError::into_inner), new);
        swap(Some(Self::default()));
        work();
        swap(None).unwrap_or_default()
    }

    pub(super) fn note(path: &Path) {
        if let Some(consulted) = RECORDING.lock().unwrap_or_else(PoisonError::into_inner).as_mut() {
            consulted.0.entry(path.to_owned()).or_insert_with(|| State::of(path));
        }
    }

    /// The same paths as they are now.
    #[must_use]
    pub fn refreshed(&self) -> Self {
        Self(self.0.keys().map(|path| (path.clone(), State::of(path))).collect())
    }

    /// The folders in which a change to any of the paths shows.
    pub fn folders(&self) -> impl Iterator<Item = PathBuf> {
        self.0.iter().map(|(path, state)| match state {
            State::Folder(_) => path.clone(),
            _ => path.with_file_name("."),
        })
    }
}

impl State {
    fn of(path: &Path) -> Self {
        let Ok(metadata) = path.metadata() else { return Self::Absent };
        if !metadata.is_dir() {
            return Self::File { modified: metadata.modified().ok(), length: metadata.len() };
        }
        let names = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
        let mut names: Vec<_> =
            names.filter(|name| !is_hidden(name.as_ref()) && !name.as_encoded_bytes().ends_with(b"~")).collect();
        names.sort();
        Self::Folder(names)
    }
}
