//! Taking all out of a counterexample that the fault does not need.

use super::cluster::{Constraints, ObjectField, TestCluster};
use super::experiment::{Experiment, ProbeResult};
use super::runner::ProbeRunner;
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
    shows_fault: impl Fn(&ProbeResult) -> bool,
) -> Vec<Value> {
    let cluster = experiment.changed.cluster.clone();
    let trial = runner.run(cluster.clone());
    let max_failures = trial.faults().count();
    let is_enough = |cluster: TestCluster| {
        let after = runner.run(cluster);
        after.faults().count() <= max_failures && shows_fault(&ProbeResult { runner, experiment, after: &after })
    };
    let edited = ObjectField::new(&experiment.changed.target, experiment.probe.edit.field().path);
    let mut shrinker = Shrinker { runner, cluster, edited, is_enough, trials_left: MAX_TRIALS };
    shrinker.drop_objects();
    shrinker.drop_fields();

    let refusing_crds = trial.faults().filter_map(|fault| match fault.failure {
        Failure::Refused { object, .. } => crd_of(object, runner),
        _ => None,
    });
    let complete = refusing_crds.fold(shrinker.cluster, |cluster, crd| cluster.with(crd.value()));
    complete.objects().map(|object| object.value().clone()).collect()
}

fn crd_of<'a>(object: &Object, runner: &ProbeRunner<'a>) -> Option<&'a Object> {
    let name = runner.actual.kinds().qualified_plural(&object.id().kind);
    runner.actual.inputs().snapshot.get(&GroupKind::crd().named("", &name)).map(AsRef::as_ref)
}

struct Shrinker<'a, F> {
    runner: &'a ProbeRunner<'a>,
    cluster: TestCluster,
    /// The way to this field stays, so that the counterexample is what its message says.
    edited: ObjectField,
    is_enough: F,
    trials_left: usize,
}

impl<F: Fn(TestCluster) -> bool> Shrinker<'_, F> {
    /// Whether `smaller` took the cluster's place.
    fn try_scene(&mut self, smaller: TestCluster) -> bool {
        let is_enough = self.trials_left > 0 && (self.is_enough)(smaller.clone());
        self.trials_left = self.trials_left.saturating_sub(1);
        if is_enough {
            self.cluster = smaller;
        }
        is_enough
    }

    fn drop_objects(&mut self) {
        for object in self.cluster.clone().objects() {
            if *object.id() != self.edited.object {
                self.try_scene(self.cluster.without(object.id()));
            }
        }
    }

    fn drop_fields(&mut self) {
        for object in self.cluster.clone().objects() {
            if self.runner.fixtures.get(object.id()).is_none() {
                self.drop_parts(
                    &ObjectField::new(object.id(), path![]),
                    &Constraints::of(object, self.runner.schemas()),
                );
            }
        }
    }

    fn drop_parts(&mut self, field: &ObjectField, constraints: &Constraints) {
        let value = self.cluster.at(field).cloned().unwrap_or_default();
        let keys = value.entries().iter().map(|(key, _)| Step::from(key));
        // From the last item, so that dropping one moves no other that is still to come.
        for part in keys.chain((0..value.items().len()).rev().map(Step::Index)).map(|step| field.child(step)) {
            let is_on_the_way = part.object == self.edited.object && self.edited.path.starts_with(&part.path);
            if constraints.is_required(&part) || is_on_the_way || !self.try_dropping(&part) {
                self.drop_parts(&part, constraints);
            }
        }
    }

    fn try_dropping(&mut self, field: &ObjectField) -> bool {
        let smaller = self.cluster.get(&field.object).map(|object| object.value().without_at(&field.path));
        smaller.is_some_and(|smaller| self.try_scene(self.cluster.clone().with(&smaller)))
    }
}
