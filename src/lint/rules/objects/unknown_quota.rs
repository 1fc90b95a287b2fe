//! `unknown-quota`: a Tenant whose Quota does not exist.

use std::collections::BTreeMap;

use crate::cluster::mto::GROUP;
use crate::cluster::{GroupKind, Object};
use crate::lint::{Check, Context, Finding, Rule};
use crate::path;
use crate::source::{Diagnostic, Severity};
use crate::text::{counted, nearest};

pub const RULE: Rule = Rule {
    id: "unknown-quota",
    severity: Severity::Warning,
    text: include_str!("unknown_quota.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let (outcome, quota) = (context.outcome, GroupKind::new(GROUP, "Quota"));
    let snapshot = &outcome.inputs().snapshot;
    if snapshot.list(&quota).next().is_none() {
        return Vec::new();
    }
    let quotas = outcome.of_kind(&quota);
    let is_orphan = |tenant: &Object| {
        tenant.is(GROUP, "Tenant") && quota_of(tenant).is_some_and(|name| quotas.get(&quota.named("", name)).is_none())
    };
    let describe = |tenant: &Object| {
        let name = quota_of(tenant).unwrap_or_default();
        Diagnostic::warning(format!("{} names the Quota `{name}`, which the snapshot lacks", tenant.id()))
            .note("Multi Tenant Operator refuses a Tenant whose Quota does not exist")
            .suggest(nearest(name, quotas.iter().map(|quota| quota.name())))
            .help("install that Quota, or name one that exists")
    };
    let place = |tenant: &Object| tenant.span_of(&path!["spec", "quota"]);

    let ours = context.objects().filter(|(_, object)| is_orphan(object));
    let mut findings = context.report(ours, |tenant| place(tenant), |tenant| RULE.finding(describe(tenant)));
    // For the Tenants of the cluster, the one cause is the Quota.
    let mut by_quota: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for tenant in snapshot.list(&GroupKind::new(GROUP, "Tenant")) {
        if is_orphan(tenant) && !context.is_installed(tenant.id()) {
            by_quota.entry(quota_of(tenant)).or_default().push(tenant);
        }
    }
    findings.extend(by_quota.values().filter_map(|tenants| {
        let (first, others) = tenants.split_first()?;
        let mut warning = describe(first).at(&place(first));
        warning.notes.extend((!others.is_empty()).then(|| format!("so do {} more", counted(others.len(), "Tenant"))));
        Some(RULE.finding(warning))
    }));
    findings
}

fn quota_of(tenant: &Object) -> Option<&str> {
    tenant.spec()["quota"].as_str().filter(|name| !name.is_empty())
}
