//! What all the trials of a run share: the input, cut down so that its size does not follow the fleet's.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::reach::{Reach, Tally};
use super::reading::Baseline;
use super::scene::TestCluster;
use super::specimen;
use super::trial::{Tags, Trial};
use crate::cluster::schema::Schemas;
use crate::cluster::{GroupKind, Object, ObjectId, Store, rbac};
use crate::operator::{
    self, Failure, Inputs, Instance, Outcome, PriorState, Read, Unsettled, is_definition, is_instance,
};

/// Instances of one Template differ in their parameters only, so a few stand for all.
const MAX_ALIKE: usize = 4;

pub(super) struct Stage<'a> {
    /// The outcome with the whole snapshot.
    pub today: &'a Outcome,
    /// What the operators need of the snapshot on their own account. It is in every scene, and is never edited.
    pub fixtures: TestCluster,
    installed: FxHashSet<&'a ObjectId>,
    inputs: Inputs,
    start: PriorState,
    tally: Mutex<Tally>,
}

impl<'a> Stage<'a> {
    /// `None` where there is nothing to probe: no parameter reads the cluster, or no trial would come to an end.
    pub fn of(today: &'a Outcome) -> Option<Self> {
        let runs_away = today.instances().iter().flat_map(Instance::failures).any(|failure| match failure {
            Failure::Execution(error) => error.exceeded().is_some(),
            Failure::Chart(error) => error.exceeded().is_some(),
            other => matches!(other, Failure::Unsettled(Unsettled::Limit(_))),
        });
        if runs_away || parameter_reads(today).next().is_none() {
            return None;
        }
        let roots = typical_roots(today);
        let is_kept = |object: &&Arc<Object>| !is_instance(&object.id().kind) || roots.contains(object.id());
        let crds = today.inputs().snapshot.list(&GroupKind::crd());
        let inputs = Inputs {
            installed: today.installed().iter().filter(is_kept).cloned().collect(),
            snapshot: Store::default(),
            schemas: today.inputs().schemas.iter().chain(crds).cloned().collect(),
            ..today.inputs().clone()
        };
        let installed: FxHashSet<_> = today.installed().iter().map(|object| object.id()).collect();
        let fixtures = fixtures(today, &roots).retaining(|object| !installed.contains(object.id()));
        let start = PriorState::reusing(&operator::settle(&inputs));
        Some(Self { today, fixtures, installed, inputs, start, tally: Mutex::new(Tally::of(today)) })
    }

    pub fn schemas(&self) -> &Schemas {
        self.today.schemas()
    }

    pub const fn simulates_mto(&self) -> bool {
        self.inputs.options.simulate_mto
    }

    pub fn installs(&self, id: &ObjectId) -> bool {
        self.installed.contains(id)
    }

    /// Whether the snapshot has this object, and somebody other than the extension's author decides what it says.
    pub fn is_foreign(&self, id: &ObjectId) -> bool {
        self.today.base().get(id).is_some() && !self.installs(id) && self.fixtures.get(id).is_none()
    }

    /// Settles the input on a scene.
    pub fn play(&self, scene: TestCluster) -> Trial {
        let (snapshot, tags) = Tags::plant(&scene, &self.fixtures);
        let outcome = operator::settle_from(&Inputs { snapshot, ..self.inputs.clone() }, &self.start);
        let trial = Trial { scene, tags, outcome };
        let covered = Tally::of_trial(&trial);
        self.tally.lock().unwrap_or_else(PoisonError::into_inner).add(&covered);
        trial
    }

    /// How much of each template the trials so far have reached.
    pub fn reach(&self) -> Vec<Reach> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner).reach()
    }

    /// The scene that renders the most, to stand in for a snapshot that leaves a read unanswered.
    pub fn stand_in<'b>(&self, baselines: &'b [Baseline]) -> Option<&'b Baseline> {
        parameter_reads(self.today).find(|read| read.found.objects.is_empty())?;
        let blameless = baselines.iter().filter(|baseline| baseline.trial.blamed().is_empty());
        blameless.min_by_key(|baseline| Reverse(baseline.trial.outcome.rendered().count()))
    }

    /// The whole input settled on a scene.
    pub fn specimen(&self, scene: &TestCluster) -> Outcome {
        let is_context = |object: &&Arc<Object>| {
            let kind = &object.id().kind;
            kind.group == rbac::GROUP || *kind == GroupKind::crd()
        };
        let context = self.today.inputs().snapshot.iter().filter(is_context);
        let snapshot = context.chain(scene.objects()).cloned().collect();
        operator::settle(&Inputs { snapshot, ..self.today.inputs().clone() })
    }

    /// A trial with a second Tenant, or else a second Namespace, so that the loop over them runs twice.
    pub fn twins(&self, baseline: &Baseline) -> Option<Outcome> {
        let scene = &baseline.trial.scene;
        let namespaces = baseline.objects().filter(|id| id.kind == GroupKind::namespace());
        let mut candidates = scene.tenant().map(|tenant| tenant.id()).into_iter().chain(namespaces);
        let original = candidates.find(|id| baseline.lists(id) && self.fixtures.get(id).is_none())?;
        Some(self.play(scene.with_twin(scene, original)).outcome)
    }
}

/// The reads that give templates their data.
pub(super) fn parameter_reads(outcome: &Outcome) -> impl Iterator<Item = &Read> {
    outcome.instances().iter().flat_map(|instance| &instance.reconciliation.reads).filter(|read| read.at.is_some())
}

/// The first few roots of each definition, those that read the cluster before those that do not.
fn typical_roots(today: &Outcome) -> FxHashSet<&ObjectId> {
    let mut roots: Vec<_> = today.roots().collect();
    roots.sort_by_key(|root| root.reconciliation.reads.iter().all(|read| read.at.is_none()));
    let mut counts: FxHashMap<ObjectId, usize> = FxHashMap::default();
    roots.retain(|root| {
        let count =
            counts.entry(root.reconciliation.controller.definition_of(&root.reconciliation.instance)).or_default();
        *count += 1;
        *count <= MAX_ALIKE
    });
    roots.into_iter().map(Instance::id).collect()
}

/// The snapshot's part of these roots, of the definitions in use, and of what the operators get by name for them.
fn fixtures(today: &Outcome, roots: &FxHashSet<&ObjectId>) -> TestCluster {
    let reads = today.instances().iter().flat_map(|instance| {
        let is_needed = move |read: &&Read| roots.contains(instance.id()) || is_definition(&read.query.kind);
        instance.reconciliation.reads.iter().filter(|read| read.at.is_none()).filter(is_needed)
    });
    let ids: FxHashSet<_> =
        reads.filter_map(|read| read.query.id()).chain(roots.iter().map(|&id| id.clone())).collect();
    let stored = ids.iter().filter_map(|id| today.inputs().snapshot.get(id));
    stored.fold(TestCluster::default(), |scene, object| scene.with(&specimen::as_served(object)))
}
