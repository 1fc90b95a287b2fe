//! A trial before and after one edit, and the words that all rules have for the difference.

use super::plan::Experiment;
use super::shape::Shape;
use super::stage::Stage;
use super::trial::Trial;
use crate::cluster::ObjectId;
use crate::gotemplate::{CallError, ExecError, ExecErrorKind};
use crate::operator::{Cause, Failure, Fault, Instance};
use crate::source::{Diagnostic, Span};

pub(super) struct Comparison<'a> {
    pub stage: &'a Stage<'a>,
    pub experiment: &'a Experiment<'a>,
    pub after: &'a Trial,
}

impl Comparison<'_> {
    pub const fn before(&self) -> &Trial {
        &self.experiment.baseline.trial
    }

    /// The edited object.
    pub const fn subject(&self) -> &ObjectId {
        &self.experiment.changed.subject
    }

    /// The failures that are due to the edit: without it, the same instance gets past that step.
    pub fn new_faults(&self) -> impl Iterator<Item = Fault<'_>> {
        let is_refusal = |failure: &Failure| matches!(failure, Failure::Refused { .. });
        self.after.faults().filter(move |fault| {
            self.counterpart(fault.instance)
                .is_some_and(|earlier| earlier.failures().all(|old| is_refusal(old) && !is_refusal(fault.failure)))
        })
    }

    /// The same instance before the edit, or one of the same definition if the edit has renamed it.
    pub fn counterpart(&self, instance: &Instance) -> Option<&Instance> {
        let definition =
            |instance: &Instance| instance.reconciliation.controller.definition_of(&instance.reconciliation.instance);
        let earlier = &self.before().outcome;
        let alike = || earlier.instances().iter().find(|other| definition(other) == definition(instance));
        earlier.instance(instance.id()).or_else(alike)
    }

    /// A warning that says the changed object has this `consequence`.
    pub fn warning(&self, consequence: &str, span: &Span) -> Diagnostic {
        self.with_caveat(Diagnostic::warning(format!("{} {consequence}", self.experiment.described())).at(span))
    }

    /// A warning at the place of a fault, with the operator's own message beside it and the usual advice.
    pub fn failure(&self, fault: Fault) -> Diagnostic {
        let explained = self.after.outcome.explain(&Cause { first: fault, instances: vec![fault.instance] });
        let span = explained.span().cloned().unwrap_or_else(|| fault.span());
        let mut warning = self.warning(&format!("fails {}", self.casualties(fault.instance)), &span);
        warning.help.extend(explained.help.iter().cloned());
        warning.labelled(&span, &explained.message)
    }

    /// An instance, and how much depends on it in the whole snapshot.
    pub fn casualties(&self, instance: &Instance) -> String {
        let name = instance.id().key();
        if let Some(parent) = self.after.outcome.lineage(instance).nth(1) {
            return format!("`{name}`, a child of `{}`", parent.id().key());
        }
        let today = self.stage.today;
        let (children, objects) = today
            .instance(instance.id())
            .map_or((0, 0), |real| (today.children(real).count(), real.reconciliation.objects.len()));
        let (count, noun) = if children > 1 { (children, "children") } else { (objects, "objects") };
        match count {
            0 | 1 => format!("`{name}`"),
            2 => format!("`{name}`, and with it both {noun}"),
            _ => format!("`{name}`, and with it all {count} {noun}"),
        }
    }

    fn with_caveat(&self, warning: Diagnostic) -> Diagnostic {
        let field = self.experiment.probe.edit.field();
        let object = self.before().scene.get(&field.object).filter(|_| !field.path.is_empty());
        if !object.is_some_and(|object| Shape::of(object, self.stage.schemas()).is_guessed(&field)) {
            return warning;
        }
        warning.note(format!("the CRD of {} may rule this out; `--schemas` reads it", field.object.kind.kind))
    }
}

/// The error at which a template or a chart stopped.
pub(super) fn execution_error(failure: &Failure) -> Option<&ExecError> {
    match failure {
        Failure::Execution(error) => Some(error),
        Failure::Chart(error) => error.execution(),
        _ => None,
    }
}

/// Whether the author asked for this failure, with `fail`, `required` or a chart's schema.
pub(super) fn is_deliberate(failure: &Failure) -> bool {
    match (execution_error(failure), failure) {
        (Some(error), _) => matches!(error.kind, ExecErrorKind::Call { cause: CallError::Failed(_), .. }),
        (None, Failure::Chart(error)) => error.yaml().is_none(),
        (None, _) => false,
    }
}
