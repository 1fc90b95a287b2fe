//! `rbac-not-kept`: RBAC for the operator that `helm uninstall` would take away too early.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::cluster::rbac::{Grants, Membership};
use crate::cluster::{Object, ObjectId};
use crate::lint::context::access::{self, RoleGrant};
use crate::lint::{Check, Context, Defect, Finding, Rule};
use crate::operator::HELM_POLICY;
use crate::path;
use crate::source::{Diagnostic, Severity};
use crate::text::some_of;

pub const RULE: Rule = Rule {
    id: "rbac-not-kept",
    severity: Severity::Warning,
    text: include_str!("rbac_not_kept.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

/// The verbs that take the operator's finalizer off an object, or delete it.
const CLEANUP_VERBS: [&str; 4] = ["update", "patch", "delete", "*"];

fn check(context: &Context) -> Vec<Finding> {
    let Some(grants) = context.operator_grants() else { return Vec::new() };
    let needed = needed_for_cleanup(grants, context);
    let of_chart = |chart| {
        let mut unkept = context.installed_by(chart);
        unkept.retain(|object| needed.contains(object.id()) && object.annotation(HELM_POLICY) != Some("keep"));
        describe(&unkept)
    };
    context.project.charts.iter().filter_map(of_chart).collect()
}

/// The operator's bindings, and their roles, that let it change or delete objects, or list the kinds that it does.
fn needed_for_cleanup<'a>(grants: &'a Grants, context: &Context) -> FxHashSet<&'a ObjectId> {
    let bindings = grants.bindings().iter().filter(|binding| binding.membership == Membership::ByName);
    let with_rules: Vec<_> = bindings.map(|binding| (binding, own_grants(&binding.role, context))).collect();
    let is_cleanup = |grant: &RoleGrant| CLEANUP_VERBS.iter().any(|verb| grant.verb == *verb);

    let granted = with_rules.iter().flat_map(|(_, rules)| rules.iter().flatten()).filter(|grant| is_cleanup(grant));
    let mut written: FxHashSet<_> = granted.map(|grant| (grant.group.clone(), grant.resource.clone())).collect();
    let kinds: FxHashSet<_> = context.outcome.rendered().map(|(_, object)| &object.id().kind).collect();
    written.extend(kinds.into_iter().map(|kind| (kind.group.clone(), context.outcome.kinds().plural(kind))));

    let finds_leftovers = |grant: &RoleGrant| {
        grant.verb == "list" && written.iter().any(|(group, resource)| grant.overlaps(group, resource))
    };
    let plays_a_part = |rules: &Vec<RoleGrant>| rules.iter().any(|grant| is_cleanup(grant) || finds_leftovers(grant));
    let needed = with_rules.iter().filter(|(_, rules)| rules.as_ref().is_none_or(plays_a_part));
    needed.flat_map(|&(binding, _)| [binding.object.id(), &binding.role]).collect()
}

/// What a role adds to the operator's own chart. `None` where it is not in sight, or gets rules by aggregation.
fn own_grants(role: &ObjectId, context: &Context) -> Option<Vec<RoleGrant>> {
    let role = context.outcome.base().get(role).filter(|role| role.value()["aggregationRule"].is_nil())?;
    let mut grants = access::grants_in(role);
    grants.retain(|grant| !context.is_granted_by_operator_chart(grant));
    Some(grants)
}

fn describe(unkept: &[&Arc<Object>]) -> Option<Finding> {
    let (first, others) = unkept.split_first()?;
    let name = |object: &Object| object.span_of(&path!["metadata", "name"]);
    let objects = some_of(unkept.iter().map(|object| object.id()), 2);
    let mut warning =
        Diagnostic::warning(format!("`helm uninstall` deletes {objects}, which the operator needs to clean up"))
            .at(&name(first))
            .note("the instances then stay Terminating, and so do the objects that they rendered")
            .help(format!(
                "add the annotation `{HELM_POLICY}: keep`{}",
                if others.is_empty() { "" } else { " to each" }
            ))
            .caused_by(Defect::NotKept(unkept.iter().map(|object| object.id().clone()).collect()));
    for other in others {
        warning = warning.related(name(other).in_file(), format!("{} is not kept either", other.id()));
    }
    Some(RULE.finding(warning))
}
