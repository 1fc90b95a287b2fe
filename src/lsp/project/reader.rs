//! Reading a project from the editor's buffers over the disk, and settling it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::Root;
use super::memory::settle_within_limit;
use crate::input::{Disk, Loader, Project, Recorder, Recording, Request, Settings};
use crate::limits::Limits;
use crate::lint::{self, probe};
use crate::lsp::documents::Documents;
use crate::operator::{Cancellation, Outcome};
use crate::report::Mask;
use crate::source::Diagnostic;

/// What the command line decides, for every project.
pub struct Setup {
    /// The settings of every file, in place of the nearest ones.
    pub config: Option<PathBuf>,
    pub shows_secrets: bool,
    /// What a command with no flags would read.
    pub request_of: fn(&Settings) -> Result<Request, Diagnostic>,
}

impl Setup {
    /// Settings that cannot be read count as listing them, so that their fault is reported once.
    pub fn lists_paths(settings: &Path, documents: &Documents) -> bool {
        let read = Settings::load(documents.over(Arc::new(Disk::default())).as_ref(), Some(settings));
        !read.is_ok_and(|settings| settings.paths.is_empty())
    }
}

/// Reads one project, any number of times and from any thread.
pub struct Reader {
    pub root: Root,
    setup: Arc<Setup>,
    snapshots: Mutex<Option<Snapshots>>,
}

/// Parsed snapshots and schemas. They are most of a large project and rarely change, so they outlive an edit.
struct Snapshots {
    loader: Loader,
    paths: Vec<PathBuf>,
    limits: Limits,
    documents: Documents,
    recorder: Recorder,
}

/// A project's settings, as what to load and how to lint it.
pub struct Configured {
    pub loader: Loader,
    pub request: Request,
    pub options: lint::Options,
    pub warnings: Vec<Diagnostic>,
}

impl Reader {
    pub fn new(root: Root, setup: Arc<Setup>) -> Self {
        Self { root, setup, snapshots: Mutex::default() }
    }

    /// `recorder` learns what is read, snapshots aside: see [`Self::snapshots_read`].
    pub fn configure(
        &self,
        documents: &Documents,
        recorder: &Recorder,
        cancellation: &Cancellation,
    ) -> Result<Configured, Diagnostic> {
        let files = |limits| recorder.over(documents.over(Arc::new(Disk::new(limits))));
        let mut settings = match self.root.settings() {
            Some(path) => Settings::load(files(Limits::default()).as_ref(), Some(path))?,
            None => Settings::default(),
        };
        if let Root::Input { path, .. } = &self.root {
            settings.paths = vec![path.clone()];
        }
        let mut request = (self.setup.request_of)(&settings)?;
        request.passed_over.extend(settings.lint.baseline.clone());
        request.options.cancellation = cancellation.clone();
        let loader = self.snapshots_for(&request, documents).reading(files(request.options.limits));
        let options = lint::Options::load(&settings, loader.files().as_ref())?;
        Ok(Configured { loader, request, options, warnings: settings.warnings })
    }

    /// A loader with the snapshots that were parsed before, unless they may have changed.
    fn snapshots_for(&self, request: &Request, documents: &Documents) -> Loader {
        let (paths, limits) = ([&request.snapshots[..], &request.schemas].concat(), request.options.limits);
        let documents = documents.within(&paths);
        let mut kept = self.lock();
        kept.take_if(|kept| {
            let is_same = kept.paths == paths && kept.limits == limits && kept.documents.has_same_texts(&documents);
            !is_same || kept.recorder.recording().is_outdated()
        });
        let snapshots = kept.get_or_insert_with(|| {
            let recorder = Recorder::default();
            let loader = Loader::new(recorder.over(documents.over(Arc::new(Disk::new(limits)))));
            Snapshots { loader, paths, limits, documents, recorder }
        });
        snapshots.loader.reading(Arc::clone(snapshots.loader.files()))
    }

    pub fn snapshots_read(&self) -> Recording {
        self.lock().as_ref().map(|snapshots| snapshots.recorder.recording()).unwrap_or_default()
    }

    pub fn settle(&self, configured: &Configured) -> Result<Settled, Diagnostic> {
        let project = configured.loader.load(&configured.request);
        let outcome = settle_within_limit(&project.inputs)?;
        let mask = if self.setup.shows_secrets { Mask::off() } else { Mask::of([&outcome]) };
        Ok(Settled { project, outcome, mask, synthetic: OnceLock::new() })
    }

    fn lock(&self) -> MutexGuard<'_, Option<Snapshots>> {
        self.snapshots.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Settled {
    pub project: Project,
    pub outcome: Outcome,
    pub mask: Mask,
    synthetic: OnceLock<Option<Outcome>>,
}

impl Settled {
    /// The outcome on the objects that probing makes up, where a read finds nothing in the snapshot.
    pub fn synthetic(&self) -> Option<&Outcome> {
        let probed = || {
            probe::parameter_reads(&self.outcome).find(|read| read.found.objects.is_empty())?;
            let (probing, _) = probe::run(&self.outcome, &[], 0);
            probing.samples.into_iter().find(|(sample, _)| *sample == probe::Sample::Typical).map(|(_, it)| it)
        };
        self.synthetic.get_or_init(probed).as_ref()
    }
}
