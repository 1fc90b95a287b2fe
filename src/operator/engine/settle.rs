//! Reconciling until nothing changes.

use std::sync::Arc;

use super::access::{Revocations, rbac_objects};
use super::install::{self, Installation};
use super::round::Round;
use super::tree::Tree;
use super::{Environment, Outcome, PriorState, View};
use crate::cluster::{Object, ObjectId};
use crate::limits::Limit;
use crate::operator::{Failure, Inputs, Unsettled};

/// What the operators make of `inputs`, in a cluster where they have reconciled nothing yet.
pub fn settle(inputs: &Inputs) -> Outcome {
    settle_from(inputs, &PriorState::default())
}

/// What the operators make of `inputs`, in a cluster that stands at `prior`.
pub fn settle_from(inputs: &Inputs, prior: &PriorState) -> Outcome {
    install_and(inputs, prior, converge)
}

/// The cluster once `inputs` is installed, in which no operator has run.
pub fn install_only(inputs: &Inputs) -> Outcome {
    install_and(inputs, &PriorState::default(), |view, _, _| view)
}

fn install_and(inputs: &Inputs, prior: &PriorState, reconcile: fn(View, &Inputs, &[Arc<Object>]) -> View) -> Outcome {
    let environment = Environment::of(inputs, &prior.tree, Revocations::default(), prior.environment.as_ref());
    let installed = install::placed(inputs, &environment);
    let mut inputs = inputs.clone();
    let mut uninstalled = install::uninstalled(&prior.cluster, &installed);
    uninstalled.retain(|object| !inputs.snapshot.get(object.id()).is_some_and(|it| install::is_kept_by_helm(it)));
    for object in &uninstalled {
        inputs.snapshot.remove(object.id());
    }
    let Installation { base, installed, accepted, refusals, warnings } =
        Installation::of(installed, &inputs.snapshot, &environment);

    let uninstalled = uninstalled.iter().map(|object| object.id().clone()).collect();
    let view = View::new(environment, base, Arc::clone(&prior.cluster), uninstalled);
    let mut view = reconcile(following(view, prior.tree.clone(), &inputs), &inputs, &accepted);
    if !view.environment.revocations.is_empty() {
        let tree = view.with_blocked_clean_ups(&view.effects(&installed).removals);
        view = view.with_tree(tree);
    }
    Outcome::new(inputs, view, installed, refusals, warnings)
}

fn converge(mut view: View, inputs: &Inputs, installed: &[Arc<Object>]) -> View {
    let limits = &inputs.options.limits;
    let mut changed_before = Vec::new();
    for round in 1.. {
        let (mut tree, is_cut_short) = Round::run(&view, installed);
        let changed = changed(&view.tree, &tree);
        let is_settled = changed.is_empty() && tree.instances.len() == view.tree.instances.len();
        let exceeded = limits.check(Limit::Rounds, round + 1).err().filter(|_| !is_settled);
        if let Some(exceeded) = exceeded {
            // Two instances that flip each other's input take turns, so the round before counts too.
            for &position in changed.iter().chain(&changed_before).filter_map(|id| tree.positions.get(id)) {
                tree.instances[position].late_failures = vec![Failure::Unsettled(Unsettled::Limit(exceeded))];
            }
        }
        view = following(view, tree, inputs);
        if is_settled || is_cut_short || exceeded.is_some() {
            break;
        }
        changed_before = changed;
    }
    view
}

/// The instances of `now` that were reconciled afresh.
fn changed(before: &Tree, now: &Tree) -> Vec<ObjectId> {
    let is_kept =
        |id, reconciliation| before.get(id).is_some_and(|old| Arc::ptr_eq(&old.reconciliation, reconciliation));
    now.instances.iter().filter(|new| !is_kept(new.id(), &new.reconciliation)).map(|new| new.id().clone()).collect()
}

/// The cluster after `tree` was applied, whose CRDs and RBAC may make it another environment.
fn following(view: View, tree: Tree, inputs: &Inputs) -> View {
    let mut next = view.with_tree(tree);
    let revocations = next.prior.grants.revoked_by(rbac_objects(&next.base, &next.tree));
    next.environment = Environment::of(inputs, &next.tree, revocations, Some(&next.environment));
    next
}
