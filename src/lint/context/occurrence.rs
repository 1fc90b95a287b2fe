//! From the many times that a fault is seen to one finding for each line that causes it.

use std::hash::Hash;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Context;
use crate::cluster::Place;
use crate::grouping::{grouped, merge_repeated};
use crate::lint::finding::Finding;
use crate::operator::{Instance, group_by_place};
use crate::source::Span;
use crate::text::{counted, some_of};

/// A fault, and the instance in whose render it is. What the input installs itself has none.
pub type Occurrence<'a, T> = (Option<&'a Instance>, T);

/// The occurrences of one kind at one place.
type Site<'a, K, T> = ((K, Span), Vec<Occurrence<'a, T>>);

impl Context<'_> {
    /// One finding for each place in a file. `describe` words it for the first fault there.
    pub fn report<'a, T: Send + Sync>(
        &self,
        occurrences: impl IntoIterator<Item = Occurrence<'a, T>>,
        locate: impl Fn(&T) -> Span + Sync,
        describe: impl Fn(&T) -> Finding,
    ) -> Vec<Finding> {
        self.report_each_kind(occurrences, |fault| ((), locate(fault)), describe)
    }

    /// As [`Self::report`], where one place may cause several kinds of fault.
    pub fn report_each_kind<'a, T: Send + Sync, K: Clone + Eq + Hash + Send + Sync>(
        &self,
        occurrences: impl IntoIterator<Item = Occurrence<'a, T>>,
        locate: impl Fn(&T) -> (K, Span) + Sync,
        describe: impl Fn(&T) -> Finding,
    ) -> Vec<Finding> {
        let groups = group_by_place(by_template_span(occurrences.into_iter().collect(), locate), |(at, _)| at.clone());
        let groups = merge_repeated(groups, |((kind, span), seen)| {
            let instance = seen.first()?.0.filter(|instance| is_in_own_fields(span, instance))?;
            Some((kind.clone(), instance.reconciliation.definition_id()))
        });
        let finding = |group: Vec<Site<'a, K, T>>| {
            let ((_, span), first) = group.first()?;
            let mut finding = describe(&first.first()?.1);
            finding.diagnostic = finding.diagnostic.at(span);
            let instances: Vec<_> = group.iter().flat_map(|(_, seen)| seen).map(|(instance, _)| *instance).collect();
            Some(self.with_extent(finding, &instances))
        };
        groups.into_iter().filter_map(finding).collect()
    }

    /// Says in which instances a fault was seen, given one entry for each time.
    fn with_extent(&self, mut finding: Finding, occurrences: &[Option<&Instance>]) -> Finding {
        let mut seen = FxHashSet::default();
        let instances: Vec<_> = occurrences.iter().flatten().filter(|instance| seen.insert(instance.id())).collect();
        let diagnostic = &mut finding.diagnostic;
        match &instances[..] {
            [] => {}
            [only] => diagnostic.notes.push(format!("in {}", self.outcome.chain(only))),
            [first, others @ ..] => {
                diagnostic.message += &format!(" (in {})", counted(instances.len(), "instance"));
                let names = some_of(others.iter().map(|other| other.id().key()), 3);
                diagnostic.notes.push(format!("in {}, and likewise in {names}", self.outcome.chain(first)));
            }
        }
        if occurrences.len() > instances.len().max(1) {
            diagnostic.notes.push(format!("this line causes it {} times in all", occurrences.len()));
        }
        finding
    }
}

/// Whether a place in a file lies in the instance itself, and not in a template that it runs.
fn is_in_own_fields(span: &Span, instance: &Instance) -> bool {
    instance.written.place().map(Place::document).is_some_and(|document| {
        Arc::ptr_eq(document.source(), span.source()) && document.range().contains(&span.range().start)
    })
}

/// Groups by the span one step nearer to the file. That step is cheap, and those after it are then taken only once.
fn by_template_span<'a, T: Send + Sync, K: Clone + Eq + Hash + Send>(
    occurrences: Vec<Occurrence<'a, T>>,
    locate: impl Fn(&T) -> (K, Span) + Sync,
) -> Vec<Site<'a, K, T>> {
    let step = |(_, fault): &Occurrence<'a, T>| {
        let (kind, span) = locate(fault);
        (kind, span.origin().unwrap_or(span))
    };
    let places: Vec<_> = occurrences.par_iter().map(step).collect();
    let keyed = places.iter().zip(occurrences).map(|(place, occurrence)| (place, (place, occurrence)));
    let site =
        |group: Vec<(&(K, Span), _)>| Some((group.first()?.0.clone(), group.into_iter().map(|it| it.1).collect()));
    grouped(keyed).into_iter().filter_map(site).collect()
}
