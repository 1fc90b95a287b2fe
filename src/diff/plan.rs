//! What the operators would create, update, delete and let go of.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::update::{Caveat, Update};
use super::{FieldChange, IgnoredPath};
use crate::cluster::admission::{Problem, Verdict};
use crate::cluster::{Object, ObjectId};
use crate::operator::{Disposal, Instance, Outcome, OwnedObjects, Phase, PriorState, Release, is_instance};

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
    /// The instance that renders it, or did.
    pub instance: Arc<Object>,
    /// Empty but for an update.
    pub fields: Vec<FieldChange>,
    /// Why the API server would refuse the update.
    pub refusals: Vec<Problem>,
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
    /// By action, and then in the order of rendering.
    pub changes: Vec<Change>,
    pub transitions: Vec<Transition>,
    /// The instances that fail on both sides.
    pub still_failing: Vec<ObjectId>,
    /// How many objects stay as they are.
    pub unchanged: usize,
    pub(super) caveats: Vec<Caveat>,
}

/// What happens to a cluster at `start` when it settles on `new`.
///
/// `base` is the outcome that `start` was made of. Without one, `start` holds the live objects of a snapshot.
pub fn plan(start: &PriorState, base: Option<&Outcome>, new: &Outcome, options: &Options) -> Plan {
    let before = start.under(|instance| new.instance(instance).is_some());
    let mut plan = Planner::new(&before, base.is_none(), new, options).plan();
    plan.hold_back_failures();
    plan.note_phases(new, |instance| match base {
        Some(base) => base.instance(instance.id()).map(Instance::phase),
        None => start.phase_of(instance.id()),
    });
    plan
}

impl Plan {
    pub fn count(&self, action: Action) -> usize {
        self.changes.iter().filter(|change| change.action == action).count()
    }

    pub fn transitions_to(&self, phase: Phase) -> impl Iterator<Item = &Transition> {
        self.transitions.iter().filter(move |transition| transition.to == phase)
    }

    /// Whether neither side has an object and no phase changes, so that "no change" would mean nothing.
    pub const fn is_vacuous(&self) -> bool {
        self.changes.is_empty() && self.transitions.is_empty() && self.unchanged == 0
    }

    /// One refused update fails an instance's dry run. Its other changes are then not made, nor those of the children
    /// that it would have created, changed or deleted.
    fn hold_back_failures(&mut self) {
        let refused = self.changes.iter().filter(|change| !change.refusals.is_empty());
        let mut newly_stopped: FxHashSet<_> = refused.map(|change| change.instance.id().clone()).collect();
        while !newly_stopped.is_empty() {
            let is_held =
                |change: &mut Change| change.refusals.is_empty() && newly_stopped.contains(change.instance.id());
            let held: Vec<_> = self.changes.extract_if(.., is_held).collect();
            self.unchanged += held.iter().filter(|change| change.action != Action::Create).count();
            newly_stopped =
                held.iter().map(|change| change.object.id()).filter(|id| is_instance(&id.kind)).cloned().collect();
        }
    }

    fn note_phases(&mut self, new: &Outcome, phase_before: impl Fn(&Instance) -> Option<Phase>) {
        let refused = self.changes.iter().rev().filter_map(|change| Some((change.instance.id(), change.refusal()?)));
        let refused: FxHashMap<_, _> = refused.collect();
        for instance in new.instances() {
            let failure = instance.failure().map(|_| new.status_message(instance));
            let failure = failure.or_else(|| refused.get(instance.id()).cloned());
            let (from, to) = (phase_before(instance), if failure.is_some() { Phase::Failed } else { Phase::Ready });
            if from.unwrap_or(Phase::Ready) != to {
                let message = failure.unwrap_or_default();
                self.transitions.push(Transition { instance: instance.id().clone(), from, to, message });
            } else if to == Phase::Failed {
                self.still_failing.push(instance.id().clone());
            }
        }
    }
}

impl Change {
    fn of(action: Action, held: Held) -> Self {
        let (object, instance) = (Arc::clone(held.object), Arc::clone(&held.owned.instance));
        Self { action, object, instance, fields: Vec::new(), refusals: Vec::new() }
    }

    /// What the API server would answer, if it refuses the update.
    pub fn refusal(&self) -> Option<String> {
        (!self.refusals.is_empty()).then(|| Verdict::from(self.refusals.clone()).server_message(&self.object))
    }
}

/// An object, and the holding that it is in.
#[derive(Clone, Copy)]
pub(super) struct Held<'a> {
    pub owned: &'a OwnedObjects,
    pub object: &'a Arc<Object>,
}

/// The objects of some holdings. Of two with one identity, the later is the one in the cluster.
struct Inventory<'a> {
    held: Vec<Held<'a>>,
    positions: FxHashMap<&'a ObjectId, usize>,
}

impl<'a> Inventory<'a> {
    fn of(holdings: impl Iterator<Item = &'a OwnedObjects> + Clone) -> Self {
        let count = holdings.clone().map(|owned| owned.objects.len()).sum();
        let mut held = Vec::with_capacity(count);
        let mut positions = FxHashMap::with_capacity_and_hasher(count, Default::default());
        for later in holdings.flat_map(|owned| owned.objects.iter().map(move |object| Held { owned, object })) {
            let position = *positions.entry(later.object.id()).or_insert(held.len());
            match held.get_mut(position) {
                Some(earlier) => *earlier = later,
                None => held.push(later),
            }
        }
        Self { held, positions }
    }

    fn get(&self, id: &ObjectId) -> Option<Held<'a>> {
        self.positions.get(id).map(|&position| self.held[position])
    }
}

struct Planner<'a> {
    before: Inventory<'a>,
    /// What the instances write. One that fails or is frozen writes nothing.
    written: Inventory<'a>,
    /// What stays although nothing writes it.
    kept: FxHashSet<&'a ObjectId>,
    is_live: bool,
    new: &'a Outcome,
    options: &'a Options,
}

impl<'a> Planner<'a> {
    fn new(before: &[&'a OwnedObjects], is_live: bool, new: &'a Outcome, options: &'a Options) -> Self {
        let applied = new.instances().iter().filter(|instance| instance.is_applied()).map(|instance| &instance.owned);
        let (old, written) = rayon::join(|| Inventory::of(before.iter().copied()), || Inventory::of(applied));
        Self { before: old, written, kept: kept(before, new), is_live, new, options }
    }

    fn plan(&self) -> Plan {
        let release = self.new.inputs().options.release;
        let is_dropped = |held: &&Held| self.written.get(held.object.id()).is_none();
        let (kept, gone): (Vec<&Held>, Vec<&Held>) =
            self.before.held.par_iter().filter(is_dropped).partition(|held| self.kept.contains(held.object.id()));
        let removal = |held: &Held| Change::of(fate(*held, self.new, release), *held);
        let mut changes: Vec<_> = gone.into_iter().map(removal).collect();

        let (writes, caveats): (Vec<_>, Vec<_>) =
            self.written.held.par_iter().filter_map(|held| self.write(*held)).unzip();
        let removals = changes.len();
        changes.extend(writes.into_iter().flatten());
        let unchanged = kept.len() + self.written.held.len() - (changes.len() - removals);
        changes.sort_by_key(|change| change.action);
        Plan { changes, unchanged, caveats: caveats.into_iter().flatten().collect(), ..Plan::default() }
    }

    /// What writing an object does, unless there is nothing at all to say of it.
    fn write(&self, held: Held) -> Option<(Option<Change>, Vec<Caveat>)> {
        let Some(before) = self.before.get(held.object.id()) else {
            return Some((
                Some(Change::of(Action::Create, held)),
                Caveat::of_creation(held, self.new).into_iter().collect(),
            ));
        };
        if !self.is_live && before.object.value() == held.object.value() {
            return None;
        }
        let Update { fields, refusals, caveats } =
            Update::of(before.object, held, self.is_live, self.new, self.options);
        let is_change = !(fields.is_empty() && refusals.is_empty());
        Some((is_change.then(|| Change { fields, refusals, ..Change::of(Action::Update, held) }), caveats))
    }
}

/// The objects of instances that fail or are frozen, and all below an instance whose update the server refuses.
fn kept<'a>(before: &[&'a OwnedObjects], new: &'a Outcome) -> FxHashSet<&'a ObjectId> {
    let installed: FxHashSet<_> = new.installed().iter().map(|object| object.id()).collect();
    let mut kept = FxHashSet::default();
    for owned in before {
        let id = owned.instance.id();
        if new.instance(id).map_or_else(|| installed.contains(id) || kept.contains(id), |now| !now.is_applied()) {
            kept.extend(owned.objects.iter().map(|object| object.id()));
        }
    }
    kept
}

/// What `release` does with an object that is no longer rendered.
pub(super) fn fate(Held { owned, object }: Held, new: &Outcome, release: &Release) -> Action {
    let disposal = match new.instance(owned.instance.id()) {
        Some(_) => owned.controller.disposal(object, release),
        None => owned.controller.teardown(object, release),
    };
    match disposal {
        Disposal::Delete => Action::Delete,
        Disposal::Orphan => Action::Orphan,
    }
}
