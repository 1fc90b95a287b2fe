//! Which fixes can be made at the same time.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::source::{Edit, FileId, Fix, Position};

/// A fix for the finding at this position in a report.
#[derive(Clone, PartialEq)]
pub struct Attempt {
    pub finding: usize,
    pub fix: Fix,
}

/// Deals attempts into batches, in order, so that no two edits of one batch touch.
pub fn batches(attempts: Vec<Attempt>) -> Vec<Vec<Attempt>> {
    let mut batches: Vec<(Edited, Vec<Attempt>)> = Vec::new();
    for attempt in attempts {
        let edits = &attempt.fix.edits;
        let free = batches.iter().position(|(edited, _)| !edits.iter().any(|edit| edited.touches(edit)));
        let position = free.unwrap_or_else(|| {
            batches.push(Default::default());
            batches.len() - 1
        });
        let (edited, batch) = &mut batches[position];
        edits.iter().for_each(|edit| edited.add(edit));
        batch.push(attempt);
    }
    batches.into_iter().map(|(_, batch)| batch).collect()
}

/// For each file, the end of each edit by its start.
#[derive(Default)]
struct Edited(FxHashMap<Option<FileId>, BTreeMap<Position, Position>>);

impl Edited {
    fn touches(&self, edit: &Edit) -> bool {
        let span = edit.span();
        let nearest = self.0.get(&span.source().id().cloned()).and_then(|file| file.range(..=span.end()).next_back());
        nearest.is_some_and(|(_, end)| *end >= span.start())
    }

    fn add(&mut self, edit: &Edit) {
        let span = edit.span();
        let end = self.0.entry(span.source().id().cloned()).or_default().entry(span.start()).or_insert(span.end());
        *end = span.end().max(*end);
    }
}
