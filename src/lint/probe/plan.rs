//! Which probes to run on which scenes.

use rustc_hash::FxHashSet;

use super::comparison::Comparison;
use super::edit::Changed;
use super::reading::Baseline;
use super::rules::{METHODS, Method, Probe};
use super::scene::Field;
use super::stage::Stage;
use crate::source::Diagnostic;

/// One probe of one rule, on one scene.
pub(super) struct Experiment<'a> {
    pub method: &'static Method,
    pub baseline: &'a Baseline,
    pub probe: Probe,
    pub changed: Changed,
}

impl Experiment<'_> {
    pub fn run(&self, stage: &Stage) -> Vec<Diagnostic> {
        (self.method.verdict)(&Comparison { stage, experiment: self, after: &stage.play(self.changed.scene.clone()) })
    }

    /// The changed object, as the subject of a sentence.
    pub fn described(&self) -> String {
        let (edit, baseline) = (&self.probe.edit, self.baseline);
        edit.described(baseline.lists(&edit.field().object), &baseline.trial.scene)
    }
}

/// The experiments of these rules. A field is probed again in a later scene only where it has a use that is new.
pub(super) fn experiments<'a>(stage: &Stage, baselines: &'a [Baseline], rules: &[&str]) -> Vec<Experiment<'a>> {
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
        let is_due = |field: &Field| field.path.is_empty() || !stale.contains(field);
        for method in METHODS.iter().filter(|method| rules.contains(&method.rule.id)) {
            let probes = (method.probes)(baseline, stage).into_iter().filter(|probe| is_due(&probe.edit.field()));
            experiments.extend(probes.filter_map(|probe| {
                let changed = probe.edit.apply(&baseline.trial.scene, stage)?;
                Some(Experiment { method, baseline, probe, changed })
            }));
        }
    }
    experiments
}
