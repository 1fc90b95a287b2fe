//! Under which rule each failure of an instance is reported.

use rayon::prelude::*;

use super::rules::{
    glued_separator, invalid_input, invalid_object, invalid_parameter, invalid_resource, invalid_yaml, missing_key,
    namespace_not_permitted, never_settles, object_conflict, render_failed, template_not_found, template_syntax,
    too_many_objects, unknown_field, unknown_function, unresolved_parameter,
};
use super::{Finding, Rule, Subject, probe};
use crate::cluster::Object;
use crate::cluster::admission::{Problem, ProblemKind};
use crate::gotemplate::{ExecErrorKind, ParseErrorKind};
use crate::operator::{Cause, Failure, Fault, ParameterFault, Unsettled, controller_of};

/// One finding for each cause, under its most specific rule.
pub(super) fn findings(subject: &Subject) -> Vec<Finding> {
    let finding = |cause: &Cause| {
        let finding = Finding::new(rule_of(cause.first, subject)?, subject.outcome.explain(cause));
        Some(if is_doubtful(cause.first, subject) { finding.uncertain() } else { finding })
    };
    subject.outcome.causes().par_iter().filter_map(finding).collect()
}

/// Those of [`findings`] that a template's own text causes, where the subject is a grown scene.
pub(super) fn dead_ends(subject: &Subject, today: &Subject) -> Vec<Finding> {
    let finding = |cause: Cause| {
        let diagnostic = subject.outcome.explain(&cause);
        Some(match cause.first.failure {
            // The operator would pull it. Only a run that must render it is incomplete without it.
            Failure::ChartUnavailable(_) => Finding::new(&render_failed::RULE, diagnostic).uncertain(),
            _ => Finding::new(rule_of(cause.first, subject)?, diagnostic),
        })
    };
    let causes = subject.outcome.causes().into_iter();
    causes.filter(|cause| probe::is_dead_end(cause.first, today.outcome)).filter_map(finding).collect()
}

/// `None` for a failure that is none on a real cluster, or that a rule reports at its root.
fn rule_of(Fault { instance, failure }: Fault, subject: &Subject) -> Option<&'static Rule> {
    Some(match failure {
        // The Template is there, but refused.
        Failure::TemplateNotFound(template) if subject.is_installed(template) => return None,
        Failure::TemplateNotFound(_) => &template_not_found::RULE,
        Failure::NamespaceNotPermitted { .. } => &namespace_not_permitted::RULE,
        Failure::ServiceAccountNotFound(_) => &unresolved_parameter::RULE,
        Failure::Parameter { fault: ParameterFault::Read(fault), .. } => {
            return (subject.has_snapshot() || fault.missing().is_none()).then_some(&unresolved_parameter::RULE);
        }
        Failure::Parameter { name, fault: ParameterFault::WrongType { .. }, .. } => {
            // A default of the wrong type makes the Template invalid.
            let is_default = instance.reconciliation.parameters.iter().any(|it| it.name == *name && it.at.is_none());
            let template = instance.reconciliation.controller.definition_of(&instance.reconciliation.instance);
            return (!(is_default && subject.is_installed(&template))).then_some(&invalid_parameter::RULE);
        }
        Failure::Parameter { .. } => &invalid_parameter::RULE,
        Failure::Syntax(error) => rule_for_parse_error(&error.kind),
        Failure::Execution(error) if matches!(error.kind, ExecErrorKind::MissingKey { .. }) => &missing_key::RULE,
        Failure::Execution(_) => &render_failed::RULE,
        Failure::Yaml(_) | Failure::Document { .. } | Failure::Refused { .. }
            if glued_separator::is_in(&instance.reconciliation) =>
        {
            return None;
        }
        Failure::Yaml(_) | Failure::Document { .. } => &invalid_yaml::RULE,
        _ if failure.prevents_an_answer() => &invalid_input::RULE,
        Failure::Chart(error) if error.is_in_output() => &invalid_yaml::RULE,
        Failure::Chart(_) | Failure::ChartUnavailable(_) => &render_failed::RULE,
        Failure::Preflight { .. } | Failure::DeletionPolicy { .. } => &invalid_object::RULE,
        Failure::Refused { object, problem, .. } => rule_for_problem(object, problem),
        Failure::TooManyObjects { .. } => &too_many_objects::RULE,
        Failure::Unsettled(Unsettled::Limit(_)) => &never_settles::RULE,
        Failure::Unsettled(Unsettled::OverwritesAncestor(_)) => &object_conflict::RULE,
    })
}

pub(super) const fn rule_for_parse_error(kind: &ParseErrorKind) -> &'static Rule {
    match kind {
        ParseErrorKind::UndefinedFunction(_) => &unknown_function::RULE,
        ParseErrorKind::UndefinedVariable(_) | ParseErrorKind::Syntax(_) => &template_syntax::RULE,
    }
}

/// The rule for what the API server has against an object.
pub(super) fn rule_for_problem(object: &Object, problem: &Problem) -> &'static Rule {
    match problem.kind {
        _ if controller_of(object).is_some() => &invalid_resource::RULE,
        ProblemKind::UnknownField => &unknown_field::RULE,
        _ => &invalid_object::RULE,
    }
}

/// Whether a failure may come from what this run lacks: a snapshot, a Secret's real value, or a part of the input.
fn is_doubtful(Fault { instance, failure }: Fault, subject: &Subject) -> bool {
    let rendering = instance.reconciliation.rendering.as_ref();
    let has_read_placeholder = rendering.is_some_and(|rendering| rendering.dot().origin().is_placeholder());
    match failure {
        Failure::TemplateNotFound(_) => template_not_found::may_be_withheld(subject),
        Failure::Parameter { fault: ParameterFault::WrongType { got, .. }, .. } => got.origin().is_placeholder(),
        Failure::Parameter { fault: ParameterFault::Read(fault), .. } => {
            fault.missing().is_some() && !subject.project.errors.is_empty()
        }
        Failure::Parameter { fault: ParameterFault::Empty, .. } => {
            !subject.has_snapshot() && may_print_an_empty_read(Fault { instance, failure }, subject)
        }
        Failure::Refused { object, problem, .. } => {
            let is_placeholder = object.value().at(&problem.path).is_some_and(|value| value.origin().is_placeholder());
            is_placeholder && problem.kind != ProblemKind::UnknownField
        }
        Failure::Execution(error) => has_read_placeholder && !matches!(error.kind, ExecErrorKind::MissingKey { .. }),
        Failure::Yaml(_) | Failure::Chart(_) => has_read_placeholder,
        _ => false,
    }
}

/// Whether an action wrote the value at fault, for an ancestor that read from the cluster and found nothing.
fn may_print_an_empty_read(fault: Fault, subject: &Subject) -> bool {
    let mut reads = subject.outcome.lineage(fault.instance).skip(1).flat_map(|ancestor| &ancestor.reconciliation.reads);
    reads.any(|read| read.at.is_some() && read.found.objects.is_empty())
        && fault.span().in_file().enclosing_line().text().contains("{{")
}
