//! One render of the input with a batch of fixes, and what it says of each.

use std::sync::OnceLock;

use super::counterexample;
use super::harm::{self, Harm};
use super::moves::{ByLine, Moves, Region};
use super::places::Places;
use super::verdict::{Verdict, may_fail, stops};
use crate::input::Project;
use crate::lint::fix::batch::Attempt;
use crate::lint::fix::workspace::Workspace;
use crate::lint::probe::Sample;
use crate::lint::rules::templates::template_syntax;
use crate::lint::{Analysis, Defect, Finding, Report, lint};
use crate::operator::{Inputs, Outcome, settle};
use crate::source::{Applicability, Diagnostic, Severity};

/// What trials are compared with.
pub struct Before<'b> {
    analysis: &'b Analysis,
    /// The outcomes on the clusters that probing made up. They stand in for the snapshot, where there is none.
    samples: OnceLock<Vec<Outcome>>,
}

impl<'b> Before<'b> {
    pub const fn new(analysis: &'b Analysis) -> Self {
        Self { analysis, samples: OnceLock::new() }
    }

    pub fn finding(&self, attempt: &Attempt) -> &'b Finding {
        &self.analysis.report.findings[attempt.finding]
    }

    fn samples(&self) -> &[Outcome] {
        self.samples.get_or_init(|| {
            let samples = self.analysis.report.probing.iter().flat_map(|probing| &probing.samples);
            let is_needed = self.analysis.project.request.snapshots.is_empty();
            let sound = samples.filter(|(sample, _)| is_needed && *sample != Sample::Failing);
            sound.map(|(_, outcome)| on_cluster_of(outcome, &self.analysis.project)).collect()
        })
    }
}

fn on_cluster_of(sample: &Outcome, project: &Project) -> Outcome {
    settle(&Inputs { snapshot: sample.inputs().snapshot.clone(), ..project.inputs.clone() })
}

pub struct FixTrial<'a> {
    workspace: Workspace<'a>,
    project: Project,
    outcome: Outcome,
    /// Linting is the dear part, and is left out where the render settles the matter.
    report: Option<Report>,
    moves: Moves,
}

impl<'a> FixTrial<'a> {
    pub fn of(workspace: &Workspace<'a>, batch: &[Attempt]) -> Result<Self, Diagnostic> {
        let edits: Vec<_> = batch.iter().flat_map(|attempt| &attempt.fix.edits).collect();
        let workspace = workspace.with(&edits)?;
        let project = workspace.load();
        let outcome = settle(&project.inputs);
        Ok(Self { workspace, project, outcome, report: None, moves: Moves::of(&edits) })
    }

    pub fn finish(self) -> (Workspace<'a>, Analysis) {
        let Self { workspace, project, outcome, report, .. } = self;
        let report = report.unwrap_or_else(|| lint(&project, &outcome, workspace.options));
        (workspace, Analysis { project, outcome, report })
    }

    /// One for each attempt. `None` where the harm that others did leaves it open.
    pub fn verdicts(&mut self, before: &Before, batch: &[Attempt]) -> Vec<Option<Verdict>> {
        let places = Places::of(batch, &before.analysis.report, &self.moves);
        let mut harms = self.harms(before, batch);
        // A failure hides whatever comes after it.
        if harms.iter().any(|harm| harm.is_failure) {
            harms.retain(|harm| harm.is_failure);
            let is_loaded = harm::to_input(&before.analysis.project, &self.project).is_empty();
            let verdict = |attempt| {
                if is_loaded && may_fail(before.finding(attempt)) { Verdict::Changes } else { Verdict::Fails }
            };
            return batch
                .iter()
                .zip(places.blamed(&harms))
                .map(|(it, is_blamed)| is_blamed.then(|| verdict(it)))
                .collect();
        }
        let changes = places.blamed(&harms);
        if !harms.is_empty() && !changes.contains(&true) {
            return vec![None; batch.len()];
        }

        let errors = self.new_errors(before);
        let mut verdicts = self.of_findings(before, batch, &places);
        let (is_fatal, is_beside) = (errors.iter().any(|error| error.is_failure), places.beside(&errors));
        for (position, is_blamed) in places.blamed(&errors).into_iter().enumerate() {
            let of_errors = match is_blamed {
                true if is_fatal || is_beside[position] => Verdict::Fails,
                true => Verdict::Changes,
                false => Verdict::Works,
            };
            let of_changes = if changes[position] { Verdict::Changes } else { Verdict::Works };
            verdicts[position] = verdicts[position].max(of_errors).max(of_changes);
        }
        let is_harmless = harms.is_empty() && errors.is_empty();
        verdicts.into_iter().map(|verdict| (is_harmless || verdict != Verdict::Works).then_some(verdict)).collect()
    }

    /// Whether fixes that each have a verdict do no further harm together.
    pub fn is_as_proved(&mut self, before: &Before, batch: &[Attempt]) -> bool {
        if batch.iter().all(|attempt| attempt.fix.applicability == Applicability::Safe) {
            return self.harms(before, batch).is_empty() && self.new_errors(before).is_empty();
        }
        harm::to_input(&before.analysis.project, &self.project).is_empty()
            && (batch.iter().any(|attempt| may_fail(before.finding(attempt))) || self.harms(before, batch).is_empty())
    }

    /// In a batch with an unsafe fix, only failures count.
    fn harms(&self, before: &Before, batch: &[Attempt]) -> Vec<Harm> {
        let mut harms = harm::to_input(&before.analysis.project, &self.project);
        if harms.is_empty() {
            harms.extend(harm::to_installed(&before.analysis.outcome, &self.outcome));
            harms.extend(harm::to_instances(&before.analysis.outcome, &self.outcome));
            // Made-up text is rarely JSON or a pattern, so a strict call fails on it for no fault of its own.
            let has_strict_call = batch.iter().any(|attempt| may_fail(before.finding(attempt)));
            for sample in if has_strict_call { &[] } else { before.samples() } {
                harms.extend(harm::to_instances(sample, &on_cluster_of(sample, &self.project)));
            }
        }
        let may_change = batch.iter().any(|attempt| attempt.fix.applicability == Applicability::Unsafe);
        harms.retain(|harm| harm.is_failure || !may_change);
        harms
    }

    fn report(&mut self) -> &Report {
        self.report.get_or_insert_with(|| lint(&self.project, &self.outcome, self.workspace.options))
    }

    /// An instance that failed before may now get as far as its next fault. That is no new error: it applies nothing.
    fn new_errors(&mut self, before: &Before) -> Vec<Harm> {
        let known = before.analysis.report.all_findings();
        let known = ByLine::new(known.filter_map(|it| Some((self.moves.region(&region(it)?), it.rule))));
        let is_known = |finding: &Finding| {
            region(finding).is_none_or(|region| known.beside(&region).any(|(_, rule)| *rule == finding.rule))
        };
        let errors = self.report().all_findings().filter(|finding| finding.diagnostic.severity == Severity::Error);
        let is_next = |finding: &Finding| stops(finding) || matches!(finding.defect(), Some(Defect::Unquoted { .. }));
        let new = errors.filter(|finding| !is_next(finding) && !is_known(finding));
        let harm = |finding: &Finding| Harm {
            is_failure: finding.rule == template_syntax::RULE.id,
            ..Harm::change(finding.diagnostic.span().cloned())
        };
        new.map(harm).collect()
    }

    /// Whether each finding is gone, and its counterexample with it.
    fn of_findings(&mut self, before: &Before, batch: &[Attempt], places: &Places) -> Vec<Verdict> {
        let report = self.report.get_or_insert_with(|| lint(&self.project, &self.outcome, self.workspace.options));
        let remaining: Vec<_> = report.all_findings().collect();
        let mended: Vec<_> = batch.iter().map(|attempt| before.finding(attempt)).collect();
        let mut verdicts = counterexample::verdicts(&mended, &self.outcome, &remaining, places);
        for finding in &remaining {
            for position in region(finding).iter().flat_map(|region| places.at(region)) {
                verdicts[position] = verdicts[position].max(Verdict::where_found(mended[position], finding));
            }
        }
        // A finding about objects may come back at another line.
        let of_objects: Vec<_> =
            remaining.iter().filter_map(|it| it.defect()).filter(|it| it.span().is_none()).collect();
        for (attempt, verdict) in batch.iter().zip(&mut verdicts) {
            let old = before.finding(attempt).defect().filter(|defect| defect.span().is_none());
            if old.is_some_and(|old| of_objects.iter().any(|new| new.shares_subject(old))) {
                *verdict = Verdict::Fails;
            }
        }
        verdicts
    }
}

fn region(finding: &Finding) -> Option<Region> {
    finding.diagnostic.span().map(Region::of)
}
