//! `invalid-parameter`: a parameter that does not fit what the Template declares.

use crate::lint::rules::templates::placeholder;
use crate::lint::{Check, Claim, Context, Rule};
use crate::operator::{Failure, Fault, Instance, ParameterFault, Reconciliation};
use crate::source::Severity;
use crate::value::Str;

pub const RULE: Rule = Rule {
    id: "invalid-parameter",
    severity: Severity::Error,
    text: include_str!("invalid_parameter.md"),
    checks: &[Check::Failure(claim)],
    supersedes: &["empty-parameter"],
    ..Rule::DEFAULTS
};

fn claim(fault: Fault, context: &Context) -> Option<Claim> {
    if let Failure::Reference { fault: ParameterFault::Malformed(_), .. } = fault.failure {
        return Some(Claim::Certain);
    }
    let Failure::Parameter { name, fault: problem, .. } = fault.failure else { return None };
    Some(match problem {
        ParameterFault::Read(_) => return None,
        // That makes the Template invalid, which `invalid-resource` reports.
        ParameterFault::WrongType { .. } if has_own_default(name, fault.instance, context) => Claim::Silent,
        ParameterFault::WrongType { got, .. } => placeholder::claim_with(got),
        ParameterFault::Empty
            if !context.has_snapshot() && !context.is_synthetic() && may_print_an_empty_read(fault, context) =>
        {
            Claim::Uncertain("with no snapshot, the reads that it is made from find nothing")
        }
        _ => Claim::Certain,
    })
}

/// Whether the parameter has the default of a Template that the input installs.
fn has_own_default(name: &Str, instance: &Instance, context: &Context) -> bool {
    let Reconciliation { parameters, definition, .. } = instance.reconciliation.as_ref();
    parameters.iter().any(|parameter| parameter.name == *name && parameter.at.is_none())
        && definition.as_ref().is_some_and(|definition| context.is_installed(definition.object.id()))
}

/// Whether an action wrote the value at fault, for an ancestor that read from the cluster and found nothing.
fn may_print_an_empty_read(fault: Fault, context: &Context) -> bool {
    let mut reads = context.outcome.lineage(fault.instance).skip(1).flat_map(|ancestor| &ancestor.reconciliation.reads);
    reads.any(|read| read.at.is_some() && read.found.objects.is_empty())
        && fault.span().in_file().enclosing_line().text().contains("{{")
}
