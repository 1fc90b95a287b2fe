//! Which probes to run on which clusters.

use rustc_hash::FxHashSet;

use super::baseline::Baseline;
use super::cluster::ObjectField;
use super::experiment::{Experiment, ProbeCheck};
use super::runner::ProbeRunner;

/// The experiments of these checks. A field is probed again in a later cluster only where it has a use that is new.
pub fn experiments<'a>(
    runner: &ProbeRunner,
    baselines: &'a [Baseline],
    checks: &[&'a ProbeCheck],
) -> Vec<Experiment<'a>> {
    let (mut covered, mut experiments) = (FxHashSet::default(), Vec::new());
    for baseline in baselines {
        let mut stale = FxHashSet::default();
        for (field, spans) in &baseline.uses {
            let known = covered.len();
            covered.extend(spans.iter().map(|span| (&field.object.kind, field.words(), span)));
            if covered.len() == known {
                stale.insert(field);
            }
        }
        let is_due = |field: &ObjectField| field.path.is_empty() || !stale.contains(field);
        for (position, &check) in checks.iter().enumerate() {
            let probes = (check.probes)(baseline, runner).into_iter().filter(|probe| is_due(&probe.edit.field()));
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
