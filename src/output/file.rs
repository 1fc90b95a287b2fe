//! Writing one file atomically.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::source::Diagnostic;
use crate::text::some_of;

/// A file that is being written has this name, and then so many random letters and digits.
const STAGING_PREFIX: &str = ".fanout-";
const STAGING_LETTERS: usize = 6;

/// Writes a new file, and the folders above it. Fails if anything has that name.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    staged(path, bytes)
        .and_then(|file| Ok(file.persist_noclobber(path)?))
        .map(drop)
        .map_err(|error| unwritable(path, &error))
}

/// Writes new files, or none if anything has the name of one. `command` is for the message.
pub fn create_all(files: &[(PathBuf, String)], command: &str) -> Result<(), Diagnostic> {
    let taken: Vec<_> = files.iter().map(|(path, _)| path).filter(|path| path.symlink_metadata().is_ok()).collect();
    if !taken.is_empty() {
        let error = Diagnostic::error(format!(
            "{command} would overwrite {}",
            some_of(taken.iter().map(|path| path.display()), 3)
        ));
        return Err(error.note("nothing was written").help("choose a new or empty folder"));
    }
    files.iter().try_for_each(|(path, text)| create(path, text.as_bytes()))
}

/// Writes a file in one step, over any that is there. The caller must know that one to be fanout's own.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || {
        let file = staged(path, bytes)?;
        if let Ok(old) = path.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.persist(path).map(drop).map_err(io::Error::from)
    };
    write().map_err(|error| unwritable(path, &error))
}

/// A finished file beside `path`, so that a rename puts it in place.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or_else(|| Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Opened as any other file, so that it gets the permissions that the umask allows.
    let mut file = tempfile::Builder::new()
        .prefix(STAGING_PREFIX)
        .rand_bytes(STAGING_LETTERS)
        .make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(file)
}

/// Removes the files that an interrupted run was writing in `folder`.
pub(super) fn remove_unfinished(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        let letters = name.as_encoded_bytes().strip_prefix(STAGING_PREFIX.as_bytes()).unwrap_or_default();
        if letters.len() == STAGING_LETTERS && letters.iter().all(u8::is_ascii_alphanumeric) {
            // One that stays does no harm.
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write {}: {error}", path.display()))
}
