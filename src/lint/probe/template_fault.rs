//! Failures of a grown cluster that no better object would cure, such as broken YAML inside a loop over Tenants.
//!
//! A probe compares a cluster with a changed one, so it cannot see a fault that both have. Most failures of a cluster
//! say only that a synthetic value was a poor guess. Those picked here come from the template's own text.

use std::sync::Arc;

use crate::cluster::{Object, ObjectId};
use crate::gotemplate::{ExecError, ExecErrorKind};
use crate::operator::{DocumentFault, Failure, Fault, Outcome, Parameter, ParameterFault, ReadFault};
use crate::value::{Identity, Map, Step, Value};

/// `fault` is one of a trial, in which all that comes from the cluster has an origin. `actual` has the whole snapshot.
pub fn is_template_fault(Fault { instance, failure }: Fault, actual: &Outcome) -> bool {
    let stored = |template: &ObjectId| actual.of_kind(&template.kind).get(template).cloned();
    match failure {
        Failure::TemplateNotFound(template) => {
            let reference = instance.reconciliation.instance.value().at(&instance.reconciliation.spec().definition_at);
            reference.is_none_or(|name| name.origin().is_none())
                && template.namespace.origin().is_none()
                && stored(template).is_none()
        }
        // Where a definition is shared, real namespaces may well be permitted where a synthetic one is not.
        Failure::NamespaceNotPermitted { template, .. } => {
            let is_private =
                |object: Arc<Object>| instance.reconciliation.controller.definition_spec(&object).shared_at.is_none();
            stored(template).is_some_and(is_private)
        }
        Failure::Parameter { fault, at, .. } => match fault {
            ParameterFault::Undeclared { .. }
            | ParameterFault::Locked
            | ParameterFault::Required
            | ParameterFault::Malformed(_) => true,
            ParameterFault::Read(fault) => matches!(fault, ReadFault::NoNamespace | ReadFault::BadSelector(_)),
            // A literal is a string, whatever it says. The type of what is read may be a guess.
            ParameterFault::WrongType { expected, .. } => {
                at.last() == Some(&Step::from("value")) && (*expected == "array" || *expected == "object")
            }
            ParameterFault::Empty | ParameterFault::Mismatch { .. } => false,
        },
        Failure::Execution(error) => {
            let dot = instance.reconciliation.rendering.as_ref().map_or(&Value::Nil, |rendering| rendering.dot());
            is_miswritten(error, &fixed_maps(dot, &instance.reconciliation.parameters))
        }
        Failure::Chart(error) => match error.execution() {
            // A chart reads a misspelt value as nil, and stops only at the next field.
            Some(error) => matches!(error.kind, ExecErrorKind::NilField(_)) || is_miswritten(error, &[]),
            None => error.is_in_output(),
        },
        Failure::Yaml(_) | Failure::Values(_) | Failure::ChartUnavailable(_) => true,
        Failure::Document { fault, .. } => !matches!(fault, DocumentFault::NotAMapping(_)),
        _ => false,
    }
}

/// The maps that the operator builds around the parameters, whose keys no object decides.
fn fixed_maps(value: &Value, parameters: &[Parameter]) -> Vec<Identity> {
    let identity = |value: &Value| value.as_map().map(Map::identity);
    match identity(value).filter(|&own| parameters.iter().all(|parameter| identity(&parameter.value) != Some(own))) {
        Some(own) => value.entries().iter().flat_map(|(_, entry)| fixed_maps(entry, parameters)).chain([own]).collect(),
        None => Vec::new(),
    }
}

fn is_miswritten(error: &ExecError, fixed: &[Identity]) -> bool {
    match &error.kind {
        ExecErrorKind::MissingKey { map, .. } => {
            fixed.contains(&map.identity()) || (!map.is_empty() && map.origin().is_none())
        }
        ExecErrorKind::WrongType { found, .. } => found.is_none(),
        ExecErrorKind::ArgumentCount { .. }
        | ExecErrorKind::NotCallable(_)
        | ExecErrorKind::UndefinedVariable(_)
        | ExecErrorKind::UndefinedTemplate { .. } => true,
        _ => false,
    }
}
