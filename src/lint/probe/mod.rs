//! Finding the object that will break an extension, before that object exists.
//!
//! The snapshot is cut down to a few small test clusters (`seeds`), which `growth` extends until the templates have
//! shown what they read. A probe is one [`ClusterEdit`](cluster::ClusterEdit) of one of them. It is settled, and the
//! result compared with that cluster's own. A rule that probes is therefore only a list of probes and a verdict: a
//! [`ProbeCheck`].

mod baseline;
mod batch;
mod branches;
pub mod cluster;
mod experiment;
mod form;
mod growth;
mod plan;
mod proof;
mod roots;
mod runner;
mod sample;
mod seeds;
mod shrink;
mod template_fault;
mod text;
mod trial;

use crate::operator::Outcome;
use roots::with_descendants;
use runner::runs_away;
use trial::traces_of;

pub use baseline::{Baseline, KeyLookup};
pub use branches::Branches;
pub use experiment::{Payload, Probe, ProbeCheck, ProbeResult, execution_error, is_deliberate};
pub use form::{Form, forms_of};
pub use growth::baselines;
pub use proof::Proof;
pub use roots::parameter_reads;
pub use runner::ProbeRunner;
pub use sample::Sample;
pub use shrink::minimized;
pub use template_fault::is_template_fault;
pub use text::{JsonLookup, TextField, json_in};
pub use trial::Trial;

/// How many probes run, unless the user says otherwise.
pub const MAX_PROBES: usize = 5_000;

/// How much probing looked at.
#[derive(Default)]
pub struct Probing {
    pub samples: Vec<(Sample, Outcome)>,
    pub branches: Branches,
    /// How many probes ran.
    pub probes: usize,
    /// Whether there were more to run.
    pub is_capped: bool,
}

impl Probing {
    /// Whether synthetic objects answered reads that find nothing in the snapshot.
    pub fn fills_empty_reads(&self) -> bool {
        self.samples.iter().any(|(sample, _)| *sample == Sample::Typical)
    }
}

/// Probes the extension whose outcome with the snapshot is `actual`. The result is the same on every run.
pub fn run(actual: &Outcome, checks: &[&ProbeCheck], max_probes: usize) -> (Probing, Vec<Proof>) {
    let (mut probing, mut proofs) = (Probing::default(), Vec::new());
    if runs_away(actual) {
        return (probing, proofs);
    }
    for roots in roots::groups(actual) {
        match ProbeRunner::of_roots(&roots, actual) {
            Some(runner) => proofs.extend(probe_group(&runner, checks, max_probes, &mut probing)),
            // They read nothing, so they render in one way only.
            None => with_descendants(&roots, actual)
                .into_iter()
                .flat_map(traces_of)
                .for_each(|trace| probing.branches.record(trace)),
        }
    }
    (probing, proofs)
}

fn probe_group(runner: &ProbeRunner, checks: &[&ProbeCheck], max_probes: usize, probing: &mut Probing) -> Vec<Proof> {
    let baselines = baselines(runner);
    if runner.actual.is_cancelled() {
        return Vec::new();
    }
    let mut experiments = plan::experiments(runner, &baselines, checks);
    probing.is_capped |= probing.probes + experiments.len() > max_probes;
    experiments.truncate(max_probes - probing.probes);
    probing.probes += experiments.len();

    let verdicts = batch::run(&experiments, runner);
    probing.branches.merge(&runner.branches());
    let proofs = proof::proofs(runner, &experiments, verdicts);
    probing.samples.extend(sample::samples(runner, baselines));
    proofs
}
