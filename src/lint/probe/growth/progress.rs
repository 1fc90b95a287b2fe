//! How far a trial got.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cluster::{GroupKind, ObjectId};
use crate::gotemplate::Trace;
use crate::gotemplate::trace::{Call, Lookup};
use crate::lint::probe::baseline::Baseline;
use crate::lint::probe::cluster::TestCluster;
use crate::operator::{Failure, ParameterFault, Reconciliation};
use crate::source::Span;
use crate::value::{FieldPath, Str, Value};

/// Something that happened in a trial. An `ObjectId` is that of a definition.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Checkpoint {
    Asked(ObjectId, FieldPath, GroupKind),
    /// The cluster had an object for that read.
    Answered(ObjectId, FieldPath, GroupKind),
    Resolved(ObjectId, Str),
    /// A read found its value, and the operator then refused the way in which this place is written.
    Refused(ObjectId, FieldPath),
    /// A node or a lookup. One that ran before may be cut off by `and` or `or`.
    Ran(Span),
    /// This place found the field of the cluster with this path.
    Found(Span, FieldPath),
    /// A branch, a lookup or a call went this way.
    Decided(Span, bool),
}

impl Checkpoint {
    /// Whether a cluster that no longer reaches it has less to probe.
    const fn must_be_kept(&self) -> bool {
        matches!(self, Self::Answered(..) | Self::Ran(_) | Self::Found(..))
    }
}

pub struct Progress {
    checkpoints: FxHashSet<Checkpoint>,
    failures: usize,
}

impl Progress {
    pub fn of(baseline: &Baseline) -> Self {
        let trial = &baseline.trial;
        let found = baseline.lookups.iter().filter(|lookup| lookup.is_found);
        let checkpoints = found.map(|lookup| Checkpoint::Found(lookup.span.clone(), lookup.field.path.clone()));
        let in_json = baseline.json_lookups.iter().filter(|lookup| lookup.is_found());
        let in_json =
            in_json.map(|lookup| Checkpoint::Found(lookup.span.clone(), lookup.field.path.join(&lookup.path)));
        let mut progress = Self { checkpoints: checkpoints.chain(in_json).collect(), failures: trial.faults().count() };
        trial
            .outcome
            .instances()
            .iter()
            .for_each(|instance| progress.add_reads(&instance.reconciliation, &trial.cluster));
        trial.traces().for_each(|trace| progress.add_trace(trace));
        progress
    }

    fn add_reads(&mut self, reconciliation: &Reconciliation, cluster: &TestCluster) {
        let definition = reconciliation.definition_id();
        for (at, read) in reconciliation.reads.iter().map(|read| (read.at.clone().unwrap_or_default(), read)) {
            if read.found.objects.iter().any(|object| cluster.get(object.id()).is_some()) {
                self.checkpoints.insert(Checkpoint::Answered(definition.clone(), at.clone(), read.query.kind.clone()));
            }
            self.checkpoints.insert(Checkpoint::Asked(definition.clone(), at, read.query.kind.clone()));
        }
        if let [Failure::Parameter { at, fault: ParameterFault::Malformed(_), .. }] = &reconciliation.failures[..] {
            self.checkpoints.insert(Checkpoint::Refused(definition.clone(), at.clone()));
        }
        let resolved = reconciliation.parameters.iter().filter(|parameter| parameter.fallback.is_none());
        self.checkpoints
            .extend(resolved.map(|parameter| Checkpoint::Resolved(definition.clone(), parameter.name.clone())));
    }

    fn add_trace(&mut self, trace: &Trace) {
        for visit in &trace.visits {
            self.checkpoints.insert(Checkpoint::Ran(visit.span.clone()));
            let ways = [(true, visit.taken), (false, visit.skipped)].into_iter().filter(|(_, count)| *count > 0);
            self.checkpoints.extend(ways.map(|(way, _)| Checkpoint::Decided(visit.span.clone(), way)));
        }
        for Lookup { span, found, .. } in &trace.lookups {
            self.checkpoints.extend([Checkpoint::Ran(span.clone()), Checkpoint::Decided(span.clone(), *found)]);
        }
        self.checkpoints.extend(trace.calls.iter().map(|call| Checkpoint::Decided(call.span.clone(), way_of(call))));
    }

    /// Whether it reaches all that `earlier` must keep, and fails more only by running more.
    pub fn builds_on(&self, earlier: &Self) -> bool {
        let mut gained = self.checkpoints.difference(&earlier.checkpoints);
        !earlier.checkpoints.difference(&self.checkpoints).any(Checkpoint::must_be_kept)
            && (self.failures <= earlier.failures || gained.any(|checkpoint| matches!(checkpoint, Checkpoint::Ran(_))))
    }

    pub const fn is_sound(&self) -> bool {
        self.failures == 0
    }

    /// Lower is better.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.failures, Reverse(self.checkpoints.len()))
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

/// Each checkpoint that a kept cluster reached, with the fewest failures that it was reached with.
#[derive(Default)]
pub struct Seen(FxHashMap<Checkpoint, usize>);

impl Seen {
    pub fn lacks_some_of(&self, progress: &Progress) -> bool {
        progress
            .checkpoints
            .iter()
            .any(|checkpoint| self.0.get(checkpoint).is_none_or(|&least| progress.failures < least))
    }

    /// Whether a call or a lookup has given this answer, in a trial with no failure.
    pub fn has_answer(&self, (span, answer): &(Span, bool)) -> bool {
        self.0.get(&Checkpoint::Decided(span.clone(), *answer)) == Some(&0)
    }

    pub fn add(&mut self, progress: &Progress) {
        for checkpoint in &progress.checkpoints {
            let least = self.0.entry(checkpoint.clone()).or_insert(usize::MAX);
            *least = progress.failures.min(*least);
        }
    }
}
