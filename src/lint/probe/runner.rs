//! Settles the input on test clusters. The input is cut down first, so that the cost does not follow the fleet's size.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::branches::Branches;
use super::cluster::{TestCluster, synthetic};
use super::roots::{self, reads_of, with_descendants};
use super::trial::{Tags, Trial};
use crate::cluster::{GroupKind, Object, ObjectId, Server};
use crate::operator::{
    self, Failure, Inputs, Instance, Outcome, PriorState, Read, Unsettled, controller_of, is_definition, is_instance,
};

pub struct ProbeRunner<'a> {
    /// The outcome with the whole snapshot.
    pub actual: &'a Outcome,
    /// The instances of `actual` that are probed.
    pub instances: Vec<&'a Instance>,
    /// What the operators need of the snapshot on their own account. It is in every cluster, and is never edited.
    pub fixtures: TestCluster,
    installed: FxHashSet<&'a ObjectId>,
    /// Its snapshot holds what is installed and concerns no operator, which then need not be installed in each trial.
    inputs: Inputs,
    start: PriorState,
    branches: Mutex<Branches>,
}

impl<'a> ProbeRunner<'a> {
    /// For the whole input. `None` where there is nothing to probe, or no trial would come to an end.
    pub fn of(actual: &'a Outcome) -> Option<Self> {
        if runs_away(actual) { None } else { Self::of_roots(&roots::typical(actual).concat(), actual) }
    }

    /// `None` where none of these roots and their descendants reads the cluster.
    pub(super) fn of_roots(roots: &[&'a Instance], actual: &'a Outcome) -> Option<Self> {
        let instances = with_descendants(roots, actual);
        instances.iter().flat_map(|instance| reads_of(instance)).next()?;
        let root_ids: FxHashSet<_> = roots.iter().map(|root| root.id()).collect();
        let used: FxHashSet<_> = instances.iter().map(|instance| instance.reconciliation.definition_id()).collect();
        let of_others: FxHashSet<_> =
            actual.roots().map(|root| root.reconciliation.definition_id()).filter(|id| !used.contains(id)).collect();
        let is_needed =
            |id: &ObjectId| if is_instance(&id.kind) { root_ids.contains(id) } else { !of_others.contains(id) };

        let needed = actual.installed().iter().filter(|object| is_needed(object.id()));
        let (own, plain): (Vec<_>, Vec<_>) = needed.partition(|object| controller_of(object).is_some());
        let crds = actual.inputs().snapshot.list(&GroupKind::crd());
        let inputs = Inputs {
            installed: own.into_iter().cloned().collect(),
            snapshot: plain.iter().filter_map(|object| actual.base().get(object.id())).cloned().collect(),
            schemas: actual.inputs().schemas.iter().chain(crds).cloned().collect(),
            ..actual.inputs().clone()
        };
        let installed: FxHashSet<_> = actual.installed().iter().map(|object| object.id()).collect();
        // An instance that a parameter lists, and that the input does not install, is a user's object like any other.
        let listed: FxHashSet<_> = instances
            .iter()
            .flat_map(|it| reads_of(it))
            .filter(|read| read.query.name.is_none())
            .map(|read| &read.query.kind)
            .collect();
        let is_data = |root: &Instance| {
            listed.contains(&root.id().kind) && !installed.contains(root.id()) && reads_of(root).next().is_none()
        };
        let fixed = roots.iter().filter(|root| !is_data(root)).map(|root| root.id()).collect();
        let fixtures = fixtures(&instances, &fixed, actual).retaining(|object| !installed.contains(object.id()));
        let start = PriorState::reusing(&operator::settle(&inputs));
        Some(Self { actual, instances, fixtures, installed, inputs, start, branches: Mutex::default() })
    }

    pub fn server(&self) -> &Server {
        self.actual.server()
    }

    /// The instances and definitions that every trial installs.
    pub fn probed_input(&self) -> &[Arc<Object>] {
        &self.inputs.installed
    }

    pub fn installs(&self, id: &ObjectId) -> bool {
        self.installed.contains(id)
    }

    /// Whether the snapshot has this object, and somebody other than the extension's author decides what it says.
    pub fn is_external(&self, id: &ObjectId) -> bool {
        self.actual.base().get(id).is_some() && !self.installs(id) && self.fixtures.get(id).is_none()
    }

    /// What the probed instances read with the whole snapshot.
    pub fn actual_reads(&self) -> impl Iterator<Item = &'a Read> {
        self.instances.iter().flat_map(|instance| reads_of(instance))
    }

    /// Settles the input on a cluster.
    pub fn run(&self, cluster: TestCluster) -> Trial {
        self.run_from(&self.start, cluster)
    }

    /// The same for an edit of the cluster of `before`, which is faster.
    pub fn run_after(&self, before: &Trial, cluster: TestCluster) -> Trial {
        self.run_from(&PriorState::near(&before.outcome), cluster)
    }

    fn run_from(&self, start: &PriorState, cluster: TestCluster) -> Trial {
        let (snapshot, tags) = Tags::attach(&cluster, &self.fixtures, &self.inputs.snapshot);
        let outcome = operator::settle_from(&Inputs { snapshot, ..self.inputs.clone() }, start);
        let trial = Trial { cluster, tags, outcome };
        // A trace may render again, which must not happen under the lock.
        let traces: Vec<_> = trial.traces().collect();
        let mut branches = self.branches.lock().unwrap_or_else(PoisonError::into_inner);
        traces.into_iter().for_each(|trace| branches.record(trace));
        drop(branches);
        trial
    }

    /// Those that the trials so far have taken.
    pub fn branches(&self) -> Branches {
        self.branches.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// Whether a render or the settling ran into a limit.
pub fn runs_away(outcome: &Outcome) -> bool {
    outcome.instances().iter().flat_map(Instance::failures).any(|failure| match failure {
        Failure::Execution(error) => error.exceeded().is_some(),
        Failure::Chart(error) => error.exceeded().is_some(),
        other => matches!(other, Failure::Unsettled(Unsettled::Limit(_))),
    })
}

/// The snapshot's part of the roots, of the definitions in use, and of what the operators get by name for the roots.
fn fixtures(instances: &[&Instance], roots: &FxHashSet<&ObjectId>, actual: &Outcome) -> TestCluster {
    let reads = instances.iter().flat_map(|instance| {
        let is_needed = move |read: &&Read| roots.contains(instance.id()) || is_definition(&read.query.kind);
        instance.reconciliation.reads.iter().filter(|read| read.at.is_none()).filter(is_needed)
    });
    let ids: FxHashSet<_> =
        reads.filter_map(|read| read.query.id()).chain(roots.iter().map(|&id| id.clone())).collect();
    let stored = ids.iter().filter_map(|id| actual.inputs().snapshot.get(id));
    stored.fold(TestCluster::default(), |cluster, object| cluster.with(&synthetic::as_served(object)))
}
