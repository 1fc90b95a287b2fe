//! `invalid-object`: an object that the API server would refuse.

use crate::cluster::Object;
use crate::cluster::admission::{self, Effect, Problem, Write};
use crate::lint::failures::rule_for_problem;
use crate::lint::{Check, Finding, Rule, Subject};
use crate::operator::{Instance, Remark, controller_of};
use crate::source::{Diagnostic, Severity};
use crate::value::FieldPath;

pub(in crate::lint) const RULE: Rule = Rule {
    id: "invalid-object",
    severity: Severity::Error,
    text: include_str!("invalid_object.md"),
    check: Check::Always(check),
};

fn check(subject: &Subject) -> Vec<Finding> {
    [subject.failures(&RULE), remarks(subject, &RULE), dropped_labels(subject)].concat()
}

/// The problems for `rule` that fail no instance: what the server drops or may refuse, and faults in installed objects.
pub(super) fn remarks(subject: &Subject, rule: &Rule) -> Vec<Finding> {
    let mut problems = Vec::new();
    for object in subject.outcome.installed().iter().filter(|object| controller_of(object).is_none()) {
        let verdict = admission::admit(object, Write::Create, subject.outcome.schemas());
        problems.extend(verdict.problems.into_iter().map(|problem| (None, (object.as_ref(), problem))));
    }
    for (instance, remark) in all_remarks(subject) {
        if let Remark::Admission { object, problem } = remark {
            problems.push((Some(instance), (object.as_ref(), problem.clone())));
        }
    }
    problems.retain(|(_, (object, problem))| rule_for_problem(object, problem).id == rule.id);
    subject.report_each_kind(
        problems,
        |(object, problem)| ((problem.kind, problem.path.last().cloned()), problem.span_in(object)),
        |(object, problem)| describe(rule, object, problem),
    )
}

fn all_remarks<'a>(subject: &Subject<'a>) -> impl Iterator<Item = (&'a Instance, &'a Remark)> + use<'a> {
    let instances = subject.outcome.instances().iter();
    instances.flat_map(|instance| instance.reconciliation.remarks.iter().map(move |remark| (instance, remark)))
}

fn describe(rule: &Rule, object: &Object, problem: &Problem) -> Finding {
    let finding = Finding::new(rule, problem.to_diagnostic(object));
    match problem.effect {
        Effect::Refused => finding,
        Effect::Dropped => finding.at_most(Severity::Warning),
        Effect::Unjudged => finding.uncertain(),
    }
}

fn dropped_labels(subject: &Subject) -> Vec<Finding> {
    let dropped = all_remarks(subject).filter_map(|(instance, remark)| match remark {
        Remark::LabelsDropped { object, label } => Some((Some(instance), (object, label))),
        _ => None,
    });
    subject.report(dropped, |(object, label)| object.span_of(label), |(object, label)| mistyped_label(object, label))
}

fn mistyped_label(object: &Object, label: &FieldPath) -> Finding {
    let found = object.value().at(label).map_or("nothing", |value| value.described());
    let warning = Diagnostic::warning(format!("{} loses all its labels: {} is {found}", object.id(), label.undotted()))
        .note("one label that is not a string makes the operator discard every label of the template, in silence")
        .help("put the value in quotes, or pipe it to `quote`");
    Finding::new(&RULE, warning).at_most(Severity::Warning)
}
