//! From a place in the edited files to the fix that is to blame for it.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::harm::Harm;
use super::moves::{ByLine, Moves, Region};
use crate::grouping::grouped;
use crate::lint::Report;
use crate::lint::fix::batch::Attempt;
use crate::source::Span;

/// Where the attempts of a batch stand after its edits. Each is known by its position in the batch.
pub struct Places {
    regions: ByLine<usize>,
    /// The name of the template text that each edits.
    templates: Vec<Option<String>>,
}

impl Places {
    pub fn of(batch: &[Attempt], report: &Report, moves: &Moves) -> Self {
        let regions = batch.iter().enumerate().flat_map(|(position, attempt)| {
            let spans = attempt
                .fix
                .edits
                .iter()
                .map(|edit| edit.span())
                .chain(report.findings[attempt.finding].diagnostic.span());
            spans.map(move |span| (moves.region(&Region::of(span)), position))
        });
        let template =
            |attempt: &Attempt| Some(report.findings[attempt.finding].defect()?.span()?.source().name().to_owned());
        Self { regions: ByLine::new(regions), templates: batch.iter().map(template).collect() }
    }

    pub fn at(&self, region: &Region) -> Vec<usize> {
        self.regions.overlapping(region).copied().collect()
    }

    /// Those at the place, or else those on its line.
    fn near(&self, span: &Span) -> Vec<usize> {
        let region = Region::of(&span.in_file());
        let at = self.at(&region);
        if at.is_empty() { self.regions.beside(&region).map(|(_, position)| *position).collect() } else { at }
    }

    /// For each attempt, whether one of the harms shows on a line of its own.
    pub fn beside(&self, harms: &[Harm]) -> Vec<bool> {
        let mut is_beside = vec![false; self.templates.len()];
        let near: Vec<_> =
            harms.par_iter().filter_map(|harm| harm.span.as_ref()).flat_map(|it| self.near(it)).collect();
        near.into_iter().for_each(|position| is_beside[position] = true);
        is_beside
    }

    /// For each attempt, whether one of the harms is its doing. One that has no place is that of the only suspect.
    pub fn blamed(&self, harms: &[Harm]) -> Vec<bool> {
        if self.templates.len() == 1 {
            return vec![!harms.is_empty()];
        }
        let mut is_blamed = self.beside(harms);
        if !is_blamed.contains(&true) {
            let harmed: FxHashSet<_> = harms.iter().filter_map(|harm| harm.template.as_ref()).collect();
            let suspects =
                self.templates.iter().enumerate().filter_map(|(position, name)| {
                    Some((name.as_ref().filter(|name| harmed.contains(name))?, position))
                });
            grouped(suspects).iter().filter(|alike| alike.len() == 1).for_each(|only| is_blamed[only[0]] = true);
        }
        is_blamed
    }
}
