//! What every command starts with, and how it ends.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{ColorChoice, ValueEnum};

use super::Console;
use crate::input::{Disk, Files, Loader, Project, Recorder, Request, Settings};
use crate::operator::Outcome;
use crate::path;
use crate::source::Diagnostic;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Clean = 0,
    Found = 1,
    CannotRun = 2,
}

impl Exit {
    pub const fn found_if(is_found: bool) -> Self {
        if is_found { Self::Found } else { Self::Clean }
    }

    pub fn of(outcome: &Outcome) -> Self {
        if outcome.is_incomplete() { Self::CannotRun } else { Self::found_if(outcome.has_failures()) }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        (exit as u8).into()
    }
}

/// The early end of a command. A single diagnostic converts to one with status 2.
pub(super) struct Stop {
    pub exit: Exit,
    pub diagnostics: Vec<Diagnostic>,
}

impl Stop {
    pub fn report(self, console: &Console) -> Exit {
        console.report(&self.diagnostics, &console.mask([]));
        self.exit
    }

    /// Stops if there is any diagnostic.
    pub fn on(diagnostics: &[Diagnostic], exit: Exit) -> Result<(), Self> {
        if diagnostics.is_empty() { Ok(()) } else { Err(Self { exit, diagnostics: diagnostics.to_vec() }) }
    }
}

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { exit: Exit::CannotRun, diagnostics: vec![diagnostic] }
    }
}

/// One run of a command.
pub(super) struct Session {
    pub settings: Settings,
    pub console: Console,
    pub loader: Loader,
    /// Present under `--watch`.
    recorder: Option<Arc<Recorder>>,
}

impl Session {
    pub fn open(
        config: Option<&Path>,
        color: Option<ColorChoice>,
        show_secrets: bool,
        recorder: Option<Arc<Recorder>>,
    ) -> Result<Self, Stop> {
        let files: Arc<dyn Files> = match &recorder {
            Some(recorder) => recorder.clone(),
            None => Arc::new(Disk),
        };
        let settings = Settings::load(files.as_ref(), config)?;
        let configured = settings.color.as_deref().map(|word| ColorChoice::from_str(word, false)).transpose();
        let configured =
            configured.map_err(|_| settings.error(&path!["color"], "`color` is one of auto, always and never"))?;
        let console = Console::new(color.or(configured), show_secrets);
        console.report(&settings.warnings, &console.mask([]));
        Ok(Self { settings, console, loader: Loader::new(files), recorder })
    }

    pub fn files(&self) -> &dyn Files {
        self.loader.files().as_ref()
    }

    /// Tells `--watch` that a change to this file or folder was the run's own.
    pub fn wrote(&self, path: &Path) {
        if let Some(recorder) = &self.recorder {
            recorder.wrote(path);
        }
    }

    /// Reads a request, says what is odd about it, and stops unless all of it could be read.
    pub fn read(&self, request: &Request) -> Result<Project, Stop> {
        let project = self.loader.load(request);
        self.console.report(&project.warnings, &self.console.mask([]));
        Stop::on(&project.errors, Exit::CannotRun)?;
        Ok(project)
    }

    /// As [`Self::read`], for an input that must install, and have something to reconcile.
    pub fn read_extension(&self, request: &Request) -> Result<Project, Stop> {
        let project = self.read(request)?;
        Stop::on(&project.chart_failures, Exit::Found)?;
        project.nothing_to_reconcile().map_or(Ok(project), |error| Err(error.into()))
    }
}

/// Frees a large result on another thread, which the end of the process does not wait for.
pub(super) fn discard(value: impl Send + 'static) {
    rayon::spawn(move || drop(value));
}
