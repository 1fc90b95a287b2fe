//! Running many experiments in few trials.
//!
//! Most probes of strings change nothing. Those that put the same text into different fields are therefore tried
//! together, and one by one only if that changes a branch, an object's identity or its form.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::cluster::{ClusterEdit, TestCluster};
use super::experiment::Experiment;
use super::form::Form;
use super::runner::ProbeRunner;
use super::trial::Trial;
use crate::cluster::ObjectId;
use crate::grouping::grouped;
use crate::source::{Diagnostic, Span};
use crate::value::Value;

/// Fewer experiments than this run one by one.
const MIN_BATCH: usize = 4;

/// The verdict of each experiment.
pub fn run(experiments: &[Experiment], runner: &ProbeRunner) -> Vec<Vec<Diagnostic>> {
    let suspects = batches(experiments).into_par_iter().flat_map_iter(|batch| suspects(&batch, experiments, runner));
    let mut suspects: Vec<_> = suspects.collect();
    suspects.sort_unstable();
    // Several rules may ask for the same edit.
    let key =
        |position: usize| (std::ptr::from_ref(experiments[position].baseline), experiments[position].probe.edit.key());
    let alike = grouped(suspects.into_iter().map(|position| (key(position), position)));
    let judge = |positions: Vec<usize>| {
        let first = &experiments[positions[0]];
        let after = runner.run_after(&first.baseline.trial, first.changed.cluster.clone());
        positions.into_iter().map(move |position| (position, experiments[position].verdict(runner, &after)))
    };
    let mut verdicts = vec![Vec::new(); experiments.len()];
    for (position, verdict) in alike.into_par_iter().flat_map_iter(judge).collect::<Vec<_>>() {
        verdicts[position] = verdict;
    }
    verdicts
}

/// The positions of the experiments, with those together that can share a trial.
fn batches(experiments: &[Experiment]) -> Vec<Vec<usize>> {
    let mut repeats: FxHashMap<_, usize> = FxHashMap::default();
    grouped(experiments.iter().enumerate().map(|(position, experiment)| {
        let key = batch_text(experiment).ok_or(position).map(|text| {
            let baseline = std::ptr::from_ref(experiment.baseline);
            let repeat = repeats.entry((baseline, text, experiment.probe.edit.field())).or_default();
            *repeat += 1;
            (baseline, text, *repeat)
        });
        (key, position)
    }))
}

/// What the experiments of one batch have in common. `None` for one that must run alone.
fn batch_text<'a>(experiment: &'a Experiment) -> Option<&'a [u8]> {
    let ClusterEdit::Set(field, Value::Str(text)) = &experiment.probe.edit else { return None };
    // A failure in the baseline may hide what an edit changes.
    if matches!(field.words()[..], ["metadata", "name" | "namespace"])
        || experiment.baseline.trial.faults().next().is_some()
    {
        return None;
    }
    Some(experiment.probe.payload.as_ref().map_or(text.as_bytes(), |payload| payload.text.as_bytes()))
}

/// Those of a batch that may have an effect.
fn suspects(batch: &[usize], experiments: &[Experiment], runner: &ProbeRunner) -> Vec<usize> {
    if batch.len() < MIN_BATCH {
        return batch.to_vec();
    }
    let before = &experiments[batch[0]].baseline.trial;
    let mut objects: FxHashMap<ObjectId, Value> = FxHashMap::default();
    for experiment in batch.iter().map(|&position| &experiments[position]) {
        let field = experiment.probe.edit.field();
        if let (Some(object), Some(text)) = (before.cluster.get(&field.object), experiment.changed.cluster.at(&field)) {
            let edited = objects.entry(field.object.clone()).or_insert_with(|| object.value().clone());
            *edited = edited.with_at(&field.path, text.clone());
        }
    }
    let after = runner.run_after(before, objects.values().fold(before.cluster.clone(), TestCluster::with));
    if is_alike(before, &after) {
        return Vec::new();
    }
    let (left, right) = batch.split_at(batch.len() / 2);
    let (left, right) = rayon::join(|| suspects(left, experiments, runner), || suspects(right, experiments, runner));
    [left, right].concat()
}

/// Whether the same branches ran, and gave objects of the same identity and form, without a failure.
fn is_alike(before: &Trial, after: &Trial) -> bool {
    fn visits(trial: &Trial) -> impl Iterator<Item = (&Span, usize, usize)> {
        trial.traces().flat_map(|trace| &trace.visits).map(|visit| (&visit.span, visit.count, visit.taken))
    }
    fn objects(trial: &Trial) -> impl Iterator<Item = (&ObjectId, Form)> {
        trial.outcome.rendered().map(|(_, object)| (object.id(), Form::of(object.value())))
    }
    after.faults().next().is_none() && visits(before).eq(visits(after)) && objects(before).eq(objects(after))
}
