//! Recording what a run asks of the disk, so that a watcher knows which changes matter.
//!
//! A run follows from the answers that it got, a run that fails early too. So it is worth repeating exactly when one
//! of them would now be different.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::Permissions;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use same_file::Handle;

use super::{Files, STANDARD_INPUT, folder_of, is_hidden, real_path};
use crate::source::FileId;

/// Collects the questions that a run puts to the disk, each with the state of its path just before.
#[derive(Clone, Default)]
pub struct Recorder(Arc<Mutex<Recording>>);

struct Recorded {
    disk: Arc<dyn Files>,
    recorder: Recorder,
}

#[derive(Clone, Default, PartialEq)]
pub struct Recording(BTreeMap<(PathBuf, Question), State>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Question {
    Existence,
    Contents,
}

#[derive(Clone, PartialEq)]
enum State {
    Absent,
    BrokenLink,
    Present {
        is_folder: bool,
    },
    File {
        modified: Option<SystemTime>,
        length: u64,
        permissions: Permissions,
    },
    /// The names in it, less those of editors' scratch files.
    Folder(BTreeSet<OsString>),
}

impl Recorder {
    /// The same files, with every use of them recorded.
    pub fn over(&self, disk: Arc<dyn Files>) -> Arc<dyn Files> {
        Arc::new(Recorded { disk, recorder: self.clone() })
    }

    pub fn recording(&self) -> Recording {
        self.lock().clone()
    }

    /// Takes it that the run itself wrote this file or folder, so that its new state is no change.
    pub fn wrote(&self, written: &Path) {
        let written = real_path(written);
        for ((path, question), state) in &mut self.lock().0 {
            let real = real_path(path);
            match (written.strip_prefix(&real).map(|below| below.iter().next()), &mut *state) {
                (Ok(Some(name)), State::Folder(names)) if !is_scratch(name.as_ref()) => drop(names.insert(name.into())),
                _ if real.starts_with(&written) => *state = State::of(path, *question),
                _ => {}
            }
        }
    }

    fn note(&self, path: &Path, question: Question) {
        if path != STANDARD_INPUT {
            self.lock().0.entry((path.to_owned(), question)).or_insert_with(|| State::of(path, question));
        }
    }

    fn lock(&self) -> MutexGuard<'_, Recording> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Recorded {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.recorder.note(path, Question::Contents);
        self.disk.read(path)
    }

    fn exists(&self, path: &Path) -> bool {
        self.recorder.note(path, Question::Existence);
        self.disk.exists(path)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.recorder.note(path, Question::Existence);
        self.disk.is_folder(path)
    }

    fn walk(&self, folder: &Path, keep: &mut dyn FnMut(&Path, bool) -> bool) -> io::Result<Vec<PathBuf>> {
        self.recorder.note(folder, Question::Contents);
        self.disk.walk(folder, &mut |path, is_folder| {
            let is_kept = keep(path, is_folder);
            if is_kept {
                self.recorder.note(path, Question::Contents);
            }
            is_kept
        })
    }
}

impl Recording {
    /// The same paths as they are now.
    #[must_use]
    pub fn refreshed(&self) -> Self {
        Self(self.0.keys().map(|(path, question)| ((path.clone(), *question), State::of(path, *question))).collect())
    }

    pub fn is_outdated(&self) -> bool {
        self.refreshed() != *self
    }

    pub fn has_read(&self, file: &FileId) -> bool {
        self.0.keys().any(|(path, question)| *question == Question::Contents && real_path(path) == file.path())
    }

    /// The folders in which a change to any of the paths shows.
    pub fn folders(&self) -> BTreeSet<&Path> {
        let folders = self.0.iter().map(|((path, _), state)| match state {
            State::Folder(_) => path,
            _ => folder_of(path),
        });
        folders.collect()
    }
}

impl State {
    fn of(path: &Path, question: Question) -> Self {
        let Ok(metadata) = path.metadata() else {
            return if path.is_symlink() { Self::BrokenLink } else { Self::Absent };
        };
        if question == Question::Contents && metadata.is_dir() {
            let names = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
            Self::Folder(names.filter(|name| !is_scratch(name.as_ref())).collect())
        } else if question == Question::Contents && metadata.is_file() && !is_own_output(path) {
            Self::File {
                modified: metadata.modified().ok(),
                length: metadata.len(),
                permissions: metadata.permissions(),
            }
        } else {
            Self::Present { is_folder: metadata.is_dir() }
        }
    }
}

fn is_scratch(name: &Path) -> bool {
    is_hidden(name) || name.as_os_str().as_encoded_bytes().ends_with(b"~")
}

/// Whether the shell sends standard output or standard error there.
fn is_own_output(path: &Path) -> bool {
    Handle::from_path(path)
        .is_ok_and(|file| [Handle::stdout(), Handle::stderr()].iter().flatten().any(|it| *it == file))
}
