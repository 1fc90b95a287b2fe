//! The operator's words for a failure, and what to write in its fields instead.

use crate::operator::{Failure, Fault, ParameterFault, ReadFault, is_ownership_label};
use crate::source::Diagnostic;
use crate::text::nearest;

pub(super) fn message(failure: &Failure) -> String {
    match failure {
        Failure::NamespaceNotPermitted { namespace, template } => format!(
            "Namespace {namespace} is not permitted to instantiate Template {}. \
             Check Template's targetNamespaces configuration",
            template.key()
        ),
        Failure::Parameter { fault: ParameterFault::Undeclared { .. }, .. } => {
            "parameter not defined in template".into()
        }
        Failure::Parameter { name, fault: ParameterFault::Locked, .. } => {
            format!("parameter {name:?} cannot be overridden by this instance")
        }
        Failure::Parameter { name, fault: ParameterFault::Required, .. } => {
            format!("required parameter {name:?} is not set")
        }
        Failure::TooManyObjects { count, most } => {
            format!("status.renderedResources: Too many: {count}: must have at most {most} items")
        }
        other => other.to_string(),
    }
}

pub(super) fn advise(fault: Fault, mut diagnostic: Diagnostic) -> Diagnostic {
    match fault.failure {
        Failure::NamespaceNotPermitted { namespace, .. } => diagnostic
            .help(format!("add `{namespace}` to the Template's `spec.targetNamespaces.explicit.allow.literal`")),
        Failure::Parameter { name, fault: ParameterFault::Undeclared { .. }, .. } => {
            let definition = fault.instance.reconciliation.definition.iter();
            let declared = definition.flat_map(|definition| definition.spec.parameters.iter().flatten());
            diagnostic.message += &format!(": {name:?}");
            diagnostic
                .suggest(nearest(&name.to_str(), declared.map(|parameter| parameter.name.to_str())))
                .help("declare it under the Template's `spec.parameters`, or remove it here")
        }
        Failure::Parameter { name, fault, .. } => match fault {
            ParameterFault::Locked => diagnostic.help("remove it here, or remove `disableOverride` from the Template"),
            ParameterFault::Required => diagnostic.help(format!("add `{name}` to the instance's `spec.parameters`")),
            ParameterFault::Empty => diagnostic
                .note("the operator takes an empty string for no value at all")
                .help("leave the parameter out when it is empty, or pass JSON such as \"[]\""),
            ParameterFault::WrongType { .. } => {
                diagnostic.note("`type` checks and never converts, and an instance's `value` is always a string")
            }
            ParameterFault::Read(ReadFault::NoMatch { searched: 0, .. }) => {
                diagnostic.help("`.items` gives an empty list where a longer path fails")
            }
            ParameterFault::Read(ReadFault::NoMatch { .. }) => {
                diagnostic.help(r"check the path (a dot inside a key is written `\.`), or add a `defaultValue`")
            }
            ParameterFault::Read(ReadFault::NoNamespace) => {
                diagnostic.help("add `namespace`: the operator does not default it here")
            }
            _ => diagnostic,
        },
        Failure::DeletionPolicy { .. } => diagnostic.help("write `Orphan` or `Delete`, with a capital"),
        Failure::Refused { problem, .. } => {
            if is_ownership_label(&problem.path) {
                diagnostic.help =
                    vec!["the operator writes the instance's name into a label: keep it to 63 characters".into()];
            }
            diagnostic.note("the operator tries every object first, so none of this instance's objects is written")
        }
        Failure::CannotCleanUp { .. } => diagnostic
            .note("the operator prunes nothing of that kind, and an instance that is deleted stays Terminating"),
        Failure::TooManyObjects { most, .. } => diagnostic
            .note("the objects are applied, but the status is never written and the instance retries for ever")
            .help(format!("spread the objects over children or shards of at most {most} each")),
        _ => diagnostic,
    }
}
