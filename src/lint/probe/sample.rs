//! Outcomes on synthetic clusters, for the rules that do not probe.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::baseline::Baseline;
use super::cluster::TestCluster;
use super::runner::ProbeRunner;
use super::template_fault::is_template_fault;
use crate::cluster::{GroupKind, Object, rbac};
use crate::operator::{self, Inputs, Outcome, controller_of};

/// A kind of synthetic cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    /// The one that renders the most, with every instance of the probed definitions. It is used where a read finds
    /// nothing in the snapshot.
    Typical,
    /// The same with a second Tenant or Namespace, so that loops run twice. What comes from its objects has an origin.
    Paired,
    /// One on which an instance fails for a fault in its template's own text.
    Failing,
    /// Any other one that growth has made. It shows what the templates can read and write.
    Other,
}

pub fn samples(runner: &ProbeRunner, baselines: Vec<Baseline>) -> Vec<(Sample, Outcome)> {
    let mut samples = Vec::new();
    if let Some(baseline) = typical(runner, &baselines) {
        samples.push((Sample::Typical, with_all_instances(runner, &baseline.trial.cluster)));
        samples.extend(paired(runner, baseline).map(|outcome| (Sample::Paired, outcome)));
    }
    for Baseline { trial, .. } in baselines {
        let is_failing = trial.faults().any(|fault| is_template_fault(fault, runner.actual));
        samples.push((if is_failing { Sample::Failing } else { Sample::Other }, trial.outcome));
    }
    samples
}

fn typical<'a>(runner: &ProbeRunner, baselines: &'a [Baseline]) -> Option<&'a Baseline> {
    runner.actual_reads().find(|read| read.found.objects.is_empty())?;
    let sound =
        baselines.iter().filter(|baseline| baseline.trial.refused_fields().is_empty() && !baseline.has_duplicates());
    sound.min_by_key(|baseline| Reverse(baseline.trial.outcome.rendered().count()))
}

fn with_all_instances(runner: &ProbeRunner, cluster: &TestCluster) -> Outcome {
    let actual = runner.actual;
    let probed: FxHashSet<_> = runner.probed_input().iter().map(|object| object.id()).collect();
    let definitions: FxHashSet<_> =
        runner.instances.iter().map(|instance| instance.reconciliation.definition_id()).collect();
    let is_probed = |object: &&Arc<Object>| match actual.instance(object.id()) {
        Some(root) => definitions.contains(&root.reconciliation.definition_id()),
        None => controller_of(object).is_none() || probed.contains(object.id()),
    };
    let installed = actual.installed().iter().filter(is_probed).cloned().collect();
    let is_needed = |object: &&Arc<Object>| {
        let kind = &object.id().kind;
        kind.group == rbac::GROUP || *kind == GroupKind::crd()
    };
    let snapshot = actual.inputs().snapshot.iter().filter(is_needed).chain(cluster.objects()).cloned().collect();
    operator::settle(&Inputs { installed, snapshot, ..actual.inputs().clone() })
}

fn paired(runner: &ProbeRunner, baseline: &Baseline) -> Option<Outcome> {
    let cluster = &baseline.trial.cluster;
    let namespaces = baseline.objects().filter(|id| id.kind == GroupKind::namespace());
    let mut candidates = cluster.tenant().map(|tenant| tenant.id()).into_iter().chain(namespaces);
    let original = candidates.find(|id| baseline.lists(id) && runner.fixtures.get(id).is_none())?;
    Some(runner.run(cluster.with_copy(cluster, original)).outcome)
}
