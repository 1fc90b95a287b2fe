//! The working tree, and standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{OnceLock, mpsc};
use std::time::Duration;

use rayon::prelude::*;
use walkdir::WalkDir;

use super::{Files, STANDARD_INPUT, Unreadable};
use crate::limits::{Exceeded, Limit, Limits};

/// Opening a named pipe waits until a program opens it to write, which none may ever do.
const PIPE_PATIENCE: Duration = Duration::from_secs(3);

const BYTES_PER_TASK: usize = 1 << 20;

#[derive(Default)]
pub struct Disk {
    limits: Limits,
    bytes_read: AtomicUsize,
}

impl Disk {
    pub fn new(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }

    pub fn bytes_read(&self) -> usize {
        self.bytes_read.load(Ordering::Relaxed)
    }

    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        let metadata = path.metadata().map_err(|error| match path.read_link() {
            Ok(target) if error.kind() == io::ErrorKind::NotFound => dangling(&target),
            _ => error,
        })?;
        if !metadata.is_file() {
            return self.read_stream(open_stream(path)?, None);
        }
        let size = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
        self.limits.check(Limit::InputBytes, size).map_err(too_large)?;
        self.read_stream(File::open(path)?, Some(size))
    }

    fn read_stream(&self, stream: impl Read, size: Option<usize>) -> io::Result<Vec<u8>> {
        let most = self.limits.get(Limit::InputBytes).saturating_add(1);
        let mut bytes = Vec::new();
        // Room that is never written costs nothing, where growing step by step would hold an endless stream twice.
        let _ = bytes.try_reserve_exact(size.or_else(|| most.try_into().ok()).unwrap_or_default());
        // Fresh pages cost several times as much as the copy into them, so all threads fetch them first.
        bytes.par_extend(rayon::iter::repeat_n(0, size.unwrap_or_default()).with_min_len(BYTES_PER_TASK));
        bytes.clear();
        stream.take(most).read_to_end(&mut bytes)?;
        self.limits.check(Limit::InputBytes, bytes.len()).map_err(too_large)?;
        bytes.shrink_to_fit();
        Ok(bytes)
    }

    /// Kept, because it can be read only once, and both sides of a diff may ask for it.
    fn read_standard_input(&self) -> io::Result<Vec<u8>> {
        static BYTES: OnceLock<Vec<u8>> = OnceLock::new();
        let mut input = io::stdin().lock();
        if let Some(bytes) = BYTES.get() {
            return Ok(bytes.clone());
        }
        let bytes = self.read_stream(&mut input, None)?;
        Ok(BYTES.get_or_init(|| bytes).clone())
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = if path == STANDARD_INPUT { self.read_standard_input()? } else { self.read_file(path)? };
        self.bytes_read.fetch_add(bytes.len(), Ordering::Relaxed);
        Ok(bytes)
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

fn too_large(exceeded: Exceeded) -> io::Error {
    Unreadable::new(format!("holds {exceeded}"), exceeded.help()).into()
}

fn open_stream(path: &Path) -> io::Result<File> {
    let (sender, opened) = mpsc::channel();
    let path = path.to_owned();
    std::thread::Builder::new().spawn(move || sender.send(File::open(path)))?;
    opened.recv_timeout(PIPE_PATIENCE).unwrap_or_else(|_| {
        Err(Unreadable::new("is a pipe that nothing writes to", "start its writer first, or name a plain file").into())
    })
}
