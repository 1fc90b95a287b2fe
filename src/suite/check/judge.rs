//! Judging assertions on one stage.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Assertion, Check, unique};
use crate::cluster::Object;
use crate::source::Diagnostic;
use crate::suite::golden::Capture;
use crate::suite::selector::{Scope, Selector};
use crate::suite::stage::Stage;
use crate::suite::{Failure, Mismatch, Options};
use crate::text::{counted, some_of};
use crate::value::Str;

pub(in crate::suite) struct Judge<'a> {
    stage: &'a Stage,
    options: &'a Options,
    /// What the goldens should hold. When they are being updated, they are not compared here.
    pub captures: Vec<Capture>,
    /// What the suite expects in a secret's place, and what errors quote of one.
    pub secrets: BTreeSet<Str>,
}

impl<'a> Judge<'a> {
    pub const fn new(stage: &'a Stage, options: &'a Options) -> Self {
        Self { stage, options, captures: Vec::new(), secrets: BTreeSet::new() }
    }

    /// None when it holds.
    pub fn failures_of(&mut self, assertion: &Assertion) -> Vec<Failure> {
        self.attempt(assertion).unwrap_or_else(|error| vec![error.into()])
    }

    /// The error is a failure that has nothing to show but its message.
    fn attempt(&mut self, assertion: &Assertion) -> Result<Vec<Failure>, Diagnostic> {
        let (stage, is_negated) = (self.stage, assertion.is_negated);
        let failure = match &assertion.check {
            Check::Field(check) => {
                let objects = self.matches(assertion)?;
                let mismatches = objects.iter().flat_map(|object| check.judge(object, is_negated, &mut self.secrets));
                conclude(assertion, mismatches.collect(), objects.len())
            }
            Check::Expression(expression) => {
                let objects = self.matches(assertion)?;
                let refuse = |problem| assertion.error(format!("the expression {problem}")).note(selected(&objects));
                let mismatches = expression.judge(&objects, stage, is_negated, &mut self.secrets).map_err(refuse)?;
                conclude(assertion, mismatches, objects.len())
            }
            Check::Unique(operand) => {
                let objects = self.matches(assertion)?;
                conclude(assertion, unique::repeats(operand, &objects), objects.len())
            }
            Check::Golden(golden) => self.golden(Capture::new(golden, assertion, &self.matches(assertion)?, stage)),
            Check::Changes(expected) => expected.judge(assertion, &stage.changes).err(),
            Check::Count(expected) => self.count(assertion, *expected).err().map(Failure::from),
            Check::FailedInstance(expected) => expected.judge(assertion, stage).err().map(Failure::from),
            Check::FailedTemplate(expected) => expected.judge_installation(assertion, stage).err().map(Failure::from),
            Check::Lint(check) => return Ok(check.judge(assertion, stage, &self.options.lint)),
        };
        Ok(failure.into_iter().collect())
    }

    fn golden(&mut self, capture: Capture) -> Option<Failure> {
        if !self.options.updates_goldens {
            return capture.check().err();
        }
        self.captures.push(capture);
        None
    }

    fn matches(&self, assertion: &Assertion) -> Result<Vec<&'a Arc<Object>>, Diagnostic> {
        let objects = self.stage.select(&assertion.selector);
        if objects.is_empty() {
            let error = assertion.error(format!("`{}` has no object to check", assertion.name));
            return Err(self.explain_no_match(error, &assertion.selector));
        }
        Ok(objects)
    }

    fn count(&self, assertion: &Assertion, expected: usize) -> Result<(), Diagnostic> {
        let objects = self.stage.select(&assertion.selector);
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
        let error = selector.explain_no_match(error, self.stage.subjects(selector.scope));
        let has_match = |scope: &Scope| self.stage.subjects(*scope).iter().any(|subject| selector.matches(subject));
        match Scope::all().into_iter().find(has_match) {
            Some(scope) => error.help(format!("`select` has a match under `scope: {}`", scope.name())),
            None => error,
        }
    }
}

fn selected(objects: &[&Arc<Object>]) -> String {
    format!("selected: {}", some_of(objects.iter().map(|object| object.id()), 8))
}

fn conclude(assertion: &Assertion, mismatches: Vec<Mismatch>, matches: usize) -> Option<Failure> {
    let failing = mismatches.iter().map(|mismatch| &mismatch.object).collect::<BTreeSet<_>>().len();
    let which = match &mismatches[..] {
        [] => return None,
        [first, ..] if matches == 1 => first.object.to_string(),
        _ => format!("{failing} of {matches} objects"),
    };
    Some(Failure::of(assertion.error(format!("`{}` fails for {which}", assertion.name)), mismatches))
}
