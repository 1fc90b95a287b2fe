//! `failedInstance` and `failedTemplate`, and the failures that neither declares.

use super::{Assertion, Check, pattern};
use crate::cluster::ObjectId;
use crate::operator::{Instance, Outcome, Phase};
use crate::source::Diagnostic;
use crate::sprig::regex::Regex;
use crate::suite::format::{Node, Read};
use crate::suite::stage::Stage;
use crate::text::{matches_glob, nearest, some_of};

/// What an error must say.
pub(super) struct ExpectedError {
    message: Option<String>,
    pattern: Option<Regex>,
}

pub(super) struct FailedInstance {
    /// Globs.
    name: String,
    namespace: Option<String>,
    condition: Option<String>,
    reason: Option<String>,
    error: ExpectedError,
}

/// Why the input does not install, or installs something that can never work.
struct Refusal {
    /// In the words of Helm, the API server or the operator.
    message: String,
    diagnostic: Diagnostic,
}

impl Refusal {
    /// A chart may `fail` with any text, which is then all that tells one failure from another.
    fn of_chart(message: String, diagnostic: Diagnostic) -> Self {
        Self { diagnostic: diagnostic.caused_by(message.clone()), message }
    }
}

impl ExpectedError {
    pub fn read(node: &Node, other_keys: &[&str]) -> Read<Self> {
        node.allow(&[other_keys, &["errorMessage", "errorPattern"]])?;
        Ok(Self {
            message: node.optional("errorMessage", Node::text)?,
            pattern: node.optional("errorPattern", pattern::read)?,
        })
    }

    /// `errorMessage` is the whole message, or what follows the place that Go and Helm put before it.
    fn matches(&self, actual: &str) -> bool {
        let is_tail =
            |wanted: &String| actual.strip_suffix(wanted).is_some_and(|head| head.is_empty() || head.ends_with(": "));
        self.message.as_ref().is_none_or(is_tail) && self.pattern.as_ref().is_none_or(|regex| regex.is_match(actual))
    }

    pub fn judge_installation(&self, assertion: &Assertion, stage: &Stage) -> Result<(), Diagnostic> {
        let refusals = refusals(stage);
        let matching = refusals.iter().find(|refusal| self.matches(&refusal.message));
        match (matching, refusals.first(), assertion.is_negated) {
            (Some(_), _, false) | (None, _, true) => Ok(()),
            (Some(refusal), _, true) => Err(assertion.error("the input fails to install").note(&refusal.message)),
            (None, Some(other), false) => {
                Err(assertion.error("the input fails to install with another message").note(&other.message))
            }
            (None, None, false) if stage.outcome.has_failures() => Err(assertion
                .error("the input installs, and it is an instance that fails")
                .help("declare that with `failedInstance`")),
            (None, None, false) => Err(assertion.error("the input installs, and should fail to")),
        }
    }
}

impl FailedInstance {
    pub fn read(node: &Node) -> Read<Self> {
        let error = ExpectedError::read(node, &["name", "namespace", "condition", "reason"])?;
        let [namespace, condition, reason] =
            ["namespace", "condition", "reason"].map(|key| node.optional(key, Node::text));
        Ok(Self {
            name: node.required("name")?.text()?,
            namespace: namespace?,
            condition: condition?,
            reason: reason?,
            error,
        })
    }

    fn names(&self, instance: &Instance) -> bool {
        let object = &instance.reconciliation.instance;
        matches_glob(&self.name, object.name())
            && self.namespace.as_ref().is_none_or(|glob| matches_glob(glob, object.namespace()))
    }

    pub fn judge(&self, assertion: &Assertion, stage: &Stage) -> Result<(), Diagnostic> {
        let outcome = &stage.outcome;
        let named: Vec<_> = outcome.instances().iter().filter(|instance| self.names(instance)).collect();
        if named.is_empty() {
            let all = || outcome.instances().iter();
            let error = assertion.error(format!("there is no instance `{}`", self.name));
            let error =
                error.suggest(nearest(&self.name, all().map(|instance| instance.reconciliation.instance.name())));
            return Err(error.note(format!("the instances are: {}", some_of(all().map(|it| it.id().key()), 6))));
        }
        named.into_iter().try_for_each(|instance| {
            let failure = Failing::of(instance, outcome);
            let problem = match (self.difference(failure.as_ref()), assertion.is_negated) {
                (None, false) | (Some(_), true) => return Ok(()),
                (None, true) => "fails in that way, and should not".into(),
                (Some(difference), false) => difference,
            };
            let error = assertion.error(format!("{} {problem}", instance.id()));
            Err(failure.into_iter().fold(error, |error, failure| error.note(failure.message)))
        })
    }

    /// How an instance is not as described.
    fn difference(&self, failure: Option<&Failing>) -> Option<String> {
        let Some(Failing { conditions, message }) = failure else { return Some("is Ready, and should fail".into()) };
        let agrees = |wanted: &Option<String>, actual: &str| wanted.as_ref().is_none_or(|wanted| wanted == actual);
        let is_described =
            |(kind, reason): &(&str, &str)| agrees(&self.condition, kind) && agrees(&self.reason, reason);
        if (self.condition.is_some() || self.reason.is_some()) && !conditions.iter().any(is_described) {
            return Some(match conditions.first() {
                Some((kind, reason)) => format!("fails with condition `{kind}` and reason `{reason}`"),
                None => "fails, but its operator writes no condition for that".into(),
            });
        }
        (!self.error.matches(message)).then(|| "fails with another message".into())
    }
}

/// How an instance fails.
struct Failing<'a> {
    conditions: Vec<(&'a str, &'a str)>,
    message: String,
}

impl<'a> Failing<'a> {
    fn of(instance: &Instance, outcome: &'a Outcome) -> Option<Self> {
        instance.failure()?;
        Some(Self { conditions: failing_conditions(instance, outcome), message: outcome.status_message(instance) })
    }
}

/// The type and reason of each condition of a failed instance that says so. One called `Invalid` does by being true.
fn failing_conditions<'a>(instance: &Instance, outcome: &'a Outcome) -> Vec<(&'a str, &'a str)> {
    let conditions = outcome.status(instance).value["conditions"].items().iter();
    let failing = conditions.filter_map(|condition| {
        let [kind, status, reason] =
            ["type", "status", "reason"].map(|key| condition[key].as_str().unwrap_or_default());
        ((status == "False") != kind.ends_with("Invalid")).then_some((kind, reason))
    });
    failing.collect()
}

/// What went wrong in a stage without one of `asserts` saying so. What is unchanged since `before` was judged there.
pub(in crate::suite) fn undeclared(stage: &Stage, before: Option<&Stage>, asserts: &[Assertion]) -> Vec<Diagnostic> {
    let declarations = || asserts.iter().filter(|assertion| !assertion.is_negated).map(|assertion| &assertion.check);
    let mut diagnostics = Vec::new();
    if !declarations().any(|check| matches!(check, Check::FailedTemplate(_))) {
        let known = before.map(refusals).unwrap_or_default();
        let new = refusals(stage)
            .into_iter()
            .filter(|new| known.iter().all(|old| !old.diagnostic.has_same_cause(&new.diagnostic)));
        diagnostics
            .extend(new.map(|refusal| refusal.diagnostic.help("if that is meant, declare it with `failedTemplate`")));
    }
    let outcome = &stage.outcome;
    let is_declared = |instance: &Instance| {
        declarations().any(|check| matches!(check, Check::FailedInstance(expected) if expected.names(instance)))
    };
    let is_known = |instance: &Instance| {
        let message_before =
            |before: &Stage| Some(before.outcome.status_message(before.outcome.instance(instance.id())?));
        is_declared(instance) || before.and_then(message_before) == Some(outcome.status_message(instance))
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

fn refusals(stage: &Stage) -> Vec<Refusal> {
    let of_helm = stage.project.charts.iter().filter_map(|chart| chart.manifests.as_ref().err());
    let of_helm: Vec<_> = of_helm.map(|error| Refusal::of_chart(error.to_string(), error.to_diagnostic())).collect();
    if !of_helm.is_empty() {
        return of_helm;
    }
    let unloaded = stage.project.chart_failures.iter().map(|it| Refusal::of_chart(it.message.clone(), it.clone()));
    let refused = [refused_objects(&stage.outcome), invalid_inputs(&stage.outcome)].concat().into_iter();
    unloaded.chain(refused.map(|diagnostic| Refusal { message: diagnostic.message.clone(), diagnostic })).collect()
}

fn refused_objects(outcome: &Outcome) -> Vec<Diagnostic> {
    let refused = outcome.installed_problems().iter().filter(|(_, problem)| problem.is_refused());
    refused.map(|(object, problem)| problem.explain(object)).collect()
}

/// A fault that also fails an instance is left out, as it is declared there.
fn invalid_inputs(outcome: &Outcome) -> Vec<Diagnostic> {
    // Explaining failures replays renders, which a sound input is spared.
    if outcome.invalid_inputs(&[]).is_empty() {
        return Vec::new();
    }
    let of_instances: Vec<_> = outcome.causes().iter().map(|cause| outcome.explain(cause)).collect();
    outcome.invalid_inputs(&of_instances)
}
