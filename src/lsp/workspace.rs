//! The open documents, their projects, and the diagnostics that the editor has been sent.

use std::collections::BTreeMap;
use std::sync::Arc;

use lsp_types::{Diagnostic, PublishDiagnosticsParams, Uri};

use super::documents::{Document, Documents};
use super::project::{Check, Progress, ProjectState, Reader, Root, Setup};
use crate::source::FileId;

/// A project is kept for as long as one of its files is open.
pub struct Workspace {
    setup: Arc<Setup>,
    pub documents: Documents,
    roots: BTreeMap<FileId, Root>,
    projects: BTreeMap<Root, ProjectState>,
    published: BTreeMap<FileId, PublishDiagnosticsParams>,
}

impl Workspace {
    pub fn new(setup: Setup) -> Self {
        let (documents, roots, projects, published) = Default::default();
        Self { setup: Arc::new(setup), documents, roots, projects, published }
    }

    pub fn project_of(&self, document: &Document) -> Option<&ProjectState> {
        self.projects.get(self.roots.get(&document.id)?)
    }

    /// Takes a document that was opened or edited.
    pub fn update(&mut self, document: Document) {
        if let Some(old) = self.documents.insert(document.clone()) {
            self.projects.values_mut().for_each(|project| project.follow_edit(&old, &document));
        }
        self.invalidate_readers_of(&document.id);
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Some(id) = self.documents.named(uri).map(|document| document.id.clone()) {
            self.documents.remove(&id);
            self.invalidate_readers_of(&id);
        }
    }

    pub fn look_at_disk(&mut self) {
        self.projects.values_mut().filter(|project| project.has_changed_on_disk()).for_each(ProjectState::invalidate);
        self.assign_projects();
    }

    fn invalidate_readers_of(&mut self, file: &FileId) {
        for (root, project) in &mut self.projects {
            if self.roots.get(file) == Some(root) || project.may_read(file) {
                project.invalidate();
            }
        }
        self.assign_projects();
    }

    fn assign_projects(&mut self) {
        let assigned = |document: &Document| Some((document.id.clone(), self.root_of(document)?));
        let roots: BTreeMap<_, _> = self.documents.iter().filter_map(assigned).collect();
        self.projects.retain(|root, _| roots.values().any(|wanted| wanted == root));
        for (_, root) in roots.iter().filter(|(file, root)| self.roots.get(file) != Some(root)) {
            let new = || ProjectState::new(Reader::new(root.clone(), Arc::clone(&self.setup)));
            self.projects.entry(root.clone()).or_insert_with(new).invalidate();
        }
        self.roots = roots;
    }

    /// A file with no settings of its own, such as a shared snapshot, goes with an open project that reads it.
    fn root_of(&self, document: &Document) -> Option<Root> {
        let lists_paths = |settings: &_| Setup::lists_paths(settings, &self.documents);
        let own = Root::of(document, self.setup.config.as_deref(), lists_paths);
        if let Some(Root::Settings(_)) = own {
            return own;
        }
        let mut configured = self.projects.iter().filter(|(root, _)| matches!(root, Root::Settings(_)));
        let reader = configured.find(|(root, project)| {
            project.has_read(&document.id) || (!project.is_finished() && self.roots.get(&document.id) == Some(root))
        });
        reader.map(|(root, _)| root.clone()).or(own)
    }

    pub fn due_checks(&mut self) -> Vec<Check> {
        let (documents, roots) = (&self.documents, &self.roots);
        let members = |root: &Root| documents.iter().filter(|it| roots.get(&it.id) == Some(root)).cloned().collect();
        self.projects.iter_mut().filter_map(|(root, project)| project.next_check(documents, || members(root))).collect()
    }

    /// The project that `reader` reads may have been closed since, and even opened again.
    pub fn record(&mut self, reader: &Arc<Reader>, progress: Progress) {
        if let Some(project) = self.projects.get_mut(&reader.root).filter(|it| Arc::ptr_eq(&it.reader, reader)) {
            project.record(progress);
        }
    }

    /// The notifications that bring the editor up to date. A file keeps what it has while its project is outdated.
    pub fn unpublished(&mut self) -> Vec<PublishDiagnosticsParams> {
        let mut wanted: BTreeMap<&FileId, Vec<Diagnostic>> =
            self.roots.keys().chain(self.published.keys()).map(|file| (file, Vec::new())).collect();
        for marker in self.projects.values().flat_map(ProjectState::markers) {
            let diagnostics = wanted.entry(&marker.file).or_default();
            if !diagnostics.contains(&marker.diagnostic) {
                diagnostics.push(marker.diagnostic.clone());
            }
        }
        for (root, project) in self.projects.iter().filter(|(_, project)| !project.has_current_markers()) {
            wanted.retain(|file, _| self.roots.get(file) != Some(root));
            project.markers().for_each(|marker| drop(wanted.remove(&marker.file)));
        }
        let wanted: Vec<_> = wanted.into_iter().map(|(file, diagnostics)| (file.clone(), diagnostics)).collect();
        wanted.into_iter().filter_map(|(file, diagnostics)| self.publish(file, diagnostics)).collect()
    }

    /// `None` if the editor has these already.
    fn publish(&mut self, file: FileId, diagnostics: Vec<Diagnostic>) -> Option<PublishDiagnosticsParams> {
        let version = self.documents.get(&file).map(|document| document.version);
        let earlier = self.published.get(&file);
        if earlier.is_some_and(|earlier| earlier.version == version && earlier.diagnostics == diagnostics) {
            return None;
        }
        let uri = match earlier {
            Some(earlier) if version.is_none() => earlier.uri.clone(),
            _ => self.documents.uri_of(&file)?,
        };
        let params = PublishDiagnosticsParams { uri, version, diagnostics };
        if params.diagnostics.is_empty() && !self.roots.contains_key(&file) {
            self.published.remove(&file);
        } else {
            self.published.insert(file, params.clone());
        }
        Some(params)
    }
}
