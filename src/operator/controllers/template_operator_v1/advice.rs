//! The operator's words for a failure, and what to write in its fields instead.

use super::api::TemplateFields;
use crate::operator::{Failure, Fault, ParameterFault, ReadFault};
use crate::source::Diagnostic;
use crate::text::nearest;

pub(super) fn message(failure: &Failure) -> String {
    let Failure::Parameter { name, fault, .. } = failure else { return failure.to_string() };
    match fault {
        ParameterFault::Required => format!("parameter {name} is required but was not found in template instance"),
        ParameterFault::Mismatch { pattern, got } => {
            format!("parameter {name} value {got} does not match validation pattern {pattern}")
        }
        ParameterFault::Undeclared { template } => format!("parameter {name} does not exist in template {template}"),
        other => other.to_string(),
    }
}

pub(super) fn advise(fault: Fault, diagnostic: Diagnostic) -> Diagnostic {
    let template = fault.instance.reconciliation.definition.as_ref().map(|it| TemplateFields::of(&it.object));
    match fault.failure {
        Failure::Parameter { name, fault, .. } => match fault {
            ParameterFault::Undeclared { .. } => {
                let declared = template.iter().flat_map(|template| &template.parameters);
                diagnostic
                    .suggest(nearest(&name.to_str(), declared.map(|parameter| parameter.name)))
                    .help("declare it under the Template's `parameters`, or remove it here")
            }
            ParameterFault::Required => {
                diagnostic.help(format!("add `{name}` to the instance's `spec.parameters`; a default does not count"))
            }
            ParameterFault::Mismatch { .. } => {
                diagnostic.help("change the value, or the parameter's `validation` in the Template")
            }
            ParameterFault::Read(ReadFault::BadSelector(_)) => diagnostic
                .help("give `spec.selector` `matchLabels` or `matchExpressions`; `{}` selects every Namespace"),
            _ => diagnostic,
        },
        Failure::Reference { fault: ParameterFault::Read(ReadFault::NoField { .. }), .. } => {
            diagnostic.help("add it to the Namespace, or select only Namespaces that have it")
        }
        Failure::Reference { fault: ParameterFault::Malformed(_), subject, .. } if subject.starts_with("${{") => {
            diagnostic.help("correct the value, or write `${NAME}`, which gives a string")
        }
        Failure::Refused { .. } => {
            diagnostic.note("the operator writes objects one by one: those before this one are written, and no others")
        }
        _ => diagnostic,
    }
}
