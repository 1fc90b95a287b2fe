//! Judging assertions on one state of the cluster.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::assertion::{Assertion, Check};
use super::head::AssertionHead;
use super::unique;
use crate::cluster::Object;
use crate::source::Diagnostic;
use crate::suite::failure::{CaseFailure, Mismatch};
use crate::suite::golden::Capture;
use crate::suite::options::Options;
use crate::suite::selector::{Scope, Selector};
use crate::suite::state::ClusterState;
use crate::text::{counted, some_of};
use crate::value::Str;

pub struct Checker<'a> {
    state: &'a ClusterState,
    options: &'a Options,
    /// What the goldens should hold. When they are being updated, they are not compared here.
    pub captures: Vec<Capture>,
    /// What the suite expects in a secret's place, and what errors quote of one.
    pub secrets: BTreeSet<Str>,
}

impl<'a> Checker<'a> {
    pub const fn new(state: &'a ClusterState, options: &'a Options) -> Self {
        Self { state, options, captures: Vec::new(), secrets: BTreeSet::new() }
    }

    /// None when it holds.
    pub fn failures_of(&mut self, assertion: &Assertion) -> Vec<CaseFailure> {
        self.attempt(assertion).unwrap_or_else(|error| vec![error.into()])
    }

    /// The error is a failure that has nothing to show but its message.
    fn attempt(&mut self, Assertion { head: assertion, check }: &Assertion) -> Result<Vec<CaseFailure>, Diagnostic> {
        let (state, is_negated) = (self.state, assertion.is_negated);
        let failure = match check {
            Check::Field(check) => {
                let objects = self.matches(assertion)?;
                let mismatches = objects.iter().flat_map(|object| check.judge(object, is_negated, &mut self.secrets));
                conclude(assertion, mismatches.collect(), objects.len())
            }
            Check::Expression(expression) => {
                let objects = self.matches(assertion)?;
                let refuse = |problem| assertion.error(format!("the expression {problem}")).note(selected(&objects));
                let mismatches = expression.judge(&objects, state, is_negated, &mut self.secrets).map_err(refuse)?;
                conclude(assertion, mismatches, objects.len())
            }
            Check::Unique(operand) => {
                let objects = self.matches(assertion)?;
                conclude(assertion, unique::repeats(operand, &objects), objects.len())
            }
            Check::Golden(golden) => self.golden(Capture::new(
                golden,
                &assertion.span,
                &assertion.selector,
                &self.matches(assertion)?,
                state,
            )),
            Check::Changes(expected) => expected.judge(assertion, &state.changes).err(),
            Check::Count(expected) => self.count(assertion, *expected).err().map(CaseFailure::from),
            Check::FailedInstance(expected) => expected.judge(assertion, state).err().map(CaseFailure::from),
            Check::FailedTemplate(expected) => {
                expected.judge_installation(assertion, state).err().map(CaseFailure::from)
            }
            Check::Lint(check) => return Ok(check.judge(assertion, state, &self.options.lint)),
        };
        Ok(failure.into_iter().collect())
    }

    fn golden(&mut self, capture: Capture) -> Option<CaseFailure> {
        if !self.options.updates_goldens {
            return capture.check().err();
        }
        self.captures.push(capture);
        None
    }

    fn matches(&self, assertion: &AssertionHead) -> Result<Vec<&'a Arc<Object>>, Diagnostic> {
        let objects = self.state.select(&assertion.selector);
        if objects.is_empty() {
            let error = assertion.error(format!("`{}` has no object to check", assertion.name));
            return Err(self.explain_no_match(error, &assertion.selector));
        }
        Ok(objects)
    }

    fn count(&self, assertion: &AssertionHead, expected: usize) -> Result<(), Diagnostic> {
        let objects = self.state.select(&assertion.selector);
        if (objects.len() == expected) != assertion.is_negated {
            return Ok(());
        }
        let wanted =
            format!("{}{}", if assertion.is_negated { "anything but " } else { "" }, counted(expected, "object"));
        let error = assertion.error(format!("expected {wanted}, and found {}", objects.len()));
        Err(if objects.is_empty() {
            self.explain_no_match(error, &assertion.selector)
        } else {
            error.note(selected(&objects))
        })
    }

    fn explain_no_match(&self, error: Diagnostic, selector: &Selector) -> Diagnostic {
        let error = selector.explain_no_match(error, self.state.in_scope_of(selector));
        let has_match =
            |scope: &Scope| self.state.selectables(*scope).iter().any(|selectable| selector.matches(selectable));
        match Scope::all().into_iter().find(has_match) {
            Some(scope) => error.help(format!("`select` has a match under `scope: {}`", scope.name())),
            None => error,
        }
    }
}

fn selected(objects: &[&Arc<Object>]) -> String {
    format!("selected: {}", some_of(objects.iter().map(|object| object.id()), 8))
}

fn conclude(assertion: &AssertionHead, mismatches: Vec<Mismatch>, matches: usize) -> Option<CaseFailure> {
    let failing = mismatches.iter().map(|mismatch| &mismatch.object).collect::<BTreeSet<_>>().len();
    let which = match &mismatches[..] {
        [] => return None,
        [first, ..] if matches == 1 => first.object.to_string(),
        _ => format!("{failing} of {matches} objects"),
    };
    Some(CaseFailure::of(assertion.error(format!("`{}` fails for {which}", assertion.name)), mismatches))
}
