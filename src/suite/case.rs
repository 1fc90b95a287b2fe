//! Running one case: its start, then each of its steps.

use std::collections::BTreeSet;
use std::time::Instant;

use super::check::{Assertion, Judge, undeclared};
use super::coverage::Tally;
use super::edit::Halt;
use super::format::{Case, Node, Step};
use super::golden::Capture;
use super::stage::Stage;
use super::{CaseResult, Failure, Options};
use crate::input::Loader;
use crate::operator::{Outcome, Phase};
use crate::source::Diagnostic;
use crate::text::nearest;

/// What all the cases of a suite run with.
#[derive(Clone, Copy)]
pub(super) struct Runner<'a> {
    pub loader: &'a Loader,
    pub options: &'a Options,
    pub tally: Option<&'a Tally>,
    pub invariants: &'a [Assertion],
}

/// A case's result, and what only the whole run can judge.
pub(super) struct Played {
    pub result: CaseResult,
    /// The positions of the invariants that matched an object.
    pub matched_invariants: BTreeSet<usize>,
    /// What its goldens should hold, when they are being updated.
    pub captures: Vec<Capture>,
    /// The notices of each stage in which the input installed.
    pub notices: Vec<Vec<Diagnostic>>,
    /// What is odd about the files that it read.
    pub warnings: Vec<Diagnostic>,
}

impl Runner<'_> {
    pub fn play(&self, case: &Case) -> Played {
        let (matched_invariants, captures, notices, warnings) = Default::default();
        let result = CaseResult::new(case.name.clone(), case.span.clone());
        let (started, mut played) =
            (Instant::now(), Played { result, matched_invariants, captures, notices, warnings });
        match self.play_stages(case, &mut played) {
            Ok(()) => {}
            Err(Halt::Failed(diagnostic)) => played.result.failures.push(diagnostic.into()),
            Err(Halt::CannotRun(errors)) => played.result.errors = errors,
        }
        played.result.duration = started.elapsed();
        played
    }

    fn play_stages(&self, case: &Case, played: &mut Played) -> Result<(), Halt> {
        let mut stage = Stage::first(&case.setup, self.loader)?;
        let mut failures = self.judge(&stage, None, &case.asserts, played);
        if stage.project.chart_failures.is_empty() {
            let unknown = case.setup.parameters.iter().flat_map(|node| unknown_parameters(node, &stage.outcome));
            failures.splice(..0, unknown.map(Failure::from));
        }
        played.result.failures = failures;
        for (number, step) in (1..).zip(&case.steps) {
            let next = stage.after(step, self.loader)?;
            let failures = self.judge(&next, Some(&stage), &step.asserts, played);
            played.result.failures.extend(failures.into_iter().map(|failure| in_step(failure, number, step)));
            stage = next;
        }
        Ok(())
    }

    fn judge(&self, stage: &Stage, before: Option<&Stage>, asserts: &[Assertion], played: &mut Played) -> Vec<Failure> {
        played.result.secrets.extend(stage.outcome.secret_texts());
        played.warnings.extend_from_slice(&stage.project.warnings);
        if let Some(tally) = self.tally {
            tally.record(&stage.project, &stage.outcome);
        }
        let mut failures: Vec<_> = undeclared(stage, before, asserts).into_iter().map(Failure::from).collect();
        if stage.project.chart_failures.is_empty() {
            played.notices.push(stage.outcome.notices());
        } else if !failures.is_empty() {
            // Every assertion would fail too, and hide the reason.
            return failures;
        }
        let mut judge = Judge::new(stage, self.options);
        let is_sound = failures.is_empty();
        failures.extend(asserts.iter().flat_map(|assertion| judge.failures_of(assertion)));
        for (position, invariant) in self.invariants.iter().enumerate() {
            if !stage.select(&invariant.selector).is_empty() {
                played.matched_invariants.insert(position);
                failures.extend(judge.failures_of(invariant));
            }
        }
        // What is left when an instance fails by surprise must not become the golden.
        played.captures.extend(judge.captures.into_iter().filter(|_| is_sound));
        played.result.secrets.extend(judge.secrets);
        failures
    }
}

fn in_step(failure: Failure, number: usize, step: &Step) -> Failure {
    let name = step.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    let diagnostic = failure.diagnostic.note(format!("in step {number}{name}, at {}", step.span));
    Failure { diagnostic, step: Some(number), ..failure }
}

/// An error for each entry of a `parameters` that replaces nothing.
fn unknown_parameters(parameters: &Node, outcome: &Outcome) -> Vec<Diagnostic> {
    let names = || outcome.instances().iter().map(|instance| instance.reconciliation.instance.name());
    let mut errors = Vec::new();
    for (name, given) in parameters.entries().unwrap_or_default() {
        let Some(instance) =
            outcome.instances().iter().find(|instance| instance.reconciliation.instance.name() == name)
        else {
            let error = Diagnostic::error(format!("there is no instance `{name}` to take these parameters"));
            errors.push(error.at(&given.key_span()).suggest(nearest(&name, names())));
            continue;
        };
        if instance.reconciliation.controller.definition_of(&instance.reconciliation.instance) == *instance.id() {
            let error = Diagnostic::error(format!("{} has sources, and no parameters to replace", instance.id()));
            errors.push(error.at(&given.key_span()).help("put the objects that it reads in `snapshot`"));
            continue;
        }
        let known = || instance.reconciliation.parameters.iter().map(|parameter| parameter.name.to_str());
        let has_all = instance.phase() == Phase::Ready || instance.reconciliation.rendering.is_some();
        for (parameter, node) in given.entries().unwrap_or_default() {
            if has_all && !known().any(|known| known == parameter) {
                let error = Diagnostic::error(format!("{} has no parameter `{parameter}`", instance.id()));
                errors.push(error.at(&node.key_span()).suggest(nearest(&parameter, known())));
            }
        }
    }
    errors
}
