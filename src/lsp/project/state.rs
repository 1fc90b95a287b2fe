//! What is known of a project while it is open, and when it must be checked again.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::check::{Check, Fixes, Progress};
use super::markers::{LineEdit, Marker};
use super::reader::{Reader, Settled};
use crate::input::{Recorder, Recording, real_path};
use crate::lsp::documents::{Document, Documents};
use crate::operator::Cancellation;
use crate::source::FileId;

pub struct ProjectState {
    pub reader: Arc<Reader>,
    /// Of the current text. `None` until the check gets that far, and where the settings cannot be read.
    pub settled: Option<Arc<Settled>>,
    pub fixes: Fixes,
    /// The latest that were found, which may be of an earlier text.
    markers: Vec<Marker>,
    /// What only probing found. It stays in view until probing has run again, so that it does not flicker.
    probed: Vec<Marker>,
    is_outdated: bool,
    has_current_markers: bool,
    /// That of the check that is running. Another starts only when it has finished.
    running: Option<Cancellation>,
    recorder: Recorder,
    /// Where the files that it reads are. `None` before they are known.
    folders: Option<BTreeSet<PathBuf>>,
}

impl ProjectState {
    pub fn new(reader: Reader) -> Self {
        Self {
            reader: Arc::new(reader),
            settled: None,
            fixes: Fixes::default(),
            markers: Vec::new(),
            probed: Vec::new(),
            is_outdated: true,
            has_current_markers: false,
            running: None,
            recorder: Recorder::default(),
            folders: None,
        }
    }

    pub const fn is_finished(&self) -> bool {
        !self.is_outdated && self.running.is_none()
    }

    pub const fn has_current_markers(&self) -> bool {
        self.has_current_markers
    }

    /// Drops what was known of the earlier text, and cancels the work on it.
    pub fn invalidate(&mut self) {
        self.running.iter().for_each(Cancellation::cancel);
        (self.is_outdated, self.has_current_markers) = (true, false);
        // Freeing a large outcome takes long enough to delay the next message.
        let outdated = (self.settled.take(), std::mem::take(&mut self.fixes));
        rayon::spawn(move || drop(outdated));
    }

    pub fn follow_edit(&mut self, old: &Document, new: &Document) {
        if self.probed.iter().any(|marker| marker.file == new.id) {
            let edit = LineEdit::between(&old.source, &new.source);
            self.probed.retain_mut(|marker| marker.file != new.id || marker.follow(&edit));
        }
    }

    /// Whether this file is, or could become, one that the project reads.
    pub fn may_read(&self, file: &FileId) -> bool {
        self.folders.as_ref().is_none_or(|folders| file.path().parent().is_some_and(|it| folders.contains(it)))
    }

    pub fn has_read(&self, file: &FileId) -> bool {
        self.recordings().iter().any(|recording| recording.has_read(file))
    }

    pub fn has_changed_on_disk(&self) -> bool {
        self.recordings().iter().any(Recording::is_outdated)
    }

    fn recordings(&self) -> [Recording; 2] {
        [self.recorder.recording(), self.reader.snapshots_read()]
    }

    /// The check to run, if one is due.
    pub fn next_check(&mut self, documents: &Documents, members: impl FnOnce() -> Vec<Document>) -> Option<Check> {
        if !self.is_outdated || self.running.is_some() {
            return None;
        }
        let cancellation = self.running.insert(Cancellation::default()).clone();
        (self.is_outdated, self.recorder) = (false, Recorder::default());
        let (reader, recorder) = (Arc::clone(&self.reader), self.recorder.clone());
        Some(Check { reader, documents: documents.clone(), members: members(), recorder, cancellation })
    }

    pub fn record(&mut self, progress: Progress) {
        match progress {
            Progress::Finished => self.running = None,
            _ if self.is_outdated => {}
            Progress::Settled(settled) => {
                let recordings = self.recordings();
                self.folders = Some(recordings.iter().flat_map(Recording::folders).map(real_path).collect());
                self.settled = Some(settled);
            }
            Progress::Linted(markers) => {
                self.probed.retain(|probed| !markers.iter().any(|marker| marker.is_like(probed)));
                (self.markers, self.has_current_markers) = (markers, true);
            }
            Progress::Probed(mut markers) => {
                let is_linted = |marker: &mut Marker| self.markers.iter().any(|linted| linted.is_like(marker));
                let has_linted = self.has_current_markers;
                self.probed = markers.extract_if(.., |marker| has_linted && !is_linted(marker)).collect();
                (self.markers, self.has_current_markers) = (markers, true);
            }
            Progress::Fixes(fixes) => self.fixes = fixes,
        }
    }

    pub fn markers(&self) -> impl Iterator<Item = &Marker> {
        self.markers.iter().chain(&self.probed)
    }
}

impl Drop for ProjectState {
    fn drop(&mut self) {
        self.running.iter().for_each(Cancellation::cancel);
    }
}
