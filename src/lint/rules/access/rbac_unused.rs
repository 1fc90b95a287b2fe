//! `rbac-unused`: a grant to the operator that nothing needs.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cluster::rbac::{self, Membership};
use crate::cluster::{GroupKind, Object};
use crate::grouping::grouped;
use crate::lint::context::ParsedDefinition;
use crate::lint::context::access::{self, RoleGrant};
use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::{Instance, Outcome};
use crate::path;
use crate::source::{Diagnostic, Severity};
use crate::text::some_of;
use crate::value::Str;

pub const RULE: Rule = Rule {
    id: "rbac-unused",
    severity: Severity::Warning,
    text: include_str!("rbac_unused.md"),
    checks: &[Check::Outcome(check)],
    is_opt_in: true,
    ..Rule::DEFAULTS
};

const READ: &[&str] = &["get", "list", "watch"];
const WRITE: &[&str] = &["get", "list", "watch", "create", "update", "patch", "delete"];

/// The verbs that are needed on each group and resource, in any namespace.
#[derive(Default)]
struct Needed(FxHashMap<(Str, Str), FxHashSet<Str>>);

fn check(context: &Context) -> Vec<Finding> {
    let Some(grants) = context.operator_grants() else { return Vec::new() };
    let mut needed = Needed::default();
    for outcome in context.grown.iter().map(|(_, outcome)| outcome).chain([context.outcome]) {
        outcome.instances().iter().for_each(|instance| needed.add_instance(instance, context.outcome));
    }
    let pulls_with_secret =
        |parsed: &ParsedDefinition| parsed.definition.spec.chart.iter().any(|chart| chart.pull_secret.is_some());
    if context.definitions().iter().any(pulls_with_secret) {
        needed.add(&Str::EMPTY, &"secrets".into(), READ);
    }
    let own = grants.bindings().iter().filter(|binding| binding.membership == Membership::ByName);
    let roles: FxHashSet<_> = own.map(|binding| &binding.role).collect();
    let roles = context.outcome.installed().iter().filter(|object| roles.contains(object.id()));
    let of_role = |role: &Arc<Object>| {
        let unused = access::grants_in(role).into_iter().filter(|grant| !needed.has(grant));
        grouped(unused.map(|grant| (grant.rule, grant)))
            .into_iter()
            .filter_map(|unused| describe(role, &unused, &needed, context))
            .collect::<Vec<_>>()
    };
    roles.flat_map(of_role).collect()
}

impl Needed {
    fn add(&mut self, group: &Str, resource: &Str, verbs: &[&str]) {
        self.0.entry((group.clone(), resource.clone())).or_default().extend(verbs.iter().copied().map(Str::from));
    }

    fn has(&self, grant: &RoleGrant) -> bool {
        self.0.get(&(grant.group.clone(), grant.resource.clone())).is_some_and(|verbs| verbs.contains(&grant.verb))
    }

    fn add_instance(&mut self, instance: &Instance, actual: &Outcome) {
        let reconciliation = &instance.reconciliation;
        let mut add_kind = |kind: &GroupKind, verbs| self.add(&kind.group, &actual.kinds().plural(kind), verbs);
        reconciliation.reads.iter().for_each(|read| add_kind(&read.query.kind, READ));
        reconciliation.objects.iter().for_each(|object| add_kind(&object.id().kind, WRITE));
        // What it rendered earlier must still be cleaned up.
        let stored = actual.inputs().snapshot.get(instance.id());
        let tracked =
            stored.into_iter().flat_map(|stored| reconciliation.controller.reported_status(stored).tracked_kinds);
        tracked.for_each(|(api_version, kind)| add_kind(&GroupKind::of(&api_version, &kind), WRITE));
        if reconciliation.spec().service_account.is_some() {
            add_kind(&GroupKind::new("", "ServiceAccount"), &["get", "impersonate"]);
        }
        reconciliation.objects_of(|kind| kind.group == rbac::GROUP).for_each(|object| self.add_handout(object, actual));
    }

    /// To write a role or a binding, the operator needs all that it hands out, or else `escalate` or `bind`.
    fn add_handout(&mut self, object: &Object, actual: &Outcome) {
        let (role, verb) =
            rbac::role_of(object).map_or_else(|| (object.id().clone(), "escalate"), |role| (role, "bind"));
        self.add(&role.kind.group, &actual.kinds().plural(&role.kind), &[verb]);
        let rules = actual.base().get(&role).map_or(object, AsRef::as_ref);
        for RoleGrant { verb, group, resource, .. } in access::grants_in(rules) {
            self.0.entry((group, resource)).or_default().insert(verb);
        }
    }
}

/// `unused` are all of one rule of the role.
fn describe(role: &Object, unused: &[RoleGrant], needed: &Needed, context: &Context) -> Option<Finding> {
    let of_resource = |grants: Vec<&RoleGrant>| {
        let RoleGrant { group, resource, .. } = grants.first()?;
        let name = if group.is_empty() { resource.to_string() } else { format!("{resource}.{group}") };
        let is_used = needed.0.contains_key(&(group.clone(), resource.clone()));
        Some(if is_used { format!("{} on {name}", some_of(grants.iter().map(|grant| &grant.verb), 7)) } else { name })
    };
    let parts = grouped(unused.iter().map(|grant| ((&grant.group, &grant.resource), grant)))
        .into_iter()
        .filter_map(of_resource);
    let message = format!(
        "{} grants the operator more than it is seen to need: {}",
        role.id(),
        parts.collect::<Vec<_>>().join("; ")
    );
    let basis = if context.grown.is_empty() {
        "these values and this snapshot"
    } else {
        "these values, on every cluster that was probed"
    };
    let warning = Diagnostic::warning(message)
        .at(&role.span_of(&path!["rules", unused.first()?.rule]))
        .note(format!("that holds for {basis}; every Template in the cluster can use what the operator is granted"))
        .help("remove it, or spell out a `*`, unless other values or the clean-up of an earlier version need it");
    Some(RULE.finding(warning))
}
