//! One check of a project, in stages: what is cheap and certain is reported before probing starts.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::markers::{Marker, Markers};
use super::reader::{Configured, Reader, Settled};
use super::root::{Root, names_an_operator};
use crate::input::{Project, Recorder, SUITE_SUFFIX};
use crate::lint::fix::{self, FixedFile};
use crate::lint::{self, Finding, Report};
use crate::lsp::documents::{Document, Documents};
use crate::operator::Cancellation;
use crate::report::Mask;
use crate::source::{Applicability, Diagnostic, Severity};

/// The stages of a check, in order. Any but the last may be left out.
pub enum Progress {
    Settled(Arc<Settled>),
    /// All that shows without probing.
    Linted(Vec<Marker>),
    /// The same, and what probing finds.
    Probed(Vec<Marker>),
    Fixes(Fixes),
    Finished,
}

#[derive(Default)]
pub struct Fixes {
    /// Every finding, with its fix where one was proved.
    pub findings: Vec<Finding>,
    /// What `lint --fix` would write, and how many findings that mends.
    pub safely_fixed: Vec<FixedFile>,
    pub safe_count: usize,
}

pub struct Check {
    pub reader: Arc<Reader>,
    pub documents: Documents,
    /// The open files that count on this project for their diagnostics.
    pub members: Vec<Document>,
    pub recorder: Recorder,
    pub cancellation: Cancellation,
}

impl Check {
    /// Once it is cancelled, all that it reports is partial.
    pub fn run(&self, report: impl Fn(Progress)) {
        let result = catch_unwind(AssertUnwindSafe(|| self.run_stages(&report))).unwrap_or_else(|_| {
            let error = Diagnostic::error("fanout failed on this project, which is a bug in fanout");
            Err(error.help("report it, with what `fanout lint` prints"))
        });
        if let Err(error) = result {
            report(Progress::Probed(self.stopped_by(error)));
        }
        report(Progress::Finished);
    }

    fn run_stages(&self, report: &impl Fn(Progress)) -> Result<(), Diagnostic> {
        let configured = self.reader.configure(&self.documents, &self.recorder, &self.cancellation)?;
        let settled = Arc::new(self.reader.settle(&configured)?);
        report(Progress::Settled(Arc::clone(&settled)));
        let Settled { project, outcome, .. } = settled.as_ref();
        if self.is_plain_chart(project) {
            let faults = [&project.errors[..], &project.chart_failures, &project.warnings].concat();
            report(Progress::Probed(self.markers(&faults, &configured, &settled)));
            return Ok(());
        }

        let lint = |options: &lint::Options| {
            (!self.cancellation.is_cancelled()).then(|| lint::lint(project, outcome, options))
        };
        if !configured.options.skips_probes
            && let Some(linted) = lint(&lint::Options { skips_probes: true, ..configured.options.clone() })
        {
            report(Progress::Linted(self.markers(&findings_of(&linted), &configured, &settled)));
        }
        if let Some(linted) = lint(&configured.options) {
            let notices = lint::notices(project, outcome, &linted).into_iter().chain(stopped_early(&linted)).collect();
            let diagnostics = [findings_of(&linted), notices].concat();
            report(Progress::Probed(self.markers(&diagnostics, &configured, &settled)));
            report(Progress::Fixes(self.fixes(linted.findings, &configured)));
        }
        Ok(())
    }

    /// Proving a fix lints the project again, so it is done last, and only where a finding may have one.
    fn fixes(&self, findings: Vec<Finding>, Configured { loader, request, options, .. }: &Configured) -> Fixes {
        if self.cancellation.is_cancelled() || !findings.iter().any(Finding::may_have_fix) {
            return Fixes { findings, ..Fixes::default() };
        }
        let findings = fix::offer(loader, request, options).report.findings;
        let mut offered = findings.iter().filter_map(|finding| finding.diagnostic.fix());
        if offered.any(|fix| fix.applicability == Applicability::Safe)
            && !self.cancellation.is_cancelled()
            && let Ok(fixed) = fix::apply(loader, request, options, Applicability::Safe)
        {
            return Fixes { findings, safely_fixed: fixed.files, safe_count: fixed.rules.len() };
        }
        Fixes { findings, ..Fixes::default() }
    }

    /// Whether it is a chart that nobody has called an extension. Lint would refuse it for having no Template.
    fn is_plain_chart(&self, project: &Project) -> bool {
        matches!(self.reader.root, Root::Input { .. })
            && !project.charts.is_empty()
            && !project.sources.iter().any(|source| names_an_operator(source.text()))
    }

    fn markers(&self, diagnostics: &[Diagnostic], configured: &Configured, settled: &Settled) -> Vec<Marker> {
        let Settled { project, mask, .. } = settled;
        let mut markers = Markers::new(&self.documents, self.reader.root.file(), mask);
        configured.warnings.iter().chain(diagnostics).for_each(|diagnostic| markers.add(diagnostic));
        match project.errors.first().or(project.chart_failures.first()) {
            Some(error) => markers.add_unchecked(&self.members, error),
            None => self.unread().for_each(|document| markers.add(&not_an_input(document))),
        }
        markers.finish()
    }

    fn stopped_by(&self, error: Diagnostic) -> Vec<Marker> {
        let mask = Mask::default();
        let mut markers = Markers::new(&self.documents, self.reader.root.file(), &mask);
        markers.add(&error);
        markers.add_unchecked(&self.members, &error);
        markers.finish()
    }

    /// The open files that hold Templates, and that the settings leave out.
    fn unread(&self) -> impl Iterator<Item = &Document> {
        let read = [self.recorder.recording(), self.reader.snapshots_read()];
        self.members.iter().filter(move |document| {
            names_an_operator(document.source.text())
                && !document.source.name().ends_with(SUITE_SUFFIX)
                && !read.iter().any(|recording| recording.has_read(&document.id))
        })
    }
}

fn findings_of(linted: &Report) -> Vec<Diagnostic> {
    linted.findings.iter().map(|finding| finding.diagnostic.clone()).collect()
}

fn stopped_early(linted: &Report) -> Option<Diagnostic> {
    let note = Diagnostic::new(Severity::Note, "probing stopped early, and may have missed something");
    linted.probing.as_ref()?.is_capped.then(|| note.help("run `fanout lint` with a higher `--max-probes`"))
}

fn not_an_input(document: &Document) -> Diagnostic {
    Diagnostic::new(Severity::Note, "this file is not checked, as the project does not read it")
        .at(&document.source.whole().first_line())
        .help("list it under `paths` in .fanout.yaml")
}
