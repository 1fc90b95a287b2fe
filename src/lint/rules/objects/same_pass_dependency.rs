//! `same-pass-dependency`: an object that needs another of the same render.

use rustc_hash::FxHashMap;

use crate::cluster::rbac::{self, Answer, Permission};
use crate::cluster::{GroupKind, Object, ObjectId};
use crate::lint::probe::Sample;
use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::Instance;
use crate::path;
use crate::source::{Diagnostic, Severity};
use crate::value::FieldPath;

pub const RULE: Rule = Rule {
    id: "same-pass-dependency",
    severity: Severity::Warning,
    text: include_str!("same_pass_dependency.md"),
    checks: &[Check::Outcome(check)],
    samples: &[Sample::Typical],
    ..Rule::DEFAULTS
};

struct Dependency<'a> {
    object: &'a Object,
    /// The field of `object` that refers to `needed`.
    at: FieldPath,
    needed: &'a Object,
}

fn check(context: &Context) -> Vec<Finding> {
    // The snapshot may hold the Namespace that the render creates, where a synthetic cluster lacks it.
    if context.is_synthetic() && context.has_snapshot() {
        return Vec::new();
    }
    let occurrences = context.instances_under_rbac().flat_map(|instance| {
        dependencies(instance, context).into_iter().map(move |dependency| (Some(instance), dependency))
    });
    context.report(occurrences, |dependency| dependency.object.span_of(&dependency.at), describe)
}

/// For each object that the render creates, the first other one that needs it.
fn dependencies<'a>(instance: &'a Instance, context: &Context) -> Vec<Dependency<'a>> {
    let objects = &instance.reconciliation.objects;
    let is_new = |object: &&Object| context.outcome.base().get(object.id()).is_none();
    let prerequisites = objects.iter().map(AsRef::as_ref).filter(|object| is_prerequisite(object, instance));
    let mut created: FxHashMap<ObjectId, &Object> =
        prerequisites.filter(is_new).map(|object| (known_as(object), object)).collect();
    let mut found = Vec::new();
    for object in objects.iter() {
        if created.is_empty() {
            break;
        }
        let crd = definition_of(&object.id().kind);
        let namespace = GroupKind::namespace().named("", object.namespace());
        let role = rbac::role_of(object).filter(|role| !may_bind(role, object, context));
        let needs =
            [(Some(crd), path!["kind"]), (Some(namespace), path!["metadata", "namespace"]), (role, path!["roleRef"])];
        found.extend(
            needs.into_iter().filter_map(|(id, at)| Some(Dependency { object, at, needed: created.remove(&id?)? })),
        );
    }
    found
}

/// An object names its CRD by group and kind alone, so those stand in for the CRD's name.
fn known_as(object: &Object) -> ObjectId {
    match (object.spec()["group"].as_str(), object.spec()["names"]["kind"].as_str()) {
        (Some(group), Some(kind)) => definition_of(&GroupKind::new(group, kind)),
        _ => object.id().clone(),
    }
}

fn definition_of(kind: &GroupKind) -> ObjectId {
    ObjectId { kind: GroupKind::crd(), namespace: kind.group.clone(), name: kind.kind.clone() }
}

/// The instance's own namespace exists, or the instance would not.
fn is_prerequisite(object: &Object, instance: &Instance) -> bool {
    object.is(rbac::GROUP, "Role")
        || object.is(rbac::GROUP, "ClusterRole")
        || object.is("apiextensions.k8s.io", "CustomResourceDefinition")
        || (object.is("", "Namespace") && object.id().name != instance.id().namespace)
}

/// With `bind`, the server does not look at the role.
fn may_bind(role: &ObjectId, binding: &Object, context: &Context) -> bool {
    let resource = context.outcome.kinds().plural(&role.kind);
    let bind = Permission::on_object("bind", rbac::GROUP, &resource.to_str(), &role.name.to_str());
    let namespace = Some(binding.namespace()).filter(|namespace| !namespace.is_empty());
    context.operator_grants().is_some_and(|grants| grants.holds(&bind, namespace) == Answer::Yes)
}

fn describe(Dependency { object, needed, .. }: &Dependency) -> Finding {
    let mut warning =
        Diagnostic::warning(format!("{} needs {}, which the same render creates", object.id(), needed.id()))
            .related(needed.span_of(&path!["kind"]).in_file(), "created here")
            .note("the operator tries all objects before it writes any, so this one is refused every time")
            .help(format!("install the {} beforehand, or move what needs it into a child instance", needed.kind()));
    if needed.id().kind.group == rbac::GROUP {
        warning = warning.help("or grant the operator the verb `bind` on it");
    }
    RULE.finding(warning)
}
