//! `rbac-not-kept`: RBAC for the operator that `helm uninstall` would take away too early.

use crate::cluster::Object;
use crate::cluster::rbac::{Grants, Membership};
use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::template_operator::HELM_POLICY;
use crate::path;
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "rbac-not-kept",
    severity: Severity::Warning,
    text: include_str!("rbac_not_kept.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let Some(account) = &context.account else { return Vec::new() };
    let installed = context.installed_by_charts();
    let grants = Grants::of(account, installed.iter().copied());
    let bindings: Vec<_> =
        grants.bindings().iter().filter(|binding| binding.membership == Membership::ByName).collect();
    let is_needed = |object: &Object| {
        bindings.iter().any(|binding| binding.object.id() == object.id() || binding.role == *object.id())
    };
    let unkept =
        installed.into_iter().filter(|object| is_needed(object) && object.annotation(HELM_POLICY) != Some("keep"));
    context.report(
        unkept.map(|object| (None, object)),
        |object| object.span_of(&path!["metadata", "name"]),
        |object| {
            let warning = Diagnostic::warning(format!(
                "`helm uninstall` deletes {}, which the operator needs to clean up",
                object.id()
            ))
            .note("the instances then stay Terminating, and so do the objects that they rendered")
            .help(format!("add the annotation `{HELM_POLICY}: keep`"));
            RULE.finding(warning)
        },
    )
}
