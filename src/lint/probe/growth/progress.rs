//! How far a trial got.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cluster::{GroupKind, ObjectId};
use crate::gotemplate::Trace;
use crate::gotemplate::trace::{Call, Lookup};
use crate::lint::probe::reading::Baseline;
use crate::lint::probe::scene::TestCluster;
use crate::operator::{Failure, ParameterFault, Reconciliation};
use crate::source::Span;
use crate::value::{FieldPath, Str, Value};

/// Something that happened in a trial. An `ObjectId` is that of a definition.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Milestone {
    Asked(ObjectId, FieldPath, GroupKind),
    /// The scene had an object for that read.
    Answered(ObjectId, FieldPath, GroupKind),
    Resolved(ObjectId, Str),
    /// A read found its value, and the operator then refused the way in which this place is written.
    Refused(ObjectId, FieldPath),
    /// A node or a lookup. One that ran before may be cut off by `and` or `or`.
    Ran(Span),
    /// This place found the field of the scene with this path.
    Found(Span, FieldPath),
    /// A branch, a lookup or a call went this way.
    Decided(Span, bool),
}

impl Milestone {
    /// Whether a scene that no longer reaches it has less to probe.
    const fn is_ground(&self) -> bool {
        matches!(self, Self::Answered(..) | Self::Ran(_) | Self::Found(..))
    }
}

pub(super) struct Progress {
    milestones: FxHashSet<Milestone>,
    failures: usize,
}

impl Progress {
    pub fn of(baseline: &Baseline) -> Self {
        let trial = &baseline.trial;
        let found = baseline.sought.iter().filter(|sought| sought.is_found);
        let milestones = found.map(|sought| Milestone::Found(sought.span.clone(), sought.field.path.clone()));
        let mut progress = Self { milestones: milestones.collect(), failures: trial.faults().count() };
        trial
            .outcome
            .instances()
            .iter()
            .for_each(|instance| progress.add_reads(&instance.reconciliation, &trial.scene));
        trial.traces().for_each(|trace| progress.add_trace(trace));
        progress
    }

    fn add_reads(&mut self, reconciliation: &Reconciliation, scene: &TestCluster) {
        let definition = reconciliation.controller.definition_of(&reconciliation.instance);
        for (at, read) in reconciliation.reads.iter().map(|read| (read.at.clone().unwrap_or_default(), read)) {
            if read.found.objects.iter().any(|object| scene.get(object.id()).is_some()) {
                self.milestones.insert(Milestone::Answered(definition.clone(), at.clone(), read.query.kind.clone()));
            }
            self.milestones.insert(Milestone::Asked(definition.clone(), at, read.query.kind.clone()));
        }
        if let [Failure::Parameter { at, fault: ParameterFault::Malformed(_), .. }] = &reconciliation.failures[..] {
            self.milestones.insert(Milestone::Refused(definition.clone(), at.clone()));
        }
        let resolved = reconciliation.parameters.iter().filter(|parameter| parameter.fallback.is_none());
        self.milestones
            .extend(resolved.map(|parameter| Milestone::Resolved(definition.clone(), parameter.name.clone())));
    }

    fn add_trace(&mut self, trace: &Trace) {
        for visit in &trace.visits {
            self.milestones.insert(Milestone::Ran(visit.span.clone()));
            let ways = [(true, visit.taken), (false, visit.skipped)].into_iter().filter(|(_, count)| *count > 0);
            self.milestones.extend(ways.map(|(way, _)| Milestone::Decided(visit.span.clone(), way)));
        }
        for Lookup { span, found, .. } in &trace.lookups {
            self.milestones.extend([Milestone::Ran(span.clone()), Milestone::Decided(span.clone(), *found)]);
        }
        self.milestones.extend(trace.calls.iter().map(|call| Milestone::Decided(call.span.clone(), way_of(call))));
    }

    /// Whether it keeps all the ground of `earlier`, and fails more only by running more.
    pub fn builds_on(&self, earlier: &Self) -> bool {
        let mut gained = self.milestones.difference(&earlier.milestones);
        !earlier.milestones.difference(&self.milestones).any(Milestone::is_ground)
            && (self.failures <= earlier.failures || gained.any(|milestone| matches!(milestone, Milestone::Ran(_))))
    }

    /// Lower is better.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.failures, Reverse(self.milestones.len()))
    }
}

/// For `default`, whether the value is the same as its fallback. For others, whether the result says yes.
fn way_of(call: &Call) -> bool {
    match (&call.arguments[..], &call.result) {
        ([fallback, value], _) if call.function == "default" => fallback == value,
        (_, Some(Value::Bool(answer))) => *answer,
        (_, None | Some(Value::Nil)) => false,
        (_, Some(result)) => result.as_f64() != Some(0.0),
    }
}

/// Each milestone that a kept scene reached, with the fewest failures that it was reached with.
#[derive(Default)]
pub(super) struct Seen(FxHashMap<Milestone, usize>);

impl Seen {
    pub fn lacks_some_of(&self, progress: &Progress) -> bool {
        progress.milestones.iter().any(|milestone| self.0.get(milestone).is_none_or(|&least| progress.failures < least))
    }

    pub fn add(&mut self, progress: &Progress) {
        for milestone in &progress.milestones {
            let least = self.0.entry(milestone.clone()).or_insert(usize::MAX);
            *least = progress.failures.min(*least);
        }
    }
}
