//! Reads manifests from one tree of files, each file once.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::files::{Files, normalized};
use super::{Contents, Strictness, folder};
use crate::limits::Limits;
use crate::memo::Memo;

pub(super) struct Reader {
    pub files: Arc<dyn Files>,
    parsed: Memo<(PathBuf, Strictness), Arc<Contents>>,
}

impl Reader {
    pub fn new(files: Arc<dyn Files>) -> Self {
        Self { files, parsed: Memo::default() }
    }

    /// The objects in files and folders, and the paths of the charts among them.
    pub fn read_all(&self, paths: &[PathBuf], elsewhere: &[&PathBuf], limits: &Limits) -> (Contents, Vec<PathBuf>) {
        let (files, mut all, mut charts) = (self.files.as_ref(), Contents::default(), Vec::new());
        for path in paths {
            let earlier_errors = all.errors.len();
            if folder::is_chart(files, path) {
                charts.push(path.clone());
            } else if folder::is_archive(path) && files.exists(path) && !files.is_folder(path) {
                all.errors.push(folder::packed(files, path));
            } else if !files.is_folder(path) {
                all.append(self.read(path, Strictness::Named, limits));
            } else {
                let listing =
                    folder::list(files, path, elsewhere).map_err(|error| all.errors.push(error)).unwrap_or_default();
                let parsed: Vec<_> =
                    listing.manifests.par_iter().map(|file| self.read(file, Strictness::InFolder, limits)).collect();
                parsed.into_iter().for_each(|contents| all.append(contents));
                charts.extend(listing.charts);
            }
            if all.errors.len() > earlier_errors
                && let Some(cause) = folder::part_of_chart(files, path)
            {
                all.errors.truncate(earlier_errors);
                all.errors.push(cause);
            }
        }
        (all, charts)
    }

    fn read(&self, path: &Path, strictness: Strictness, limits: &Limits) -> Contents {
        let parse =
            || self.files.text(path).map_or_else(Contents::failed, |source| Contents::of(&source, strictness, limits));
        Contents::clone(&self.parsed.get_or_insert_with(&(normalized(path), strictness), || Arc::new(parse())))
    }
}
