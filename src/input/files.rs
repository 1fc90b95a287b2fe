//! Where files come from: the disk, or something that stands in for it.

use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use walkdir::WalkDir;

use super::Consulted;
use crate::source::{self, Diagnostic, Source};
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
        Ok(Source::file(shown, text))
    }

    fn unreadable(&self, path: &Path, error: &io::Error) -> Diagnostic {
        if error.kind() != io::ErrorKind::NotFound || self.exists(path) {
            return Diagnostic::error(format!("cannot read {}: {error}", self.shown(path)));
        }
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or_else(|| Path::new("."));
        let mut neighbours = Vec::new();
        let listed = self.walk(folder, &mut |neighbour, _| {
            neighbours.extend(neighbour.file_name().map(|name| name.to_string_lossy().into_owned()));
            false
        });
        let near = listed.ok().and_then(|_| nearest(&path.file_name()?.to_string_lossy(), neighbours));
        Diagnostic::error(format!("{} does not exist", self.shown(path)))
            .suggest(near.map(|name| self.shown(&path.with_file_name(name))))
    }
}

/// The working tree, and standard input.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == STANDARD_INPUT {
            return standard_input();
        }
        Consulted::note(path);
        std::fs::read(path)
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn walk(&self, folder: &Path, keep: &mut dyn FnMut(&Path, bool) -> bool) -> io::Result<Vec<PathBuf>> {
        Consulted::note(folder);
        let mut entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        let mut files = Vec::new();
        while let Some(entry) = entries.next() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if keep(entry.path(), true) {
                        Consulted::note(entry.path());
                    } else {
                        entries.skip_current_dir();
                    }
                }
                // A pipe or a device would never end.
                Ok(entry) => {
                    files.extend((entry.file_type().is_file() && keep(entry.path(), false)).then(|| entry.into_path()))
                }
                // A link back up holds nothing new, and a broken link matters only if it would have been read.
                Err(error) if error.loop_ancestor().is_some() => {}
                Err(error) if error.path().is_some_and(|path| path.is_symlink() && !keep(path, false)) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(files)
    }
}

/// Kept, because both sides of a diff may ask for it.
fn standard_input() -> io::Result<Vec<u8>> {
    static BYTES: OnceLock<Result<Vec<u8>, io::ErrorKind>> = OnceLock::new();
    let read = || {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).map(|_| bytes).map_err(|error| error.kind())
    };
    Ok(BYTES.get_or_init(read).clone()?)
}

/// The same path with no `.` in it, and with `a/..` taken out where `a` is no link.
pub fn normalized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        match (component, result.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) if !result.is_symlink() => drop(result.pop()),
            _ => result.push(component),
        }
    }
    if result.as_os_str().is_empty() { ".".into() } else { result }
}

/// Whether two paths name the same file, however they are written.
pub(super) fn is_same(left: &Path, right: &Path) -> bool {
    let absolute = |path| std::path::absolute(path).map(|path| normalized(&path)).ok();
    absolute(left) == absolute(right)
}
