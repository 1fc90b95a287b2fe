//! Writing one file atomically.

use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::source::Diagnostic;

/// Writes a new file, and the folders above it. Fails if anything has that name.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    staged(path, bytes)
        .and_then(|file| Ok(file.persist_noclobber(path)?))
        .map(drop)
        .map_err(|error| unwritable(path, &error))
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
    let mut file =
        tempfile::Builder::new().prefix(".fanout-").make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(file)
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write {}: {error}", path.display()))
}
