//! Reconciling until nothing changes.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::environment::Environment;
use super::round::Round;
use super::tree::Tree;
use super::view::{View, with_server_fields};
use super::{Failure, Inputs, Outcome, PriorState, Unsettled, controller_of};
use crate::cluster::admission::{self, Write};
use crate::cluster::{GroupKind, Object, ObjectId, Store, mto};
use crate::limits::Limit;
use crate::source::Diagnostic;

/// What the operators make of `inputs`, in a cluster where they have reconciled nothing yet.
pub fn settle(inputs: &Inputs) -> Outcome {
    settle_from(inputs, &PriorState::default())
}

/// What the operators make of `inputs`, in a cluster that stands at `start`.
pub fn settle_from(inputs: &Inputs, start: &PriorState) -> Outcome {
    let crd = GroupKind::crd();
    let installed_crds = inputs.installed.iter().filter(|object| object.id().kind == crd);
    let crds: Vec<_> = inputs.snapshot.list(&crd).chain(installed_crds).cloned().collect();
    let environment = Environment::of(inputs, &crds, start.environment.as_ref());
    let Installation { mut base, installed, accepted, refusals, warnings } = Installation::of(inputs, &environment);

    let still_installed: FxHashSet<_> = installed.iter().map(|object| object.id()).collect();
    let uninstalled: FxHashSet<_> =
        start.installed.iter().filter(|id| !still_installed.contains(id)).cloned().collect();
    for id in &uninstalled {
        base.remove(id);
    }
    let view = converge(View::new(environment, base, start.tree.clone(), uninstalled), inputs, start, &accepted);
    Outcome::new(inputs.clone(), view, installed, refusals, warnings)
}

fn converge(mut view: View, inputs: &Inputs, start: &PriorState, installed: &[Arc<Object>]) -> View {
    let limits = &inputs.options.limits;
    let mut restless_before = Vec::new();
    for round in 1.. {
        let (mut tree, is_cut_short) = Round::run(&view, start, installed);
        let restless = changed(&view.tree, &tree);
        let is_settled = restless.is_empty() && tree.instances.len() == view.tree.instances.len();
        let exceeded = limits.check(Limit::Rounds, round + 1).err().filter(|_| !is_settled);
        if let Some(exceeded) = exceeded {
            // Two instances that flip each other's input take turns, so the round before counts too.
            for &position in restless.iter().chain(&restless_before).filter_map(|id| tree.positions.get(id)) {
                tree.instances[position].unsettled = Some(Failure::Unsettled(Unsettled::Limit(exceeded)));
            }
        }
        view = following(view, tree, inputs);
        if is_settled || is_cut_short || exceeded.is_some() {
            break;
        }
        restless_before = restless;
    }
    view
}

/// The instances of `now` that were reconciled afresh.
fn changed(before: &Tree, now: &Tree) -> Vec<ObjectId> {
    let is_kept =
        |id, reconciliation| before.get(id).is_some_and(|old| Arc::ptr_eq(&old.reconciliation, reconciliation));
    now.instances.iter().filter(|new| !is_kept(new.id(), &new.reconciliation)).map(|new| new.id().clone()).collect()
}

/// The cluster after `tree` was applied, whose rendered CRDs may make it another environment.
fn following(view: View, tree: Tree, inputs: &Inputs) -> View {
    let mut next = view.with_tree(tree);
    let crd = GroupKind::crd();
    let rendered = next.tree.instances.iter().flat_map(|instance| instance.held_of(|kind| *kind == crd));
    let installed = inputs.installed.iter().chain(rendered).filter(|object| object.id().kind == crd);
    let crds: Vec<_> = inputs.snapshot.list(&crd).chain(installed).cloned().collect();
    next.environment = Environment::of(inputs, &crds, Some(&next.environment));
    next
}

/// The cluster once the input is installed, before any operator has run.
struct Installation {
    base: Store,
    /// As written, plus the defaulted namespace. Of two with one identity, only the later is here.
    installed: Vec<Arc<Object>>,
    /// Those that the server takes, as it stores them.
    accepted: Vec<Arc<Object>>,
    refusals: Vec<Failure>,
    warnings: Vec<Diagnostic>,
}

impl Installation {
    fn of(inputs: &Inputs, environment: &Environment) -> Self {
        let place =
            |object: &Arc<Object>| Arc::new(environment.placed(Object::clone(object), &inputs.options.namespace));
        let placed: Vec<_> = inputs.installed.iter().map(place).collect();
        let last: FxHashMap<_, _> = placed.iter().map(|object| (object.id(), object)).collect();
        let installed: Vec<_> =
            placed.iter().filter(|object| Arc::ptr_eq(object, last[object.id()])).cloned().collect();

        let (mut base, mut accepted, mut refusals) = (inputs.snapshot.clone(), Vec::new(), Vec::new());
        for object in &installed {
            let verdict = controller_of(object).map(|_| admission::admit(object, Write::Apply, &environment.schemas));
            if let Some(verdict) = verdict.filter(admission::Verdict::is_refused) {
                refusals.extend(Failure::refusals(object, &verdict));
                continue;
            }
            let stored = admission::stored(object, &environment.schemas);
            let stored = with_server_fields(&stored, object.id(), inputs.snapshot.get(object.id()), environment);
            accepted.push(Arc::new(object.with_value(stored)));
        }
        accepted.iter().for_each(|object| base.insert(Arc::clone(object)));

        let mut warnings = Vec::new();
        if inputs.options.simulate_mto {
            let simulation = mto::simulate(&base);
            for namespace in simulation.namespaces {
                let stored = with_server_fields(namespace.value(), namespace.id(), None, environment);
                base.insert(Arc::new(namespace.with_value(stored)));
            }
            warnings = simulation.warnings;
        }
        Self { base, installed, accepted, refusals, warnings }
    }
}
