//! Where files come from: the disk, a git revision, or an editor's buffers over the disk.

mod buffers;
mod disk;
pub mod git;
mod paths;
mod recorder;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use buffers::Buffers;
pub use disk::Disk;
pub(super) use paths::{folder_of, is_hidden, is_same};
pub use paths::{normalized, real_path, relative_path};
pub use recorder::{Recorder, Recording};

use crate::source::{self, Diagnostic, FileId, Source};
use crate::text::nearest;

/// The path that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

/// A tree of files.
pub trait Files: Send + Sync {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    fn exists(&self, path: &Path) -> bool;

    fn is_folder(&self, path: &Path) -> bool;

    /// The files below `folder`, in name order. `keep` is asked of each path, and whether it is a folder, first.
    fn walk(&self, folder: &Path, keep: &mut dyn FnMut(&Path, bool) -> bool) -> io::Result<Vec<PathBuf>>;

    /// `None` for what cannot be edited, such as standard input or a file of a git revision.
    fn id(&self, path: &Path) -> Option<FileId> {
        (path != STANDARD_INPUT).then(|| FileId::new(real_path(path)))
    }

    /// Of a git revision, the files as they are now.
    fn work_tree(&self) -> Option<&dyn Files> {
        None
    }

    /// How messages name a file.
    fn shown(&self, path: &Path) -> String {
        if path == STANDARD_INPUT { "<stdin>".into() } else { normalized(path).display().to_string() }
    }

    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        self.read(path).map_err(|error| self.unreadable(path, &error))
    }

    fn text(&self, path: &Path) -> Result<Arc<Source>, Diagnostic> {
        let shown = self.shown(path);
        let text = source::decode(&shown, self.bytes(path)?)?;
        Ok(Source::identified(self.id(path), shown, text))
    }

    /// The error for a failure to read or walk `path`.
    fn unreadable(&self, path: &Path, error: &io::Error) -> Diagnostic {
        let shown = self.shown(path);
        if let Some(explained) = error.get_ref().and_then(|inner| inner.downcast_ref::<Unreadable>()) {
            let shown = explained.path.as_deref().map_or(shown, |path| self.shown(path));
            return Diagnostic::error(format!("{shown} {}", explained.problem)).help(&explained.help);
        }
        if error.kind() != io::ErrorKind::NotFound || self.exists(path) {
            return Diagnostic::error(format!("cannot read {shown}: {error}"));
        }
        let mut neighbours = Vec::new();
        let listed = self.walk(folder_of(path), &mut |neighbour, _| {
            neighbours.extend(neighbour.file_name().map(|name| name.to_string_lossy().into_owned()));
            false
        });
        let near = listed.ok().and_then(|_| nearest(&path.file_name()?.to_string_lossy(), neighbours));
        Diagnostic::error(format!("{shown} does not exist"))
            .suggest(near.map(|name| self.shown(&path.with_file_name(name))))
    }
}

/// A cause that the system's own error would not name.
#[derive(Debug, thiserror::Error)]
#[error("it {problem}")]
struct Unreadable {
    /// Where the cause lies, if not at the path that was asked for.
    path: Option<PathBuf>,
    /// What follows the path in a sentence.
    problem: String,
    help: String,
}

impl Unreadable {
    fn new(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self { path: None, problem: problem.into(), help: help.into() }
    }
}

impl From<Unreadable> for io::Error {
    fn from(cause: Unreadable) -> Self {
        Self::other(cause)
    }
}
