//! ValidatingAdmissionPolicies, and their bindings.

mod expressions;
mod matching;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use expressions::{Expressions, Objection};
use matching::{Attributes, names_resource, version};

use super::problem::{Effect, Phase, Problem, ProblemKind, Verdict};
use crate::cluster::storage::converted;
use crate::cluster::{GroupKind, Kinds, Object, ObjectId, Request, Selector, Store};
use crate::value::{FieldPath, Value};
use crate::{map, path};

const GROUP: &str = "admissionregistration.k8s.io";
const POLICY: &str = "ValidatingAdmissionPolicy";
const BINDING: &str = "ValidatingAdmissionPolicyBinding";

/// Where policies find Namespaces and parameters.
pub trait StoredObjects {
    fn get(&self, api_version: &str, id: &ObjectId) -> Option<Arc<Object>>;

    /// `namespace` is empty for a cluster-scoped kind.
    fn list(&self, api_version: &str, kind: &GroupKind, namespace: &str) -> Vec<Arc<Object>>;
}

/// The policies of a cluster that have a binding.
#[derive(Debug, Default, PartialEq)]
pub struct Policies(Vec<Policy>);

#[derive(Debug)]
struct Policy {
    object: Arc<Object>,
    bindings: Vec<Arc<Object>>,
    expressions: OnceLock<Expressions>,
}

impl PartialEq for Policy {
    fn eq(&self, other: &Self) -> bool {
        fn contents(policy: &Policy) -> impl Iterator<Item = (&str, &Value)> {
            policy.bindings.iter().chain([&policy.object]).map(|object| (object.name(), object.spec()))
        }
        contents(self).eq(contents(other))
    }
}

impl Policies {
    /// What is `installed` replaces what the `snapshot` has of the same name.
    pub fn new(snapshot: &Store, installed: &[Arc<Object>]) -> Self {
        let all = |kind: &str| {
            let kind = GroupKind::new(GROUP, kind);
            let installed = installed.iter().filter(|object| object.id().kind == kind);
            let by_name: BTreeMap<_, _> =
                snapshot.list(&kind).chain(installed).map(|object| (object.name(), Arc::clone(object))).collect();
            by_name.into_values().collect::<Vec<_>>()
        };
        let bindings = all(BINDING);
        let policies = all(POLICY).into_iter().map(|object| {
            let own = bindings.iter().filter(|binding| binding.spec()["policyName"].as_str() == Some(object.name()));
            Policy { bindings: own.cloned().collect(), object, expressions: OnceLock::new() }
        });
        Self(policies.filter(|policy| !policy.bindings.is_empty()).collect())
    }

    /// Whether any policy has a rule for this kind. No policy can hold up the repair of a policy.
    pub fn apply_to(&self, kind: &GroupKind, kinds: &Kinds) -> bool {
        let mut rules = self.0.iter().flat_map(|policy| policy.constraints()["resourceRules"].items());
        rules.any(|rule| names_resource(rule, kind, &kinds.plural(kind)))
            && !(kind.is(GROUP, POLICY) || kind.is(GROUP, BINDING))
    }

    /// `stored` is what the write would store.
    pub(in crate::cluster) fn judge(
        &self,
        request: Request,
        stored: &Value,
        kinds: &Kinds,
        cluster: &dyn StoredObjects,
    ) -> Verdict {
        let (sent, kind) = (request.object, &request.object.id().kind);
        let old = request.prior.map(|prior| prior.object);
        let write = Attributes { sent, object: stored, old, plural: kinds.plural(kind), kinds };
        let mut problems = Vec::new();
        for policy in self.0.iter().filter(|policy| !policy.constraints()["resourceRules"].items().is_empty()) {
            let Some(api_version) = write.matched_version(policy.constraints()) else { continue };
            for binding in &policy.bindings {
                let review = Review { policy, binding, write: &write, api_version: &api_version, cluster };
                problems.extend(review.problems());
            }
        }
        Verdict { resource: kinds.qualified_plural(kind), ..problems.into() }
    }
}

impl Policy {
    fn constraints(&self) -> &Value {
        &self.object.spec()["matchConstraints"]
    }
}

/// One write before one binding of a policy.
struct Review<'a> {
    policy: &'a Policy,
    binding: &'a Object,
    write: &'a Attributes<'a>,
    /// The version at which the policy sees the object.
    api_version: &'a str,
    cluster: &'a dyn StoredObjects,
}

impl Review<'_> {
    fn problems(&self) -> Vec<Problem> {
        let resources = [self.policy.constraints(), &self.binding.spec()["matchResources"]];
        let write = self.write;
        if write.matched_version(resources[1]).is_none() || !resources.iter().all(|own| write.is_selected_by(own)) {
            return Vec::new();
        }
        let labels = || Some(self.namespace()?.labels().clone());
        let in_namespace = resources.map(|resources| write.is_in_selected_namespace(resources, labels));
        if in_namespace.contains(&Some(false)) {
            return Vec::new();
        }
        let mut problems: Vec<Problem> = match self.params() {
            Ok(all) => {
                let objections = all.into_iter().flat_map(|params| self.objections(params));
                objections.filter(|one| one.is_certain || self.denies()).map(|one| self.problem(one)).collect()
            }
            Err(problem) => problem.into_iter().collect(),
        };
        if in_namespace.contains(&None) {
            for problem in problems.iter_mut().filter(|problem| problem.is_refused()) {
                problem.effect = Effect::Unjudged;
                problem.help =
                    format!("add the Namespace `{}` to the snapshot: its labels decide", write.sent.namespace());
            }
        }
        problems
    }

    fn namespace(&self) -> Option<Arc<Object>> {
        self.cluster.get("v1", &GroupKind::namespace().named("", self.write.sent.namespace()))
    }

    /// The policy runs once with each. The error is what to report instead, if anything.
    fn params(&self) -> Result<Vec<Value>, Option<Problem>> {
        let (declared, reference) = (&self.policy.object.spec()["paramKind"], &self.binding.spec()["paramRef"]);
        let (Some(api_version), Some(kind), false) =
            (declared["apiVersion"].as_str(), declared["kind"].as_str(), reference.is_nil())
        else {
            return Ok(vec![Value::Nil]);
        };
        let kind = GroupKind::of(api_version, kind);
        let namespace = match reference["namespace"].as_str().unwrap_or_default() {
            _ if !self.write.kinds.is_namespaced(&kind) => "",
            "" => self.write.sent.namespace(),
            named => named,
        };
        let found = match reference["name"].as_str() {
            Some(name) => self.cluster.get(api_version, &kind.named(namespace, name)).into_iter().collect(),
            None => {
                let selector = Selector::parse(&reference["selector"]).map_err(|_| None)?;
                let mut all = self.cluster.list(api_version, &kind, namespace);
                all.retain(|params| selector.matches(params.labels()));
                all
            }
        };
        if found.is_empty() {
            // A snapshot holds only part of a cluster, so their absence proves nothing.
            let message = format!("{} has parameters that the snapshot lacks", self.title());
            let place = if namespace.is_empty() { String::new() } else { format!(" in `{namespace}`") };
            let help = format!("add the {} that its `paramRef` selects{place} to the snapshot", kind.kind);
            return Err(Some(problem(path!["kind"], Effect::Unjudged, message, help)).filter(|_| self.denies()));
        }
        Ok(found.iter().map(|params| params.value().clone()).collect())
    }

    fn objections(&self, params: Value) -> Vec<Objection> {
        let expressions = self.policy.expressions.get_or_init(|| Expressions::compile(self.policy.object.spec()));
        let in_version = |object: &Value| converted(object, self.api_version);
        let input = |name| match name {
            "object" => in_version(self.write.object),
            "oldObject" => self.write.old.map_or(Some(Value::Nil), |old| in_version(old.value())),
            "params" => Some(params.clone()),
            "request" => Some(self.request()),
            _ if self.write.sent.namespace().is_empty() => Some(Value::Nil),
            _ => Some(self.namespace()?.value().clone()),
        };
        let names = ["object", "oldObject", "params", "request", "namespaceObject"];
        let read = names.into_iter().filter(|name| expressions.reads(name));
        expressions.objections(&read.filter_map(|name| Some((name, input(name)?))).collect::<Vec<_>>())
    }

    /// The AdmissionRequest, but for who sends it.
    fn request(&self) -> Value {
        let Attributes { sent, plural, .. } = self.write;
        let named = |api_version, key: &str, name| {
            map! { "group" => &sent.id().kind.group, "version" => version(api_version) }.with(key, name)
        };
        let request = map! {
            "kind" => named(self.api_version, "kind", &sent.id().kind.kind),
            "resource" => named(self.api_version, "resource", plural),
            "requestKind" => named(sent.api_version(), "kind", &sent.id().kind.kind),
            "requestResource" => named(sent.api_version(), "resource", plural),
            "name" => sent.name(),
            "operation" => self.write.operation(),
            "dryRun" => false,
        };
        // The request for a Namespace is in that namespace.
        match if sent.is("", "Namespace") { sent.name() } else { sent.namespace() } {
            "" => request,
            namespace => request.with("namespace", namespace),
        }
        .into()
    }

    fn denies(&self) -> bool {
        self.binding.spec()["validationActions"].items().contains(&"Deny".into())
    }

    fn title(&self) -> String {
        format!("{POLICY} '{}' with binding '{}'", self.policy.object.name(), self.binding.name())
    }

    fn problem(&self, Objection { message, expression, path, is_certain }: Objection) -> Problem {
        let path = if path.is_empty() { path!["kind"] } else { path };
        let (title, help) = (self.title(), format!("the policy demands `{expression}`"));
        match (self.denies(), is_certain) {
            (true, true) => problem(path, Effect::Refused, format!("{title} denied request: {message}"), help),
            (true, false) => {
                let help = "check with `kubectl apply --server-side --dry-run=server --as=ACCOUNT`".into();
                problem(path, Effect::Unjudged, format!("{title}: {message}"), help)
            }
            (false, _) => problem(path, Effect::Warned, format!("Validation failed for {title}: {message}"), help),
        }
    }
}

const fn problem(path: FieldPath, effect: Effect, message: String, help: String) -> Problem {
    Problem { path, kind: ProblemKind::Policy, effect, message, help, phase: Phase::Policy }
}
