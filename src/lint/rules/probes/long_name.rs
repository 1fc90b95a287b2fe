//! `long-name`: a valid name that is too long for what a template makes of it.

use crate::cluster::{ObjectId, mto};
use crate::lint::probe::cluster::{ClusterEdit, TestCluster};
use crate::lint::probe::{Baseline, Probe, ProbeCheck, ProbeResult, ProbeRunner, is_deliberate};
use crate::lint::{Check, Rule};
use crate::operator::{Fault, Instance, Outcome, Phase};
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "long-name",
    severity: Severity::Note,
    text: include_str!("long_name.md"),
    checks: &[Check::Probe(ProbeCheck { probes, verdict })],
    ..Rule::DEFAULTS
};

const MAX_NAME: usize = 253;
const MAX_LABEL_VALUE: usize = 63;

/// How many instances fail, how many of those are roots, and how many objects are rendered.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Counts {
    failed: usize,
    failed_roots: usize,
    objects: usize,
}

impl Counts {
    /// Where the renamed object is itself an instance, that does not count.
    fn of(outcome: &Outcome, renamed: &ObjectId) -> Self {
        let has_failed = |instance: &&Instance| instance.phase() == Phase::Failed && instance.id() != renamed;
        Self {
            failed: outcome.instances().iter().filter(has_failed).count(),
            failed_roots: outcome.roots().filter(has_failed).count(),
            objects: outcome.rendered().filter(|(instance, _)| instance.id() != renamed).count(),
        }
    }
}

/// For each listed object, every length at which something starts to fail.
fn probes(baseline: &Baseline, runner: &ProbeRunner) -> Vec<Probe> {
    let cluster = &baseline.trial.cluster;
    let mut probes = Vec::new();
    let names = baseline.uses.keys().filter(|field| field.is_name() && baseline.lists(&field.object));
    for field in names.filter(|field| baseline.is_worth_probing(field)) {
        let id = &field.object;
        let counts_at = |length| {
            let changed = ClusterEdit::Lengthen(id.clone(), length).apply(cluster, runner.actual)?;
            Some((length, Counts::of(&runner.run_after(&baseline.trial, changed.cluster).outcome, &changed.target)))
        };
        // A template may leave out the longest names, and still fail on shorter ones.
        let lengths = [MAX_LABEL_VALUE, max_length(id, cluster)];
        let mut known = vec![(id.name.len(), Counts::of(&baseline.trial.outcome, id))];
        for length in lengths {
            if known.last().is_some_and(|(last, _)| *last < length) {
                known.extend(counts_at(length));
            }
        }
        let limits = known.windows(2).flat_map(|pair| failing_lengths(pair[0], pair[1], &counts_at));
        probes.extend(limits.map(|length| Probe::from(ClusterEdit::Lengthen(id.clone(), length))));
    }
    probes
}

/// A name that a label holds is no longer than a label's value. MTO puts every Tenant's name there.
fn max_length(id: &ObjectId, cluster: &TestCluster) -> usize {
    let mut labels = cluster.objects().flat_map(|object| object.labels().entries());
    let is_in_label = id.kind.is(mto::GROUP, "Tenant") || labels.any(|(_, value)| value.as_string() == Some(&id.name));
    if is_in_label { MAX_LABEL_VALUE } else { MAX_NAME }
}

/// Bisects between two lengths, for each one that fails more than the length before it.
fn failing_lengths(
    (short, before): (usize, Counts),
    (long, after): (usize, Counts),
    counts_at: &impl Fn(usize) -> Option<(usize, Counts)>,
) -> Vec<usize> {
    if long == short + 1 && (after.failed > before.failed || after.failed_roots > before.failed_roots) {
        return vec![long];
    }
    let middle = if long > short + 1 && before != after { counts_at(short.midpoint(long)) } else { None };
    let halves = middle.into_iter().flat_map(|middle| [((short, before), middle), (middle, (long, after))]);
    halves.flat_map(|(from, to)| failing_lengths(from, to, counts_at)).collect()
}

fn verdict(result: &ProbeResult) -> Vec<Diagnostic> {
    let is_child = |fault: &Fault| result.after.outcome.lineage(fault.instance).nth(1).is_some();
    // A child that refuses the name with `fail` is good design, and no template can help an instance with its own name.
    let is_avoidable =
        |fault: &Fault| !(is_child(fault) && is_deliberate(fault.failure)) && fault.instance.id() != result.target();
    // An instance that names the object misses it under any other name.
    let misses_old_name =
        |fault: &Fault| !is_child(fault) && fault.failure.failed_read().is_some_and(|it| it.missing().is_some());
    let mut faults: Vec<_> =
        result.new_faults().filter(|fault| is_avoidable(fault) && !misses_old_name(fault)).collect();
    faults.dedup_by_key(|fault| fault.instance.id());
    let shared = result.failing_for_neighbours(&faults);
    let describe = |fault: &Fault| {
        let mut diagnostic = abbreviated(result.failure(*fault), &result.target().name.to_str());
        diagnostic.help = vec![
            "skip names that are too long, or shorten what is made from them, as with `| sha256sum | trunc 12`".into(),
        ];
        if shared.contains(fault.instance.id()) {
            return diagnostic
                .note(format!("this instance then applies no change for any other {}", result.target().kind.kind));
        }
        diagnostic.severity = Severity::Note;
        diagnostic.note("no other instance fails for it")
    };
    faults.iter().map(describe).collect()
}

/// With only the start of the long name, whose length the message gives.
fn abbreviated(mut diagnostic: Diagnostic, name: &str) -> Diagnostic {
    let short = format!("{}...", &name[..name.floor_char_boundary(10)]);
    diagnostic.message = diagnostic.message.replace(name, &short);
    if let Some(label) = &mut diagnostic.primary {
        label.text = label.text.replace(name, &short);
    }
    diagnostic
}
