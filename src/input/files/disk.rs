//! The working tree, and standard input.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use walkdir::WalkDir;

use super::{Files, STANDARD_INPUT, Unreadable};

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == STANDARD_INPUT {
            return standard_input();
        }
        std::fs::read(path).map_err(|error| match path.read_link() {
            Ok(target) if error.kind() == io::ErrorKind::NotFound => dangling(&target),
            _ => error,
        })
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn walk(&self, folder: &Path, keep: &mut dyn FnMut(&Path, bool) -> bool) -> io::Result<Vec<PathBuf>> {
        let mut entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        let mut files = Vec::new();
        while let Some(entry) = entries.next() {
            let file = match entry {
                Ok(entry) if entry.file_type().is_file() => entry.into_path(),
                Ok(entry) => {
                    // Anything else is a pipe or a device, which might never end.
                    if entry.file_type().is_dir() && !keep(entry.path(), true) {
                        entries.skip_current_dir();
                    }
                    continue;
                }
                // A link back up holds nothing new.
                Err(error) if error.loop_ancestor().is_some() => continue,
                // A broken link is reported only if it is read.
                Err(error) => match error.path().filter(|path| error.depth() > 0 && path.is_symlink()) {
                    Some(link) => link.to_owned(),
                    None => return Err(error.into()),
                },
            };
            if keep(&file, false) {
                files.push(file);
            }
        }
        Ok(files)
    }
}

fn dangling(target: &Path) -> io::Error {
    let problem = format!("is a link to {}, which does not exist", target.display());
    Unreadable::new(problem, "mend or remove the link; in a chart, `.helmignore` can leave it out").into()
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
