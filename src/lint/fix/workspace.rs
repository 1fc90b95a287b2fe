//! The input as it would be after some edits, in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::grouping::grouped;
use crate::input::{Buffers, Files, Loader, Project, Request};
use crate::lint::{Analysis, Options};
use crate::source::{Diagnostic, Edit, FileId, apply_edits};

/// A file that fixes change.
pub struct FixedFile {
    pub id: FileId,
    /// As messages name it.
    pub name: String,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

#[derive(Clone)]
pub struct Workspace<'a> {
    loader: &'a Loader,
    request: &'a Request,
    pub options: &'a Options,
    files: Arc<dyn Files>,
    /// The name of each file that was edited, and its bytes before the first edit.
    edited: BTreeMap<FileId, (String, Arc<[u8]>)>,
    buffers: BTreeMap<FileId, Vec<u8>>,
    generation: usize,
}

impl<'a> Workspace<'a> {
    pub fn new(loader: &'a Loader, request: &'a Request, options: &'a Options) -> Self {
        // The input is loaded many times, and a pipe such as `-f <(...)` can be read only once.
        let disk = loader.files();
        let named = request.paths.iter().chain(&request.values).filter(|path| !disk.is_folder(path));
        let buffers: BTreeMap<_, _> = named.filter_map(|path| Some((disk.id(path)?, disk.read(path).ok()?))).collect();
        let files = Arc::new(Buffers::over(Arc::clone(disk), buffers.clone()));
        Self { loader, request, options, files, edited: BTreeMap::new(), buffers, generation: 0 }
    }

    /// How many times it was [edited](Self::with).
    pub const fn generation(&self) -> usize {
        self.generation
    }

    pub fn load(&self) -> Project {
        self.loader.reading(Arc::clone(&self.files)).load(self.request)
    }

    pub fn analyse(&self) -> Analysis {
        Analysis::of(&self.loader.reading(Arc::clone(&self.files)), self.request, self.options)
    }

    pub fn with(&self, edits: &[&Edit]) -> Result<Self, Diagnostic> {
        let mut next = Self { generation: self.generation + 1, ..self.clone() };
        for edits in grouped(edits.iter().map(|&edit| (edit.span().source().id(), edit))) {
            let source = edits[0].span().source();
            let Some(id) = source.id() else { continue };
            let bytes = self.files.bytes(id.path())?;
            next.buffers.insert(id.clone(), apply_edits(&bytes, &edits)?);
            next.edited.entry(id.clone()).or_insert_with(|| (source.name().to_owned(), bytes.into()));
        }
        next.files = Arc::new(Buffers::over(Arc::clone(self.loader.files()), next.buffers.clone()));
        Ok(next)
    }

    pub fn into_changes(mut self) -> Vec<FixedFile> {
        let changed = self.edited.into_iter().filter_map(|(id, (name, before))| {
            Some(FixedFile { after: self.buffers.remove(&id)?, id, name, before: before.to_vec() })
        });
        changed.collect()
    }
}
