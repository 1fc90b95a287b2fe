//! Running one case: its start, each of its steps, and all of that again for each run of `fuzz`.

use std::collections::BTreeSet;
use std::time::Instant;

use super::check::{Assertion, Checker, undeclared, unknown_parameters};
use super::coverage::{CaseId, Counter};
use super::failure::CaseFailure;
use super::format::{Case, CaseStep};
use super::fuzz::Fuzz;
use super::golden::Capture;
use super::mutation::Reaction;
use super::options::Options;
use super::result::{CaseResult, Counterexample, Verdict};
use super::setup::NotReached;
use super::state::ClusterState;
use crate::cluster::ObjectId;
use crate::input::Loader;
use crate::lint::probe::cluster::TestCluster;
use crate::map;
use crate::source::Diagnostic;
use crate::value::{Map, Value};

#[derive(Clone, Copy)]
pub(super) struct CaseRunner<'a> {
    pub case: &'a Case,
    pub invariants: &'a [Assertion],
    pub loader: &'a Loader,
    pub options: &'a Options,
    pub purpose: Purpose<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    /// The result is shown. With a counter, coverage is measured.
    Report(Option<(&'a Counter, CaseId)>),
    /// Only the verdict matters.
    Mutant,
    /// A run of `fuzz`, in which any instance but these, the case's own, may fail.
    Generated(&'a BTreeSet<ObjectId>),
}

/// A case's result, and what can be judged only when all the cases have run.
pub(super) struct CaseRun {
    pub result: CaseResult,
    /// The positions of the invariants that matched an object.
    pub matched_invariants: BTreeSet<usize>,
    /// What its goldens should hold, when they are being updated.
    pub captures: Vec<Capture>,
    /// The notices of each state in which an operator ran.
    pub notices: Vec<Vec<Diagnostic>>,
    /// What is odd about the files that it read.
    pub warnings: Vec<Diagnostic>,
    /// The instances of all its states, and those of them that failed.
    instances: BTreeSet<ObjectId>,
    failed_instances: BTreeSet<ObjectId>,
    has_syntax_error: bool,
}

impl CaseRun {
    fn new(case: &Case) -> Self {
        Self {
            result: CaseResult::new(case.name.clone(), case.span.clone()),
            matched_invariants: BTreeSet::new(),
            captures: Vec::new(),
            notices: Vec::new(),
            warnings: Vec::new(),
            instances: BTreeSet::new(),
            failed_instances: BTreeSet::new(),
            has_syntax_error: false,
        }
    }

    fn stop(&mut self, reason: NotReached) {
        match reason {
            NotReached::Failed(diagnostic) => self.result.failures.push(diagnostic.into()),
            NotReached::CannotRun(errors) => self.result.errors = errors,
        }
    }

    pub const fn reaction(&self) -> Reaction {
        match self.result.verdict() {
            Verdict::Passed => Reaction::Passes,
            Verdict::Failed if !self.has_syntax_error => Reaction::Fails,
            Verdict::Failed | Verdict::CannotRun => Reaction::DoesNotParse,
        }
    }

    /// Where each of its problems is reported, by which one is known again in a smaller cluster.
    fn places(&self) -> impl Iterator<Item = Option<String>> {
        self.result.problems().map(|problem| problem.span().map(ToString::to_string))
    }
}

impl CaseRunner<'_> {
    pub fn run(&self) -> CaseRun {
        let started = Instant::now();
        let first = ClusterState::first(&self.case.setup, self.loader);
        let mut run = self.run_from(first.as_ref());
        if let (Some(fuzz), Ok(first), Verdict::Passed) = (&self.case.fuzz, &first, run.result.verdict()) {
            self.fuzz(fuzz, first, &mut run);
        }
        run.result.duration = started.elapsed();
        run
    }

    fn run_from(&self, first: Result<&ClusterState, &NotReached>) -> CaseRun {
        let mut run = CaseRun::new(self.case);
        if let Err(reason) = first.map_err(Clone::clone).and_then(|first| self.check_states(first, &mut run)) {
            run.stop(reason);
        }
        run
    }

    fn check_states(&self, first: &ClusterState, run: &mut CaseRun) -> Result<(), NotReached> {
        let unknown = self.case.setup.parameters.iter().flat_map(|node| unknown_parameters(node, first));
        run.result.failures.extend(unknown.map(CaseFailure::from));
        let failures = self.check(first, None, run);
        run.result.failures.extend(failures);
        let mut latest = None;
        for (number, step) in (1..).zip(&self.case.steps) {
            let before = latest.as_ref().unwrap_or(first);
            let state = before.after(&step.transition, self.loader)?;
            let failures = self.check(&state, Some((before, step)), run);
            run.result.failures.extend(failures.into_iter().map(|failure| in_step(failure, number, step)));
            latest = Some(state);
        }
        Ok(())
    }

    /// `since` is the state before, and the step that led from there to `state`.
    fn check(
        &self,
        state: &ClusterState,
        since: Option<(&ClusterState, &CaseStep)>,
        run: &mut CaseRun,
    ) -> Vec<CaseFailure> {
        self.record(state, run);
        let (before, step) = since.unzip();
        let asserts = step.map_or(&self.case.asserts, |step| &step.asserts);
        let may_fail = |id: &ObjectId| {
            let mut listed = self.case.setup.may_fail.iter().chain(step.iter().flat_map(|step| &step.may_fail));
            matches!(self.purpose, Purpose::Generated(own) if !own.contains(id)) || listed.any(|it| it.matches(id))
        };
        let undeclared = undeclared(state, before, asserts, may_fail);
        let mut failures: Vec<_> = undeclared.into_iter().map(CaseFailure::from).collect();
        let is_as_declared = failures.is_empty();
        if !is_as_declared && !state.project.chart_failures.is_empty() {
            // Every assertion would fail too, and hide the reason.
            return failures;
        }
        let mut checker = Checker::new(state, self.options);
        failures.extend(asserts.iter().flat_map(|assertion| checker.failures_of(assertion)));
        for (position, invariant) in self.invariants.iter().enumerate() {
            if !state.select(&invariant.head.selector).is_empty() {
                run.matched_invariants.insert(position);
                failures.extend(checker.failures_of(invariant));
            }
        }
        // What is left when an instance fails by surprise must not become the golden.
        if is_as_declared {
            run.captures.extend(checker.captures);
        }
        run.result.secrets.extend(checker.secrets);
        failures
    }

    fn record(&self, state: &ClusterState, run: &mut CaseRun) {
        let ClusterState { project, outcome, .. } = state;
        run.result.secrets.extend(outcome.secrets().into_texts());
        run.instances.extend(outcome.instances().iter().map(|instance| instance.id().clone()));
        let failed = outcome.instances().iter().filter(|instance| instance.failure().is_some());
        run.failed_instances.extend(failed.map(|instance| instance.id().clone()));
        match self.purpose {
            Purpose::Report(counter) => {
                run.warnings.extend_from_slice(&project.warnings);
                if state.is_reconciled() {
                    run.notices.push(outcome.notices());
                }
                if let Some((counter, case)) = counter {
                    counter.record(case, project, outcome);
                }
            }
            Purpose::Mutant => run.has_syntax_error |= state.has_syntax_error(),
            Purpose::Generated(_) => {}
        }
    }

    /// Adds to `run`, which has passed, the problems of the first generated cluster that has any.
    fn fuzz(&self, fuzz: &Fuzz, first: &ClusterState, run: &mut CaseRun) {
        let own_instances = std::mem::take(&mut run.instances);
        let runner = CaseRunner { purpose: Purpose::Generated(&own_instances), ..*self };
        let run_with = |objects: &TestCluster| runner.run_from(first.with_objects(objects.objects()).as_ref());
        let fails = |objects: &TestCluster| run_with(objects).result.verdict() != Verdict::Passed;
        let failing = match fuzz.find_failure(&first.outcome, fails) {
            Ok(Some(failing)) => failing,
            Ok(None) => return,
            Err(error) => return run.stop(NotReached::Failed(error)),
        };
        let place = run_with(&failing.objects).places().next();
        let objects = match self.purpose {
            Purpose::Report(_) => failing.minimized(|it| run_with(it).places().any(|at| Some(at) == place)),
            _ => failing.objects.clone(),
        };
        let CaseRun { result, failed_instances, .. } = run_with(&objects);
        let keys = keys_that_reproduce(&objects, failed_instances.difference(&own_instances));
        run.result = CaseResult {
            counterexample: Some(Counterexample { seed: fuzz.seed, run: failing.number, keys }),
            ..result
        };
    }
}

fn keys_that_reproduce<'a>(objects: &TestCluster, failed_children: impl Iterator<Item = &'a ObjectId>) -> Value {
    let snapshot: Vec<_> = objects.objects().map(|object| object.value().clone()).collect();
    let may_fail: Vec<Value> = failed_children.map(|id| map! { "name" => &id.name }.into()).collect();
    let lists = [("snapshot", snapshot), ("mayFail", may_fail)];
    lists.into_iter().filter(|(_, list)| !list.is_empty()).collect::<Map>().into()
}

fn in_step(failure: CaseFailure, number: usize, step: &CaseStep) -> CaseFailure {
    let name = step.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    let diagnostic = failure.diagnostic.note(format!("in step {number}{name}, at {}", step.span));
    CaseFailure { diagnostic, step: Some(number), ..failure }
}
