//! Settles the input on test clusters. The input is cut down first, so that the cost does not follow the fleet's size.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::cluster::{TestCluster, synthetic};
use super::reach::{BranchCounter, Reach};
use super::trial::{Tags, Trial};
use crate::cluster::schema::Schemas;
use crate::cluster::{GroupKind, Object, ObjectId, Store};
use crate::operator::{
    self, Failure, Inputs, Instance, Outcome, PriorState, Read, Unsettled, is_definition, is_instance,
};

/// Instances of one Template differ in their parameters only, so a few stand for all.
const MAX_ALIKE: usize = 4;

pub struct ProbeRunner<'a> {
    /// The outcome with the whole snapshot.
    pub actual: &'a Outcome,
    /// What the operators need of the snapshot on their own account. It is in every cluster, and is never edited.
    pub fixtures: TestCluster,
    installed: FxHashSet<&'a ObjectId>,
    inputs: Inputs,
    start: PriorState,
    counter: Mutex<BranchCounter>,
}

impl<'a> ProbeRunner<'a> {
    /// `None` where there is nothing to probe: no parameter reads the cluster, or no trial would come to an end.
    pub fn of(actual: &'a Outcome) -> Option<Self> {
        let runs_away = actual.instances().iter().flat_map(Instance::failures).any(|failure| match failure {
            Failure::Execution(error) => error.exceeded().is_some(),
            Failure::Chart(error) => error.exceeded().is_some(),
            other => matches!(other, Failure::Unsettled(Unsettled::Limit(_))),
        });
        if runs_away || parameter_reads(actual).next().is_none() {
            return None;
        }
        let roots = typical_roots(actual);
        let is_kept = |object: &&Arc<Object>| !is_instance(&object.id().kind) || roots.contains(object.id());
        let crds = actual.inputs().snapshot.list(&GroupKind::crd());
        let inputs = Inputs {
            installed: actual.installed().iter().filter(is_kept).cloned().collect(),
            snapshot: Store::default(),
            schemas: actual.inputs().schemas.iter().chain(crds).cloned().collect(),
            ..actual.inputs().clone()
        };
        let installed: FxHashSet<_> = actual.installed().iter().map(|object| object.id()).collect();
        let fixtures = fixtures(actual, &roots).retaining(|object| !installed.contains(object.id()));
        let start = PriorState::reusing(&operator::settle(&inputs));
        Some(Self { actual, fixtures, installed, inputs, start, counter: Mutex::new(BranchCounter::of(actual)) })
    }

    pub fn schemas(&self) -> &Schemas {
        self.actual.schemas()
    }

    pub fn installs(&self, id: &ObjectId) -> bool {
        self.installed.contains(id)
    }

    /// Whether the snapshot has this object, and somebody other than the extension's author decides what it says.
    pub fn is_external(&self, id: &ObjectId) -> bool {
        self.actual.base().get(id).is_some() && !self.installs(id) && self.fixtures.get(id).is_none()
    }

    /// Settles the input on a cluster.
    pub fn run(&self, cluster: TestCluster) -> Trial {
        let (snapshot, tags) = Tags::attach(&cluster, &self.fixtures);
        let outcome = operator::settle_from(&Inputs { snapshot, ..self.inputs.clone() }, &self.start);
        let trial = Trial { cluster, tags, outcome };
        let covered = BranchCounter::of_trial(&trial);
        self.counter.lock().unwrap_or_else(PoisonError::into_inner).add(&covered);
        trial
    }

    /// How much of each template the trials so far have reached.
    pub fn reach(&self) -> Vec<Reach> {
        self.counter.lock().unwrap_or_else(PoisonError::into_inner).reach()
    }
}

/// The reads that give templates their data.
pub fn parameter_reads(outcome: &Outcome) -> impl Iterator<Item = &Read> {
    outcome.instances().iter().flat_map(|instance| &instance.reconciliation.reads).filter(|read| read.at.is_some())
}

/// The first few roots of each definition, those that read the cluster before those that do not.
fn typical_roots(actual: &Outcome) -> FxHashSet<&ObjectId> {
    let mut roots: Vec<_> = actual.roots().collect();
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
fn fixtures(actual: &Outcome, roots: &FxHashSet<&ObjectId>) -> TestCluster {
    let reads = actual.instances().iter().flat_map(|instance| {
        let is_needed = move |read: &&Read| roots.contains(instance.id()) || is_definition(&read.query.kind);
        instance.reconciliation.reads.iter().filter(|read| read.at.is_none()).filter(is_needed)
    });
    let ids: FxHashSet<_> =
        reads.filter_map(|read| read.query.id()).chain(roots.iter().map(|&id| id.clone())).collect();
    let stored = ids.iter().filter_map(|id| actual.inputs().snapshot.get(id));
    stored.fold(TestCluster::default(), |cluster, object| cluster.with(&synthetic::as_served(object)))
}
