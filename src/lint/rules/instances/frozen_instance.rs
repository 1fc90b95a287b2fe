//! `frozen-instance`: an instance that reads the cluster, and will not follow it.

use crate::cluster::Object;
use crate::lint::{Check, Context, Defect, Finding, Rule};
use crate::operator::Instance;
use crate::operator::template_operator::sync_mode;
use crate::path;
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "frozen-instance",
    severity: Severity::Warning,
    text: include_str!("frozen_instance.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let freezes = context.outcome.inputs().options.release.off_freezes;
    let unsynced = context.template_instances().filter(|instance| reads_the_cluster(instance)).filter_map(|instance| {
        let template = &instance.reconciliation.definition.as_ref()?.object;
        (sync_mode(template) == "off").then_some((Some(instance), template))
    });
    let mode = path!["spec", "sync", "mode"];
    context.report(unsynced, |template| template.span_of(&mode), |template| describe(template, freezes))
}

fn reads_the_cluster(instance: &Instance) -> bool {
    instance.reconciliation.instance.spec()["parameters"].items().iter().any(|entry| !entry["valueFrom"].is_nil())
}

fn describe(template: &Object, freezes: bool) -> Finding {
    let default = if template.spec()["sync"]["mode"].is_nil() { " by default" } else { "" };
    let (effect, severity) = if freezes {
        ("an instance renders once, and then follows no change to what it read", Severity::Warning)
    } else {
        ("this release still renders again; after the next upgrade an instance follows no change", Severity::Note)
    };
    let message =
        format!("{} has `sync.mode: off`{default}, yet its parameters are read from the cluster", template.id());
    let warning = Diagnostic::warning(message)
        .note(effect)
        .help("set `spec.sync.mode` to `revert` or `strict`")
        .caused_by(Defect::SyncOff(template.id().clone()));
    RULE.finding(warning).at_most(severity)
}
