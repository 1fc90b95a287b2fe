//! A failed render.

use std::fmt;
use std::sync::Arc;

use super::diagnose::{explain, secret_values, surviving_documents};
use super::manifests::Manifests;
use super::render::{ErrorKind, Job, OutputError};
use super::replay::Replay;
use super::version::HelmVersion;
use crate::gotemplate::{ExecError, Trace};
use crate::limits::Exceeded;
use crate::source::Diagnostic;
use crate::value::Str;
use crate::yaml;

/// Why a chart did not render. It displays as Helm's message.
#[derive(Clone)]
pub struct Error {
    kind: Box<ErrorKind>,
    job: Arc<Job>,
}

impl Error {
    pub(super) const fn new(kind: Box<ErrorKind>, job: Arc<Job>) -> Self {
        Self { kind, job }
    }

    /// Points into the chart, and at the values that led there. It may render the chart again to find them.
    pub fn to_diagnostic(&self) -> Diagnostic {
        let diagnostic = explain(&self.kind, &self.job);
        // The cure for `kubeVersion` is not the version that another Helm happens to assume.
        if matches!(*self.kind, ErrorKind::KubeVersion { .. }) {
            return diagnostic;
        }
        match self.helm_that_succeeds() {
            Some(other) => diagnostic.help(self.job.release.helm.advice_to_use(other)),
            None => diagnostic,
        }
    }

    /// Whether the same chart and values render under another Helm. It renders the chart again to find out.
    pub fn depends_on_helm(&self) -> bool {
        self.helm_that_succeeds().is_some()
    }

    fn helm_that_succeeds(&self) -> Option<&'static HelmVersion> {
        // A limit is slow to reach a second time.
        if self.exceeded().is_some() {
            return None;
        }
        self.job.release.helm.others().find(|other| Manifests::render_under(&self.job, other).is_some())
    }

    /// The values that the chart would write into Secrets. It renders the chart again to find out.
    pub fn secret_values(&self) -> Vec<Str> {
        // A limit is slow to reach a second time.
        if self.exceeded().is_some() { Vec::new() } else { secret_values(&self.job, &surviving_documents(&self.job)) }
    }

    /// Whether the chart is incomplete on disk, rather than wrong.
    pub fn is_missing_dependency(&self) -> bool {
        matches!(*self.kind, ErrorKind::MissingDependencies(_))
    }

    /// Whether a template does not parse.
    pub fn is_syntax(&self) -> bool {
        matches!(*self.kind, ErrorKind::Parse(_))
    }

    /// Whether the templates ran, and the fault lies in what they printed.
    pub fn is_in_output(&self) -> bool {
        matches!(*self.kind, ErrorKind::Output(_))
    }

    /// The failure of a template, if that is what happened.
    pub fn execution(&self) -> Option<&ExecError> {
        if let ErrorKind::Execute(error) = self.kind.as_ref() { Some(error) } else { None }
    }

    /// What is wrong with the YAML that the chart printed, if anything.
    pub fn yaml(&self) -> Option<&yaml::Error> {
        if let ErrorKind::Output(OutputError::Yaml(error)) = self.kind.as_ref() { Some(error) } else { None }
    }

    pub fn replay(&self) -> Replay<'_> {
        Replay(&self.job)
    }

    /// How each template file ran, up to the failure. The first call may render the chart again.
    pub fn traces(&self) -> &[Trace] {
        &self.job.recording().traces
    }

    pub fn exceeded(&self) -> Option<Exceeded> {
        self.execution().and_then(ExecError::exceeded).or_else(|| self.yaml()?.exceeded())
    }
}

impl std::error::Error for Error {}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind.message(self.job.release.helm))
    }
}
