//! `failedInstance` and `failedTemplate`.

use rustc_hash::FxHashSet;

use super::head::AssertionHead;
use super::pattern;
use crate::operator::{Instance, Outcome, whole_of};
use crate::source::Diagnostic;
use crate::sprig::regex::Regex;
use crate::suite::node::{Node, Read};
use crate::suite::selector::InstanceGlobs;
use crate::suite::state::ClusterState;
use crate::text::{nearest, some_of};

/// What an error must say.
pub(super) struct ExpectedError {
    message: Option<String>,
    pattern: Option<Regex>,
}

pub(super) struct FailedInstance {
    pub instances: InstanceGlobs,
    condition: Option<String>,
    reason: Option<String>,
    error: ExpectedError,
}

/// Why the input does not install, or installs something that can never work.
pub struct Refusal {
    /// In the words of Helm, the API server or the operator.
    message: String,
    pub diagnostic: Diagnostic,
}

impl Refusal {
    /// A chart may `fail` with any text, which is then all that tells one failure from another.
    fn of_chart(message: String, diagnostic: Diagnostic) -> Self {
        Self { diagnostic: diagnostic.caused_by(message.clone()), message }
    }
}

impl ExpectedError {
    const KEYS: [&str; 2] = ["errorMessage", "errorPattern"];

    pub fn read_alone(node: &Node) -> Read<Self> {
        node.allow(&[&Self::KEYS])?;
        Self::read_keys(node)
    }

    fn read_keys(node: &Node) -> Read<Self> {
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

    pub fn judge_installation(&self, assertion: &AssertionHead, state: &ClusterState) -> Result<(), Diagnostic> {
        let refusals = refusals(state);
        let matching = refusals.iter().find(|refusal| self.matches(&refusal.message));
        match (matching, refusals.first(), assertion.is_negated) {
            (Some(_), _, false) | (None, _, true) => Ok(()),
            (Some(refusal), _, true) => Err(assertion.error("the input fails to install").note(&refusal.message)),
            (None, Some(other), false) => {
                Err(assertion.error("the input fails to install with another message").note(&other.message))
            }
            (None, None, false) if state.outcome.has_failures() => Err(assertion
                .error("the input installs, and it is an instance that fails")
                .help("declare that with `failedInstance`")),
            (None, None, false) => Err(assertion.error("the input installs, and should fail to")),
        }
    }
}

impl FailedInstance {
    pub fn read(node: &Node) -> Read<Self> {
        Ok(Self {
            instances: InstanceGlobs::read(node, &[["condition", "reason"], ExpectedError::KEYS].concat())?,
            condition: node.optional("condition", Node::text)?,
            reason: node.optional("reason", Node::text)?,
            error: ExpectedError::read_keys(node)?,
        })
    }

    pub fn judge(&self, assertion: &AssertionHead, state: &ClusterState) -> Result<(), Diagnostic> {
        let outcome = &state.outcome;
        let named: Vec<_> =
            outcome.instances().iter().filter(|instance| self.instances.matches(instance.id())).collect();
        if named.is_empty() {
            let all = || outcome.instances().iter();
            let error = assertion.error(format!("there is no instance `{}`", self.instances.name));
            let error = error
                .suggest(nearest(&self.instances.name, all().map(|instance| instance.reconciliation.instance.name())));
            return Err(error.note(format!("the instances are: {}", some_of(all().map(|it| it.id().key()), 6))));
        }
        deciding(named, outcome).into_iter().try_for_each(|instance| {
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

/// An instance with a part for each namespace fails as its failed parts do. Only if it has none does it stand for itself.
fn deciding<'a>(named: Vec<&'a Instance>, outcome: &'a Outcome) -> Vec<&'a Instance> {
    let wholes: FxHashSet<_> = named.iter().filter(|it| it.is_split()).map(|it| it.id()).collect();
    let has_failed = |instance: &Instance| instance.failure().is_some();
    let decides = |instance: &&'a Instance| match whole_of(instance.id()) {
        Some(whole) => has_failed(instance) || !wholes.contains(&whole),
        None => !(instance.is_split() && outcome.children(instance).any(has_failed)),
    };
    named.iter().copied().filter(decides).collect()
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

/// The type and reason of each condition that reports the failure: it is `False`, or is called `Invalid` and is `True`.
fn failing_conditions<'a>(instance: &Instance, outcome: &'a Outcome) -> Vec<(&'a str, &'a str)> {
    let status = &outcome.status(instance).value;
    // v1alpha1 has a reason at the top, in place of conditions.
    if let Some(reason) = status["reason"].as_str() {
        return vec![("Deployed", reason)];
    }
    let conditions = status["conditions"].items().iter();
    let failing = conditions.filter_map(|condition| {
        let [kind, status, reason] =
            ["type", "status", "reason"].map(|key| condition[key].as_str().unwrap_or_default());
        ((status == "False") != kind.ends_with("Invalid")).then_some((kind, reason))
    });
    failing.collect()
}

pub fn refusals(state: &ClusterState) -> Vec<Refusal> {
    let of_helm = state.project.charts.iter().filter_map(|chart| chart.manifests.as_ref().err());
    let of_helm: Vec<_> = of_helm.map(|error| Refusal::of_chart(error.to_string(), error.to_diagnostic())).collect();
    if !of_helm.is_empty() {
        return of_helm;
    }
    let unloaded = state.project.chart_failures.iter().map(|it| Refusal::of_chart(it.message.clone(), it.clone()));
    let refused = [refused_objects(&state.outcome), invalid_inputs(&state.outcome)].concat().into_iter();
    unloaded.chain(refused.map(|diagnostic| Refusal { message: diagnostic.message.clone(), diagnostic })).collect()
}

fn refused_objects(outcome: &Outcome) -> Vec<Diagnostic> {
    let refused = outcome.installed_problems().iter().filter(|(_, problem)| problem.is_refused());
    refused.map(|(object, problem)| problem.explain(object)).collect()
}

/// A fault that also fails an instance is left out, as it is declared there.
fn invalid_inputs(outcome: &Outcome) -> Vec<Diagnostic> {
    // Explaining failures replays renders, so it is done only where there is something to leave out.
    if outcome.invalid_inputs(&[]).is_empty() {
        return Vec::new();
    }
    let of_instances: Vec<_> = outcome.causes().iter().map(|cause| outcome.explain(cause)).collect();
    outcome.invalid_inputs(&of_instances)
}
