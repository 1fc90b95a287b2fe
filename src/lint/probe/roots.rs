//! Which root instances are probed, and which of them together.

use rustc_hash::FxHashSet;

use crate::grouping::grouped;
use crate::operator::{Instance, Outcome, Read, is_definition, is_instance};

/// Instances of one definition differ in their parameters only, so a few stand for all.
const MAX_ALIKE: usize = 4;

/// The roots of this many definitions share their trials. More would make the cost grow with the square of the input.
const GROUP_SIZE: usize = 8;

/// For each definition its first few roots, those that read the cluster before those that do not.
pub fn typical(actual: &Outcome) -> Vec<Vec<&Instance>> {
    let mut by_definition = grouped(actual.roots().map(|root| (root.reconciliation.definition_id(), root)));
    for roots in &mut by_definition {
        roots.sort_by_key(|root| reads_of(root).next().is_none());
        roots.truncate(MAX_ALIKE);
    }
    by_definition
}

/// The typical roots in groups. Those that may depend on each other's objects are all in the first.
pub fn groups(actual: &Outcome) -> Vec<Vec<&Instance>> {
    let read: FxHashSet<_> = parameter_reads(actual).map(|read| &read.query.kind).collect();
    let rendered: FxHashSet<_> = actual.rendered().map(|(_, object)| &object.id().kind).collect();
    let is_linked = |instance: &Instance| {
        let reconciliation = &instance.reconciliation;

        actual.base().get(&reconciliation.definition_id()).is_none()
            || reads_of(instance).map(|read| &read.query.kind).any(|kind| rendered.contains(kind) || is_instance(kind))
            || reconciliation.objects_of(|kind| read.contains(kind) || is_definition(kind)).next().is_some()
    };
    let (mut all, others): (Vec<_>, Vec<_>) =
        typical(actual).into_iter().partition(|roots| with_descendants(roots, actual).into_iter().any(is_linked));
    let first_size = all.len().max(GROUP_SIZE);
    all.extend(others);
    let (first, rest) = all.split_at(first_size.min(all.len()));
    std::iter::once(first).chain(rest.chunks(GROUP_SIZE)).map(<[_]>::concat).collect()
}

pub fn with_descendants<'a>(roots: &[&'a Instance], actual: &'a Outcome) -> Vec<&'a Instance> {
    let (mut all, mut next) = (roots.to_vec(), 0);
    while let Some(&instance) = all.get(next) {
        all.extend(actual.children(instance));
        next += 1;
    }
    all
}

/// The reads that give templates their data.
pub fn parameter_reads(outcome: &Outcome) -> impl Iterator<Item = &Read> {
    outcome.instances().iter().flat_map(reads_of)
}

pub fn reads_of(instance: &Instance) -> impl Iterator<Item = &Read> {
    instance.reconciliation.reads.iter().filter(|read| read.at.is_some())
}
