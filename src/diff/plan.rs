//! What the operators would create, update, delete and let go of.

use std::sync::Arc;

use rayon::prelude::*;

use super::caveat::{Caveat, CaveatKind};
use super::update::FieldChanges;
use crate::cluster::{Object, ObjectId};
use crate::compare::{FieldChange, IgnoredPath};
use crate::operator::{Disposal, Effects, Handover, Move, Outcome, Phase, Refusal, Removal, Write, is_owned_by};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub ignored: Vec<IgnoredPath>,
}

/// In the order of a report: what cannot be undone comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    Delete,
    Orphan,
    Update,
    Create,
}

impl Action {
    pub const ALL: [Self; 4] = [Self::Delete, Self::Orphan, Self::Update, Self::Create];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Delete => "delete",
            Self::Orphan => "orphan",
            Self::Update => "update",
            Self::Create => "create",
        }
    }
}

/// What becomes of one object.
#[derive(Clone, Debug)]
pub struct Change {
    pub action: Action,
    /// As it is rendered now, or as it was if it is no longer.
    pub object: Arc<Object>,
    /// The instance that renders it, or did. `None` for what the input installs.
    pub instance: Option<Arc<Object>>,
    /// Empty but for an update.
    pub fields: Vec<FieldChange>,
    pub refusal: Option<Refusal>,
}

/// An instance whose phase changes, or a new one that fails.
#[derive(Clone, Debug)]
pub struct Transition {
    pub instance: ObjectId,
    pub from: Option<Phase>,
    pub to: Phase,
    /// Empty when it becomes ready.
    pub message: String,
}

#[derive(Default)]
pub struct Plan {
    /// What the instances change: by action, and then in the order of rendering.
    pub changes: Vec<Change>,
    /// What changes among the objects that the input installs.
    pub installed: Vec<Change>,
    pub transitions: Vec<Transition>,
    /// The instances that fail on both sides.
    pub still_failing: Vec<ObjectId>,
    /// How many rendered objects stay as they are.
    pub unchanged: usize,
    pub(super) caveats: Vec<Caveat>,
    pub(super) removals: Vec<Removal>,
    pub(super) handovers: Vec<Handover>,
    pub(super) moves: Vec<Move>,
}

/// The way from the prior state of `outcome` to the cluster that it settles on.
pub fn plan(outcome: &Outcome, options: &Options) -> Plan {
    let (mut plan, effects) = (Plan::default(), outcome.effects());
    plan.changes = plan.compare(&effects, outcome, options);
    plan.unchanged = effects.untouched + effects.writes.len() + effects.removals.len() - plan.changes.len();
    plan.removals = effects.removals;
    plan.handovers = effects.handovers;
    plan.moves = effects.moves;
    plan.installed = plan.compare(&outcome.installation_effects(), outcome, options);
    for instance in outcome.instances() {
        let (from, to) = (outcome.phase_before(instance.id()), instance.phase());
        if from.unwrap_or(Phase::Ready) != to {
            let message = outcome.status_message(instance);
            plan.transitions.push(Transition { instance: instance.id().clone(), from, to, message });
        } else if to == Phase::Failed {
            plan.still_failing.push(instance.id().clone());
        }
    }
    plan
}

impl Plan {
    pub fn count(&self, action: Action) -> usize {
        self.changes.iter().filter(|change| change.action == action).count()
    }

    pub fn transitions_to(&self, phase: Phase) -> impl Iterator<Item = &Transition> {
        self.transitions.iter().filter(move |transition| transition.to == phase)
    }

    /// Whether neither side renders an object and no phase changes, so that "no change" would mean nothing.
    pub const fn is_vacuous(&self) -> bool {
        self.changes.is_empty() && self.transitions.is_empty() && self.unchanged == 0
    }

    /// The changes among `effects`. What they do not show is added to the caveats.
    fn compare(&mut self, effects: &Effects, outcome: &Outcome, options: &Options) -> Vec<Change> {
        let compared = effects.writes.par_iter().map(|write| Change::of_write(write, outcome, options));
        let (written, caveats): (Vec<_>, Vec<_>) = compared.unzip();
        self.caveats.extend(caveats.into_iter().flatten());
        let removed = effects.removals.iter().map(Change::of_removal);
        let mut changes: Vec<_> = removed.chain(written.into_iter().flatten()).collect();
        changes.sort_by_key(|change| change.action);
        changes
    }
}

impl Change {
    pub fn instance_id(&self) -> Option<&ObjectId> {
        self.instance.as_deref().map(Object::id)
    }

    fn of_removal(Removal { object, instance, disposal, denial, .. }: &Removal) -> Self {
        let action = match disposal {
            Disposal::Delete => Action::Delete,
            Disposal::Orphan => Action::Orphan,
        };
        let refusal = denial.as_ref().map(|denial| Refusal { message: denial.to_string(), problem: None });
        Self { action, object: Arc::clone(object), instance: instance.clone(), fields: Vec::new(), refusal }
    }

    fn of_write(write: &Write, outcome: &Outcome, options: &Options) -> (Option<Self>, Vec<Caveat>) {
        let Write { object, instance, update, refusal } = write;
        let change = |action, fields| Self {
            action,
            object: Arc::clone(object),
            instance: instance.clone(),
            fields,
            refusal: refusal.clone(),
        };
        let Some(update) = update else {
            let caveat = creation_caveat(write, outcome);
            let is_known = caveat != Some(CaveatKind::NotInSnapshot);
            let caveats = caveat.map(|kind| Caveat::new(kind, object, crate::path!["metadata", "name"]));
            return (is_known.then(|| change(Action::Create, Vec::new())), caveats.into_iter().collect());
        };
        let FieldChanges { fields, caveats } = FieldChanges::of(object, update, outcome.started_live(), options);
        let is_change = !fields.is_empty() || refusal.is_some();
        (is_change.then(|| change(Action::Update, fields)), caveats)
    }
}

fn creation_caveat(Write { object, instance, .. }: &Write, outcome: &Outcome) -> Option<CaveatKind> {
    let snapshot = &outcome.inputs().snapshot;
    let Some(instance) = instance else {
        let is_unseen = outcome.started_live() && snapshot.of_kind(&object.id().kind).is_none();
        return is_unseen.then_some(CaveatKind::NotInSnapshot);
    };
    let is_own = is_owned_by(snapshot.get(object.id())?, instance);
    (!is_own).then_some(CaveatKind::Exists)
}
