//! A successful render.

use std::sync::Arc;

use super::diagnose::{output_source, secret_values};
use super::render::{Document, ErrorKind, Job, Output, read_outputs};
use super::replay::Replay;
use super::version::HelmVersion;
use crate::gotemplate::Trace;
use crate::source::{Diagnostic, Source};
use crate::value::{Str, Value};

/// What a chart installs.
#[derive(Clone)]
pub struct Manifests {
    /// In Helm's order, with those of `crds/` first. Hooks, tests and empty documents are left out.
    pub documents: Vec<Document>,
    outputs: Vec<Arc<Source>>,
    job: Arc<Job>,
}

impl Manifests {
    pub(super) fn render(job: &Arc<Job>) -> Result<Self, Box<ErrorKind>> {
        let (chart, printed) = job.run()?;
        let mut sources = Vec::new();
        let mut outputs = Vec::new();
        for (index, (file, text)) in chart.runnable_files().zip(printed).enumerate() {
            let source = output_source(job, index, file, text)?;
            if !file.is_notes() {
                outputs.push(Output::new(&source, job.origins(index)));
            }
            sources.push(source);
        }
        let templated = read_outputs(outputs, &job.release, &job.settings.limits)?;
        let crds = chart.crds(&job.settings.limits)?;
        let documents = crds.iter().cloned().chain(templated).collect();
        Ok(Self { documents, outputs: sources, job: Arc::clone(job) })
    }

    /// What the render left unread or unchecked.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.job.warnings()
    }

    /// The values that it writes into Secrets.
    pub fn secret_values(&self) -> Vec<Str> {
        secret_values(&self.job, self.documents.iter().map(|document| &document.value))
    }

    /// Whether another Helm would fail, or install other objects. It renders the chart again to find out.
    pub fn depends_on_helm(&self) -> bool {
        let is_same = |other: Self| by_kind(&other.documents) == by_kind(&self.documents);
        self.job.release.helm.others().any(|helm| !Self::render_under(&self.job, helm).is_some_and(is_same))
    }

    /// `None` if the job fails under that Helm.
    pub(super) fn render_under(job: &Job, helm: &'static HelmVersion) -> Option<Self> {
        Self::render(&job.under(helm)?).ok()
    }

    pub fn replay(&self) -> Replay<'_> {
        Replay(&self.job)
    }

    /// What each template file printed, with its trace. The first call may render the chart again.
    pub fn traces(&self) -> impl Iterator<Item = (&Arc<Source>, &Trace)> {
        self.outputs.iter().zip(&self.job.recording().traces)
    }
}

/// The objects in an order that is the same for every Helm.
fn by_kind(documents: &[Document]) -> Vec<&Value> {
    let mut objects: Vec<_> = documents.iter().map(|document| &document.value).collect();
    objects.sort_by_key(|object| object["kind"].as_string());
    objects
}

impl std::fmt::Debug for Manifests {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.documents.fmt(f)
    }
}
