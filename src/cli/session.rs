//! What every command starts with, and how it ends.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Args, ColorChoice, ValueEnum};

use super::Console;
use super::limit_flags::LimitFlags;
use super::memory_guard::MemoryGuard;
use crate::input::{Disk, Files, Loader, Project, Recorder, Request, Settings};
use crate::operator::{Outcome, Secrets};
use crate::path;
use crate::report::Mask;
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

#[derive(Args)]
pub(super) struct GlobalFlags {
    /// Settings file [default: the nearest .fanout.yaml]
    #[arg(long, global = true, value_name = "FILE", help_heading = "Global options")]
    pub config: Option<PathBuf>,

    /// Show Secret data, and values read from Secrets, which are otherwise masked
    #[arg(long, global = true, help_heading = "Global options")]
    pub show_secrets: bool,

    /// When to colour the output; `auto` honours NO_COLOR [default: auto]
    #[arg(long, global = true, value_name = "WHEN", help_heading = "Global options")]
    pub color: Option<ColorChoice>,
}

/// One run of a command.
pub(super) struct Session {
    pub settings: Settings,
    pub console: Console,
    pub loader: Loader,
    /// Present under `--watch`.
    recorder: Option<Recorder>,
    _memory_guard: MemoryGuard,
}

impl Session {
    pub fn open(flags: &GlobalFlags, limits: &LimitFlags, recorder: Option<Recorder>) -> Result<Self, Stop> {
        let recorded = |disk: Arc<Disk>| -> Arc<dyn Files> {
            match &recorder {
                Some(recorder) => recorder.over(disk),
                None => disk,
            }
        };
        let settings = Settings::load(recorded(Arc::default()).as_ref(), flags.config.as_deref())?;
        let limits = limits.over(&settings)?;
        let disk = Arc::new(Disk::new(limits));
        let loader = Loader::new(recorded(Arc::clone(&disk)));
        let configured = settings.color.as_deref().map(|word| ColorChoice::from_str(word, false)).transpose();
        let configured =
            configured.map_err(|_| settings.error(&path!["color"], "`color` is one of auto, always and never"))?;
        let console = Console::new(flags.color.or(configured), flags.show_secrets);
        console.report(&settings.warnings, &console.mask([]));
        let memory_guard = MemoryGuard::start(limits, disk, Exit::CannotRun as i32);
        Ok(Self { settings, console, loader, recorder, _memory_guard: memory_guard })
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

    /// Hides these, unless the user wants to see secrets.
    pub fn mask(&self, secrets: impl IntoIterator<Item = Secrets>) -> Mask {
        if self.console.mask([]).is_off() { Mask::off() } else { Mask::new(secrets) }
    }

    /// As [`Stop::on`], for diagnostics that may quote the chart values of `project`. They are reported at once.
    pub fn stop_on(&self, project: &Project, diagnostics: &[Diagnostic], exit: Exit) -> Result<(), Stop> {
        if diagnostics.is_empty() {
            return Ok(());
        }
        self.console.report(diagnostics, &self.mask([project.inputs.secrets()]));
        Err(Stop { exit, diagnostics: Vec::new() })
    }

    /// Reads a request, says what is odd about it, and stops unless all of it could be read.
    pub fn read(&self, request: &Request) -> Result<Project, Stop> {
        let project = self.loader.load(request);
        self.console.report(&project.warnings, &self.mask([project.inputs.secrets()]));
        self.stop_on(&project, &project.errors, Exit::CannotRun)?;
        Ok(project)
    }

    /// As [`Self::read`], for an input that must install, and have something to reconcile.
    pub fn read_extension(&self, request: &Request) -> Result<Project, Stop> {
        let project = self.read(request)?;
        self.stop_on(&project, &project.chart_failures, Exit::Found)?;
        project.nothing_to_reconcile().map_or(Ok(project), |error| Err(error.into()))
    }
}

/// Frees a large result on another thread, which the end of the process does not wait for.
pub(super) fn discard(value: impl Send + 'static) {
    rayon::spawn(move || drop(value));
}
