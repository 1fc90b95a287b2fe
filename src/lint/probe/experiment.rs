//! One probe: an edit of a test cluster, and the comparison of the outcomes before and after it.

use super::baseline::Baseline;
use super::cluster::{Changed, ClusterEdit, Constraints};
use super::runner::ProbeRunner;
use super::trial::Trial;
use crate::cluster::ObjectId;
use crate::gotemplate::{CallError, ExecError, ExecErrorKind};
use crate::operator::{Cause, Failure, Fault, Instance, Phase};
use crate::source::{Diagnostic, Span};
use crate::value::Str;

/// How a rule probes.
pub struct ProbeCheck {
    /// An edit that no cluster could hold is dropped later, so a rule need not ask.
    pub probes: fn(&Baseline, &ProbeRunner) -> Vec<Probe>,
    /// Each diagnostic keeps its own severity.
    pub verdict: fn(&ProbeResult) -> Vec<Diagnostic>,
}

pub struct Probe {
    pub edit: ClusterEdit,
    /// For a verdict that looks for a part of the new text in the output.
    pub payload: Option<Payload>,
}

impl From<ClusterEdit> for Probe {
    fn from(edit: ClusterEdit) -> Self {
        Self { edit, payload: None }
    }
}

/// The part of a probe's text that is meant to do harm.
pub struct Payload {
    pub text: &'static str,
    /// What stood in its place before.
    pub replaces: Str,
    /// Whether it follows a list or a mapping that one of many objects supplies as text.
    pub follows_fragment: bool,
}

/// One probe of one rule, on one cluster.
pub struct Experiment<'a> {
    /// The position of `check` among those of the run.
    pub position: usize,
    pub check: &'a ProbeCheck,
    pub baseline: &'a Baseline,
    pub probe: Probe,
    pub changed: Changed,
}

impl Experiment<'_> {
    pub fn verdict(&self, runner: &ProbeRunner, after: &Trial) -> Vec<Diagnostic> {
        (self.check.verdict)(&ProbeResult { runner, experiment: self, after })
    }

    /// The changed object, as the subject of a sentence.
    pub fn described(&self) -> String {
        let (edit, baseline) = (&self.probe.edit, self.baseline);
        edit.described(baseline.lists(&edit.field().object), &baseline.trial.cluster)
    }
}

/// An experiment, and the trial after its edit.
pub struct ProbeResult<'a> {
    pub runner: &'a ProbeRunner<'a>,
    pub experiment: &'a Experiment<'a>,
    pub after: &'a Trial,
}

impl ProbeResult<'_> {
    pub const fn before(&self) -> &Trial {
        &self.experiment.baseline.trial
    }

    /// The edited object.
    pub const fn target(&self) -> &ObjectId {
        &self.experiment.changed.target
    }

    /// The failures that are due to the edit: without it, the same instance gets past that step.
    pub fn new_faults(&self) -> impl Iterator<Item = Fault<'_>> {
        let is_refusal = |failure: &Failure| matches!(failure, Failure::Refused { .. });
        self.after.faults().filter(move |fault| {
            self.counterpart(fault.instance)
                .is_some_and(|earlier| earlier.failures().all(|old| is_refusal(old) && !is_refusal(fault.failure)))
        })
    }

    /// Those instances among `faults` that serve other objects too: they also fail when the edited object is sound, and
    /// only its neighbour has the edit.
    pub fn failing_for_neighbours(&self, faults: &[Fault]) -> Vec<ObjectId> {
        let shared =
            faults.iter().map(|fault| fault.instance.id()).filter(|id| self.before().outcome.instance(id).is_some());
        let mut shared: Vec<_> = shared.cloned().collect();
        if !shared.is_empty() {
            let with_neighbour = self.before().cluster.with_copy(&self.after.cluster, self.target());
            let outcome = self.runner.run_after(self.before(), with_neighbour).outcome;
            shared.retain(|id| outcome.instance(id).is_some_and(|instance| instance.phase() == Phase::Failed));
        }
        shared
    }

    /// The same instance before the edit, or one of the same definition if the edit has renamed it.
    pub fn counterpart(&self, instance: &Instance) -> Option<&Instance> {
        let definition = |instance: &Instance| instance.reconciliation.definition_id();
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
        let mut warning = self.warning(&format!("fails {}", self.impact(fault.instance)), &span);
        warning.help.extend(explained.help.iter().cloned());
        warning.labelled(&span, &explained.message)
    }

    /// An instance, and how much depends on it in the whole snapshot.
    pub fn impact(&self, instance: &Instance) -> String {
        let name = instance.id().key();
        if let Some(parent) = self.after.outcome.lineage(instance).nth(1) {
            return format!("`{name}`, a child of `{}`", parent.id().key());
        }
        let actual = self.runner.actual;
        let (children, objects) = actual
            .instance(instance.id())
            .map_or((0, 0), |real| (actual.children(real).count(), real.reconciliation.objects.len()));
        let (count, noun) = if children > 1 { (children, "children") } else { (objects, "objects") };
        match count {
            0 | 1 => format!("`{name}`"),
            2 => format!("`{name}`, and with it both {noun}"),
            _ => format!("`{name}`, and with it all {count} {noun}"),
        }
    }

    fn with_caveat(&self, warning: Diagnostic) -> Diagnostic {
        let field = self.experiment.probe.edit.field();
        let object = self.before().cluster.get(&field.object).filter(|_| !field.path.is_empty());
        if !object.is_some_and(|object| Constraints::of(object, self.runner.server()).is_guessed(&field)) {
            return warning;
        }
        warning.note(format!("the CRD of {} may rule this out; `--schemas` reads it", field.object.kind.kind))
    }
}

/// The error at which a template or a chart stopped.
pub fn execution_error(failure: &Failure) -> Option<&ExecError> {
    match failure {
        Failure::Execution(error) => Some(error),
        Failure::Chart(error) => error.execution(),
        _ => None,
    }
}

/// Whether the author asked for this failure, with `fail`, `required` or a chart's schema.
pub fn is_deliberate(failure: &Failure) -> bool {
    match (execution_error(failure), failure) {
        (Some(error), _) => matches!(error.kind, ExecErrorKind::Call { cause: CallError::Failed(_), .. }),
        (None, Failure::Chart(error)) => error.yaml().is_none(),
        (None, _) => false,
    }
}
