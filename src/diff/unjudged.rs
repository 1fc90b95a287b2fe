//! The writes of a plan that only the API server can judge.

use rustc_hash::FxHashMap;

use crate::cluster::Object;
use crate::cluster::admission::{Effect, Problem};
use crate::grouping::grouped;
use crate::operator::{Outcome, Remark};
use crate::source::Diagnostic;
use crate::text::some_of;

/// One note for each doubt, but for those that the base has about the very same object.
pub(super) fn notes(base: Option<&Outcome>, new: &Outcome) -> Vec<Diagnostic> {
    let known: FxHashMap<_, _> =
        base.into_iter().flat_map(doubts).map(|(object, problem)| ((object.id(), &problem.message), object)).collect();
    let is_new = |(object, problem): &(&Object, &Problem)| {
        known.get(&(object.id(), &problem.message)).is_none_or(|before| before.value() != object.value())
    };
    let keyed =
        doubts(new).filter(is_new).map(|doubt @ (_, problem)| ((problem.kind, &problem.path, &problem.help), doubt));
    let note = |group: Vec<(&Object, &Problem)>| {
        let (&(object, problem), others) = group.split_first()?;
        let (note, others) = (problem.explain(object), others.iter().map(|(other, _)| other.id()));
        Some(if group.len() == 1 { note } else { note.note(format!("and likewise {}", some_of(others, 3))) })
    };
    grouped(keyed).into_iter().filter_map(note).collect()
}

fn doubts(outcome: &Outcome) -> impl Iterator<Item = (&Object, &Problem)> {
    let applied = outcome.instances().iter().filter(|instance| instance.is_applied());
    applied.flat_map(|instance| &instance.reconciliation.remarks).filter_map(|remark| match remark {
        Remark::Admission { object, problem } if problem.effect == Effect::Unjudged => Some((&**object, problem)),
        _ => None,
    })
}
