//! Which probes to run on which clusters.

use super::baseline::Baseline;
use super::experiment::{Experiment, ProbeCheck};
use super::runner::ProbeRunner;

/// The experiments of these checks, less those that no cluster could hold.
pub fn experiments<'a>(
    runner: &ProbeRunner,
    baselines: &'a [Baseline],
    checks: &[&'a ProbeCheck],
) -> Vec<Experiment<'a>> {
    let mut experiments = Vec::new();
    for baseline in baselines {
        for (position, &check) in checks.iter().enumerate() {
            let probes = (check.probes)(baseline, runner)
                .into_iter()
                .filter(|probe| baseline.is_worth_probing(&probe.edit.field()));
            experiments.extend(probes.filter_map(|probe| {
                let changed = probe.edit.apply(&baseline.trial.cluster, runner.actual)?;
                Some(Experiment { position, check, baseline, probe, changed })
            }));
        }
    }
    // Probes with a payload are by far the most, so a cap should cut those first.
    experiments.sort_by_key(|experiment| experiment.probe.payload.is_some());
    experiments
}
