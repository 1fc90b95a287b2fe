//! Taking all out of a counterexample that the fault does not need.

use super::comparison::Comparison;
use super::plan::Experiment;
use super::scene::{Field, TestCluster};
use super::shape::Shape;
use super::stage::Stage;
use crate::cluster::{GroupKind, Object};
use crate::operator::Failure;
use crate::path;
use crate::value::{Step, Value};

/// Shrinking ends after this many trials. The counterexample is then only larger than it need be.
const MAX_TRIALS: usize = 200;

/// The scene of an experiment, without any object or field that `shows_fault` can do without.
pub(super) fn minimal_snapshot(
    stage: &Stage,
    experiment: &Experiment,
    shows_fault: impl Fn(&Comparison) -> bool,
) -> Vec<Value> {
    let scene = experiment.changed.scene.clone();
    let trial = stage.play(scene.clone());
    let most_failures = trial.faults().count();
    let is_enough = |scene: TestCluster| {
        let after = stage.play(scene);
        after.faults().count() <= most_failures && shows_fault(&Comparison { stage, experiment, after: &after })
    };
    let edited = Field::new(&experiment.changed.subject, experiment.probe.edit.field().path);
    let mut shrinker = Shrinker { stage, scene, edited, is_enough, trials_left: MAX_TRIALS };
    shrinker.drop_objects();
    shrinker.drop_fields();

    let refusing_crds = trial.faults().filter_map(|fault| match fault.failure {
        Failure::Refused { object, .. } => crd_of(object, stage),
        _ => None,
    });
    let complete = refusing_crds.fold(shrinker.scene, |scene, crd| scene.with(crd.value()));
    complete.objects().map(|object| object.value().clone()).collect()
}

fn crd_of<'a>(object: &Object, stage: &Stage<'a>) -> Option<&'a Object> {
    let name = stage.today.kinds().qualified_plural(&object.id().kind);
    stage.today.inputs().snapshot.get(&GroupKind::crd().named("", &name)).map(AsRef::as_ref)
}

struct Shrinker<'a, F> {
    stage: &'a Stage<'a>,
    scene: TestCluster,
    /// The way to this field stays, so that the counterexample is what its message says.
    edited: Field,
    is_enough: F,
    trials_left: usize,
}

impl<F: Fn(TestCluster) -> bool> Shrinker<'_, F> {
    /// Whether `smaller` took the scene's place.
    fn try_scene(&mut self, smaller: TestCluster) -> bool {
        let is_enough = self.trials_left > 0 && (self.is_enough)(smaller.clone());
        self.trials_left = self.trials_left.saturating_sub(1);
        if is_enough {
            self.scene = smaller;
        }
        is_enough
    }

    fn drop_objects(&mut self) {
        for object in self.scene.clone().objects() {
            if *object.id() != self.edited.object {
                self.try_scene(self.scene.without(object.id()));
            }
        }
    }

    fn drop_fields(&mut self) {
        for object in self.scene.clone().objects() {
            if self.stage.fixtures.get(object.id()).is_none() {
                self.drop_parts(&Field::new(object.id(), path![]), &Shape::of(object, self.stage.schemas()));
            }
        }
    }

    fn drop_parts(&mut self, field: &Field, shape: &Shape) {
        let value = self.scene.at(field).cloned().unwrap_or_default();
        let keys = value.entries().iter().map(|(key, _)| Step::from(key));
        // From the last item, so that dropping one moves no other that is still to come.
        for part in keys.chain((0..value.items().len()).rev().map(Step::Index)).map(|step| field.child(step)) {
            let is_on_the_way = part.object == self.edited.object && self.edited.path.starts_with(&part.path);
            if shape.is_required(&part) || is_on_the_way || !self.try_dropping(&part) {
                self.drop_parts(&part, shape);
            }
        }
    }

    fn try_dropping(&mut self, field: &Field) -> bool {
        let smaller = self.scene.get(&field.object).map(|object| object.value().without_at(&field.path));
        smaller.is_some_and(|smaller| self.try_scene(self.scene.clone().with(&smaller)))
    }
}
