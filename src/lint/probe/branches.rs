//! Which ways the branches of templates have gone, over any number of renders.

use rustc_hash::FxHashMap;

use crate::gotemplate::Trace;
use crate::source::Span;

#[derive(Clone, Default)]
pub struct Branches(FxHashMap<Span, [bool; 2]>);

impl Branches {
    pub fn record(&mut self, trace: &Trace) {
        for visit in trace.visits.iter().filter(|visit| visit.taken + visit.skipped > 0) {
            self.add(&visit.span, [visit.taken > 0, visit.skipped > 0]);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(tag, arms)| self.add(tag, *arms));
    }

    fn add(&mut self, tag: &Span, [taken, skipped]: [bool; 2]) {
        let arms = self.0.entry(tag.clone()).or_default();
        *arms = [arms[0] || taken, arms[1] || skipped];
    }

    /// Whether the branch with this opening tag went into its body, and whether it went past it.
    pub fn arms_of(&self, tag: &Span) -> [bool; 2] {
        self.0.get(tag).copied().unwrap_or_default()
    }
}
