//! How much of each template the trials reached, which says how far a clean result can be trusted.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::trial::Trial;
use crate::cluster::ObjectId;
use crate::gotemplate::Template;
use crate::gotemplate::coverage::{Branch, Coverage};
use crate::operator::{Definition, Outcome};

/// Each `if`, `with` and `range` counts as two branches: into its body, and past it.
#[derive(Clone, Debug)]
pub struct Reach {
    pub definition: ObjectId,
    pub reached: usize,
    pub branches: usize,
}

/// The coverage of the input's templates.
pub struct BranchCounter(BTreeMap<ObjectId, (Arc<Template>, Coverage)>);

impl BranchCounter {
    /// Of the definitions of `outcome`, before any trial.
    pub fn of(outcome: &Outcome) -> Self {
        let parsed = outcome.definitions().into_iter().filter_map(|definition| {
            let template = template_of(&definition)?;
            Some((definition.object.id().clone(), (Arc::clone(template), Coverage::of(template))))
        });
        Self(parsed.collect())
    }

    pub fn of_trial(trial: &Trial) -> Self {
        let mut counter = Self(BTreeMap::new());
        for reconciliation in trial.outcome.instances().iter().map(|instance| &instance.reconciliation) {
            if let (Some(definition), Some(rendering)) = (&reconciliation.definition, &reconciliation.rendering)
                && let Some(template) = template_of(definition)
            {
                let entry = counter.0.entry(definition.object.id().clone());
                entry.or_insert_with(|| (Arc::clone(template), Coverage::of(template))).1.record(rendering.trace());
            }
        }
        counter
    }

    /// A definition that is itself rendered may have another text in another trial, which then does not count.
    pub fn add(&mut self, other: &Self) {
        for (id, (template, coverage)) in &mut self.0 {
            if let Some((theirs, more)) = other.0.get(id)
                && theirs.source().text() == template.source().text()
            {
                coverage.merge(more);
            }
        }
    }

    pub fn reach(&self) -> Vec<Reach> {
        let of_definition = |(id, (_, coverage)): (&ObjectId, &(_, Coverage))| Reach {
            definition: id.clone(),
            reached: coverage.branches().map(|branch| branch.arms_reached()).sum(),
            branches: coverage.branches().count() * Branch::ARMS,
        };
        self.0.iter().map(of_definition).collect()
    }
}

fn template_of(definition: &Definition) -> Option<&Arc<Template>> {
    definition.program.as_ref()?.parsed.as_ref().ok()
}
