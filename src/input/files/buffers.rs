//! Unsaved contents, laid over the files on disk.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Files, real_path};
use crate::source::FileId;

/// An editor's buffers, or files as they would be after a fix.
pub struct Buffers {
    disk: Arc<dyn Files>,
    contents: BTreeMap<FileId, Vec<u8>>,
}

impl Buffers {
    pub fn over(disk: Arc<dyn Files>, contents: BTreeMap<FileId, Vec<u8>>) -> Self {
        Self { disk, contents }
    }

    fn get(&self, path: &Path) -> Option<&Vec<u8>> {
        self.contents.get(&self.id(path)?)
    }

    /// The buffers in `folder` that have never been saved.
    fn unsaved_in(&self, folder: &Path) -> Vec<PathBuf> {
        let real = real_path(folder);
        let inside = self.contents.keys().map(FileId::path).filter(|path| path.parent() == Some(&real));
        inside.filter_map(Path::file_name).map(|name| folder.join(name)).filter(|it| !self.disk.exists(it)).collect()
    }
}

impl Files for Buffers {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(path).map_or_else(|| self.disk.read(path), |bytes| Ok(bytes.clone()))
    }

    fn exists(&self, path: &Path) -> bool {
        self.disk.exists(path) || self.get(path).is_some()
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.disk.is_folder(path)
    }

    fn walk(&self, folder: &Path, keep: &mut dyn FnMut(&Path, bool) -> bool) -> io::Result<Vec<PathBuf>> {
        let mut unsaved = self.unsaved_in(folder);
        let mut files = self.disk.walk(folder, &mut |path, is_folder| {
            let is_kept = keep(path, is_folder);
            if is_kept && is_folder {
                unsaved.extend(self.unsaved_in(path));
            }
            is_kept
        })?;
        files.extend(unsaved.into_iter().filter(|path| keep(path, false)));
        files.sort();
        Ok(files)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Disk;

    #[test]
    fn a_buffer_stands_for_its_file_under_any_spelling_and_before_it_is_saved() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        std::fs::create_dir(path("sub")).unwrap();
        ["b", "c"].iter().for_each(|name| std::fs::write(path(name), "saved").unwrap());
        let typed = ["b", "sub/a"].map(|name| (Disk::default().id(&path(name)).unwrap(), b"typed".to_vec()));
        let files = Buffers::over(Arc::new(Disk::default()), typed.into());

        assert_eq!(files.read(&path("sub/../b")).unwrap(), b"typed");
        assert_eq!(files.read(&path("c")).unwrap(), b"saved");
        assert_eq!(files.walk(folder.path(), &mut |_, _| true).unwrap(), ["b", "c", "sub/a"].map(path));
    }
}
