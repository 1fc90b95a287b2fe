//! The files that are open in the editor, with their unsaved text.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{Location, Uri};
use url::Url;

use super::position::range_of;
use crate::input::{Buffers, Files, real_path};
use crate::source::{FileId, Source, Span};

#[derive(Clone)]
pub struct Document {
    pub uri: Uri,
    /// As the editor names it, which may be through a link.
    pub path: PathBuf,
    pub id: FileId,
    pub version: i32,
    pub source: Arc<Source>,
}

impl Document {
    /// `None` for what is no file, such as an untitled buffer.
    pub fn new(uri: Uri, version: i32, text: String) -> Option<Self> {
        let url = Url::parse(uri.as_ref()).ok().filter(|url| url.scheme() == "file")?;
        let path = url.to_file_path().ok()?;
        let id = FileId::new(real_path(&path));
        let source = Source::identified(Some(id.clone()), path.to_string_lossy(), text);
        Some(Self { uri, path, id, version, source })
    }

    #[must_use]
    pub fn with_text(&self, text: String) -> Self {
        Self { source: Source::identified(Some(self.id.clone()), self.source.name(), text), ..self.clone() }
    }
}

/// A clone is cheap, and later edits do not reach it.
#[derive(Clone, Default)]
pub struct Documents(BTreeMap<FileId, Document>);

impl Documents {
    pub fn insert(&mut self, document: Document) -> Option<Document> {
        self.0.insert(document.id.clone(), document)
    }

    pub fn remove(&mut self, id: &FileId) {
        self.0.remove(id);
    }

    pub fn get(&self, id: &FileId) -> Option<&Document> {
        self.0.get(id)
    }

    pub fn named(&self, uri: &Uri) -> Option<&Document> {
        self.iter().find(|document| document.uri == *uri)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Document> {
        self.0.values()
    }

    /// Those that are one of `paths`, or lie in one of them.
    #[must_use]
    pub fn within(&self, paths: &[PathBuf]) -> Self {
        let paths: Vec<_> = paths.iter().map(|path| real_path(path)).collect();
        let inside = self.iter().filter(|document| paths.iter().any(|path| document.id.path().starts_with(path)));
        Self(inside.map(|document| (document.id.clone(), document.clone())).collect())
    }

    pub fn has_same_texts(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&Document, &Document)| Arc::ptr_eq(&one.source, &other.source);
        self.0.len() == other.0.len() && self.iter().zip(other.iter()).all(is_same)
    }

    pub fn over(&self, disk: Arc<dyn Files>) -> Arc<dyn Files> {
        let contents = self.iter().map(|document| (document.id.clone(), document.source.text().into()));
        Arc::new(Buffers::over(disk, contents.collect()))
    }

    /// The name under which the editor knows a file, or would: by the same links as the nearest open one.
    pub fn uri_of(&self, file: &FileId) -> Option<Uri> {
        if let Some(open) = self.get(file) {
            return Some(open.uri.clone());
        }
        let folders = self.iter().flat_map(|document| document.path.ancestors().skip(1));
        let ways = folders.filter_map(|folder| Some((folder, file.path().strip_prefix(real_path(folder)).ok()?)));
        let nearest = ways.min_by_key(|(_, rest): &(&Path, &Path)| rest.components().count());
        let path = nearest.map_or_else(|| file.path().to_owned(), |(folder, rest)| folder.join(rest));
        Some(Uri(Url::from_file_path(path).ok()?.into()))
    }

    /// `None` for a span that is in no file which can be opened.
    pub fn location_of(&self, span: &Span) -> Option<Location> {
        Some(Location { uri: self.uri_of(span.source().id()?)?, range: range_of(span) })
    }
}
