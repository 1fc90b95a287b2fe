//! What fails a case although none of its assertions is about it.

use super::assertion::{Assertion, Check};
use super::failures::refusals;
use crate::cluster::ObjectId;
use crate::operator::{Instance, Phase};
use crate::source::Diagnostic;
use crate::suite::node::Node;
use crate::suite::state::ClusterState;
use crate::text::nearest;

/// What went wrong in a state without one of `asserts` saying so. What is unchanged since `before` was judged there.
pub fn undeclared(
    state: &ClusterState,
    before: Option<&ClusterState>,
    asserts: &[Assertion],
    may_fail: impl Fn(&ObjectId) -> bool,
) -> Vec<Diagnostic> {
    let declarations =
        || asserts.iter().filter(|assertion| !assertion.head.is_negated).map(|assertion| &assertion.check);
    let mut diagnostics = Vec::new();
    if !declarations().any(|check| matches!(check, Check::FailedTemplate(_))) {
        let known = before.map(refusals).unwrap_or_default();
        let new = refusals(state)
            .into_iter()
            .filter(|new| known.iter().all(|old| !old.diagnostic.has_same_cause(&new.diagnostic)));
        diagnostics
            .extend(new.map(|refusal| refusal.diagnostic.help("if that is meant, declare it with `failedTemplate`")));
    }
    let outcome = &state.outcome;
    let is_declared = |instance: &Instance| {
        declarations()
            .any(|check| matches!(check, Check::FailedInstance(expected) if expected.instances.matches(instance.id())))
    };
    let is_known = |instance: &Instance| {
        let message_before =
            |before: &ClusterState| Some(before.outcome.status_message(before.outcome.instance(instance.id())?));
        may_fail(instance.id())
            || is_declared(instance)
            || before.and_then(message_before) == Some(outcome.status_message(instance))
    };
    if outcome.instances().iter().any(|instance| instance.phase() == Phase::Failed && !is_known(instance)) {
        let unknown = outcome.causes().into_iter().filter_map(|cause| cause.narrowed(|instance| !is_known(instance)));
        diagnostics
            .extend(unknown.map(|cause| outcome.explain(&cause).help(how_to_declare(cause.first.instance.id()))));
    }
    diagnostics
}

fn how_to_declare(instance: &ObjectId) -> String {
    format!("if that is meant, declare it with `failedInstance: {{name: {}}}`", instance.name)
}

/// An error for each entry of a `parameters` that replaces nothing.
pub fn unknown_parameters(parameters: &Node, state: &ClusterState) -> Vec<Diagnostic> {
    if !state.is_reconciled() {
        return Vec::new();
    }
    let outcome = &state.outcome;
    let names = || outcome.instances().iter().map(|instance| instance.reconciliation.instance.name());
    let mut errors = Vec::new();
    for (name, given) in parameters.entries().unwrap_or_default() {
        let Some(instance) =
            outcome.instances().iter().find(|instance| instance.reconciliation.instance.name() == name)
        else {
            let error = Diagnostic::error(format!("there is no instance `{name}` to take these parameters"));
            errors.push(error.at(&given.key_span()).suggest(nearest(&name, names())));
            continue;
        };
        if instance.reconciliation.controller.definition_of(&instance.reconciliation.instance) == *instance.id() {
            let error = Diagnostic::error(format!("{} has sources, and no parameters to replace", instance.id()));
            errors.push(error.at(&given.key_span()).help("put the objects that it reads in `snapshot`"));
            continue;
        }
        let known = || instance.reconciliation.parameters.iter().map(|parameter| parameter.name.to_str());
        let has_all = instance.phase() == Phase::Ready || instance.reconciliation.rendering.is_some();
        for (parameter, node) in given.entries().unwrap_or_default() {
            if has_all && !known().any(|known| known == parameter) {
                let error = Diagnostic::error(format!("{} has no parameter `{parameter}`", instance.id()));
                errors.push(error.at(&node.key_span()).suggest(nearest(&parameter, known())));
            }
        }
    }
    errors
}
