//! Taking all out of a counterexample that the fault does not need.

use super::cluster::{Constraints, ObjectField, TestCluster};
use super::experiment::Experiment;
use super::runner::ProbeRunner;
use super::trial::Trial;
use crate::cluster::{GroupKind, Object};
use crate::operator::Failure;
use crate::path;
use crate::value::{Step, Value};

/// Shrinking ends after this many trials. The counterexample is then only larger than it need be.
const MAX_TRIALS: usize = 200;

/// The cluster of an experiment, without any object or field that `shows_fault` can do without.
pub fn minimal_snapshot(
    runner: &ProbeRunner,
    experiment: &Experiment,
    shows_fault: impl Fn(&Trial) -> bool,
) -> Vec<Value> {
    let cluster = experiment.changed.cluster.clone();
    let trial = runner.run(cluster.clone());
    let max_failures = trial.faults().count();
    let is_enough = |cluster: TestCluster| {
        let after = runner.run(cluster);
        after.faults().count() <= max_failures && shows_fault(&after)
    };
    let edited = ObjectField::new(&experiment.changed.target, experiment.probe.edit.field().path);
    let smallest = Shrinker { runner, cluster, edited: Some(edited), is_enough, trials_left: MAX_TRIALS }.run();

    let refusing_crds = trial.faults().filter_map(|fault| match fault.failure {
        Failure::Refused { object, .. } => crd_of(object, runner),
        _ => None,
    });
    let complete = refusing_crds.fold(smallest, |cluster, crd| cluster.with(crd.value()));
    complete.objects().map(|object| object.value().clone()).collect()
}

/// `cluster` without any object or field that `is_enough` can do without.
pub fn minimized(runner: &ProbeRunner, cluster: TestCluster, is_enough: impl Fn(TestCluster) -> bool) -> TestCluster {
    Shrinker { runner, cluster, edited: None, is_enough, trials_left: MAX_TRIALS }.run()
}

fn crd_of<'a>(object: &Object, runner: &ProbeRunner<'a>) -> Option<&'a Object> {
    let name = runner.actual.kinds().qualified_plural(&object.id().kind);
    runner.actual.inputs().snapshot.get(&GroupKind::crd().named("", &name)).map(AsRef::as_ref)
}

struct Shrinker<'a, F> {
    runner: &'a ProbeRunner<'a>,
    cluster: TestCluster,
    /// The way to this field stays, so that the counterexample is what its message says.
    edited: Option<ObjectField>,
    is_enough: F,
    trials_left: usize,
}

impl<F: Fn(TestCluster) -> bool> Shrinker<'_, F> {
    fn run(mut self) -> TestCluster {
        self.drop_objects();
        self.drop_fields();
        self.cluster
    }

    /// Whether `smaller` took the cluster's place.
    fn try_cluster(&mut self, smaller: TestCluster) -> bool {
        let is_enough = self.trials_left > 0 && (self.is_enough)(smaller.clone());
        self.trials_left = self.trials_left.saturating_sub(1);
        if is_enough {
            self.cluster = smaller;
        }
        is_enough
    }

    fn drop_objects(&mut self) {
        for object in self.cluster.clone().objects() {
            if self.edited.as_ref().is_none_or(|edited| edited.object != *object.id()) {
                self.try_cluster(self.cluster.without(object.id()));
            }
        }
    }

    fn drop_fields(&mut self) {
        for object in self.cluster.clone().objects() {
            if self.runner.fixtures.get(object.id()).is_none() {
                self.drop_parts(
                    &ObjectField::new(object.id(), path![]),
                    &Constraints::of(object, self.runner.server()),
                );
            }
        }
    }

    fn drop_parts(&mut self, field: &ObjectField, constraints: &Constraints) {
        let value = self.cluster.at(field).cloned().unwrap_or_default();
        let keys = value.entries().iter().map(|(key, _)| Step::from(key));
        // From the last item, so that dropping one moves no other that is still to come.
        let parts = keys.chain((0..value.items().len()).rev().map(Step::Index)).map(|step| field.child(step));
        let leads_to_edit = |part: &ObjectField| {
            self.edited
                .as_ref()
                .is_some_and(|edited| part.object == edited.object && edited.path.starts_with(&part.path))
        };
        let (needed, optional): (Vec<_>, Vec<_>) =
            parts.partition(|part| constraints.is_required(part) || leads_to_edit(part));
        needed.iter().for_each(|part| self.drop_parts(part, constraints));
        self.drop_some(&optional, constraints);
    }

    /// Drops all of these siblings at once, or else what it can of each half.
    fn drop_some(&mut self, parts: &[ObjectField], constraints: &Constraints) {
        let Some(object) = parts.first().and_then(|first| self.cluster.get(&first.object)) else { return };
        let smaller = parts.iter().fold(object.value().clone(), |value, part| value.without_at(&part.path));
        if self.try_cluster(self.cluster.clone().with(&smaller)) {
            return;
        }
        match parts {
            [only] => self.drop_parts(only, constraints),
            _ => parts.chunks(parts.len().div_ceil(2)).for_each(|half| self.drop_some(half, constraints)),
        }
    }
}
