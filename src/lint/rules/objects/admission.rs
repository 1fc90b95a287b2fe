//! What the API server has against objects, which three rules share between them.

use crate::cluster::Object;
use crate::cluster::admission::{Effect, Problem, ProblemKind};
use crate::lint::rules::templates::placeholder;
use crate::lint::{Claim, Context, Finding, Rule};
use crate::operator::{Failure, Remark, controller_of};
use crate::source::Severity;

/// The kinds of problem that have a rule each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// Any problem with an operator's own definition or instance.
    OperatorResource,
    UnknownField,
    Other,
}

impl Topic {
    fn of(object: &Object, problem: &Problem) -> Self {
        match problem.kind {
            _ if controller_of(object).is_some() => Self::OperatorResource,
            ProblemKind::UnknownField => Self::UnknownField,
            _ => Self::Other,
        }
    }

    /// The claim on a refusal, if it is on this topic.
    pub fn claim(self, failure: &Failure) -> Option<Claim> {
        let Failure::Refused { object, problem, .. } = failure else { return None };
        let value = object.value().at(&problem.path).filter(|_| problem.kind != ProblemKind::UnknownField);
        (Self::of(object, problem) == self).then(|| value.map_or(Claim::Certain, placeholder::claim_with))
    }
}

/// The problems on a topic that fail no instance: what the server drops or may refuse, and faults in installed objects.
pub fn tolerated_problems(topic: Topic, context: &Context, rule: &Rule) -> Vec<Finding> {
    let installed = context.outcome.installed_problems().iter();
    let mut problems: Vec<_> = installed.map(|(object, problem)| (None, (object.as_ref(), problem))).collect();
    for (instance, remark) in context.remarks() {
        if let Remark::Admission { object, problem } = remark {
            problems.push((Some(instance), (object.as_ref(), problem)));
        }
    }
    problems.retain(|(_, (object, problem))| Topic::of(object, problem) == topic);
    context.report_each_kind(
        problems,
        |(object, problem)| ((problem.kind, problem.path.last().cloned()), problem.span_in(object)),
        |(object, problem)| describe(rule, object, problem),
    )
}

fn describe(rule: &Rule, object: &Object, problem: &Problem) -> Finding {
    let finding = rule.finding(problem.to_diagnostic(object));
    match problem.effect {
        Effect::Refused => finding,
        Effect::Dropped => finding.at_most(Severity::Warning),
        Effect::Warned => finding.at_most(Severity::Note),
        Effect::Unjudged => finding.uncertain(),
    }
}
