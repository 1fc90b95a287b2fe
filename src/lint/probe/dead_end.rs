//! Failures of a grown scene that no better object would cure, such as broken YAML inside a loop over Tenants.
//!
//! A probe compares a scene with a changed one, so it cannot see a fault that both have. Most failures of a scene say
//! only that a made-up value was a poor guess. Those picked here come from the template's own text.

use crate::gotemplate::{ExecError, ExecErrorKind};
use crate::operator::{DocumentFault, Failure, Fault, Outcome, ParameterFault, ReadFault};
use crate::value::{Map, Value};

/// `fault` must be one of `outcome`, a trial's, in which all that comes from the scene has an origin.
pub fn is_dead_end(Fault { instance, failure }: Fault, outcome: &Outcome) -> bool {
    let is_written = |value: &Value| value.origin().is_none();
    let spec = instance.pass.instance.spec();
    match failure {
        Failure::TemplateNotFound(_) => is_written(&spec["templateRef"]),
        // With `targetNamespaces`, real namespaces may well be permitted where a made-up one is not.
        Failure::NamespaceNotPermitted { template, .. } => {
            let definition = outcome.base().get(template);
            definition.is_some_and(|definition| definition.spec()["targetNamespaces"].is_nil())
        }
        Failure::Parameter { fault, .. } => match fault {
            ParameterFault::Undeclared | ParameterFault::Locked | ParameterFault::Required => true,
            ParameterFault::Read(fault) => matches!(fault, ReadFault::NoNamespace),
            ParameterFault::WrongType { expected, .. } => *expected == "array" || *expected == "object",
            ParameterFault::Empty | ParameterFault::Malformed(_) => false,
        },
        Failure::Execution(error) => {
            let dot = instance.pass.rendering.as_ref().map_or(&Value::Nil, |rendering| rendering.dot());
            is_miswritten(error, &[dot, &dot["instance"]])
        }
        Failure::Chart(error) => match error.execution() {
            // A chart reads a misspelt value as nil, and stops only at the next field.
            Some(error) => matches!(error.kind, ExecErrorKind::NilField(_)) || is_miswritten(error, &[]),
            None => error.is_in_output(),
        },
        Failure::Yaml(_) | Failure::ChartUnavailable(_) => true,
        Failure::Document { fault, .. } => !matches!(fault, DocumentFault::NotAMapping(_)),
        _ => false,
    }
}

/// `fixed` are the maps that have the same keys in every render.
fn is_miswritten(error: &ExecError, fixed: &[&Value]) -> bool {
    let is_fixed = |map: &Map| fixed.iter().any(|known| known.as_map().map(Map::identity) == Some(map.identity()));
    match &error.kind {
        ExecErrorKind::MissingKey { map, .. } => is_fixed(map) || (!map.is_empty() && map.origin().is_none()),
        ExecErrorKind::WrongType { found, .. } => found.is_none(),
        ExecErrorKind::ArgumentCount { .. }
        | ExecErrorKind::NotCallable(_)
        | ExecErrorKind::UndefinedVariable(_)
        | ExecErrorKind::UndefinedTemplate { .. } => true,
        _ => false,
    }
}
