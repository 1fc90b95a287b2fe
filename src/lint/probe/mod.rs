//! Finding the object that will break an extension, before that object exists.
//!
//! The snapshot is cut down to a few small test clusters (`seeds`), which `growth` extends until the templates have
//! shown what they read. A probe is one [`ClusterEdit`](cluster::ClusterEdit) of one of them. It is settled, and the result compared
//! with that cluster's own. A rule that probes is therefore only a list of probes and a verdict: a [`ProbeCheck`].

mod baseline;
mod batch;
pub mod cluster;
mod experiment;
mod form;
mod growth;
mod plan;
mod proof;
mod reach;
mod runner;
mod sample;
mod seeds;
mod shrink;
mod template_fault;
mod text;
mod trial;

use crate::operator::Outcome;

pub use baseline::{Baseline, KeyLookup};
pub use experiment::{Payload, Probe, ProbeCheck, ProbeResult, execution_error, is_deliberate};
pub use form::{Form, forms_of};
pub use growth::baselines;
pub use proof::Proof;
pub use reach::Reach;
pub use runner::{ProbeRunner, parameter_reads};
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
    pub reach: Vec<Reach>,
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
    let Some(runner) = ProbeRunner::of(actual) else { return Default::default() };
    let baselines = baselines(&runner);
    let mut experiments = plan::experiments(&runner, &baselines, checks);
    let is_capped = experiments.len() > max_probes;
    experiments.truncate(max_probes);

    let verdicts = batch::run(&experiments, &runner);
    let reach = runner.reach();
    let proofs = proof::proofs(&runner, &experiments, verdicts);
    let probes = experiments.len();
    (Probing { samples: sample::samples(&runner, baselines), reach, probes, is_capped }, proofs)
}
