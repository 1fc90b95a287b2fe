//! `frozen-instance`: an instance that reads the cluster, and will not follow it.

use crate::cluster::Object;
use crate::lint::{Check, Context, Defect, Finding, Rule};
use crate::operator::{Instance, ParameterSource, Release, SyncMode, SyncPolicy};
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "frozen-instance",
    severity: Severity::Warning,
    text: include_str!("frozen_instance.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let release = context.outcome.inputs().options.release;
    let unsynced =
        context.outcome.instances().iter().filter(|instance| reads_the_cluster(instance)).filter_map(|instance| {
            let definition = instance.reconciliation.definition.as_ref()?;
            let sync = definition.spec.sync.as_ref().filter(|sync| sync.mode == SyncMode::Off)?;
            Some((Some(instance), (&definition.object, sync)))
        });
    context.report(
        unsynced,
        |(template, sync)| template.span_of(&sync.mode_at),
        |(template, sync)| describe(template, sync, release),
    )
}

fn reads_the_cluster(instance: &Instance) -> bool {
    instance.reconciliation.spec().parameters.iter().any(|given| matches!(given.source, ParameterSource::Read { .. }))
}

fn describe(template: &Object, sync: &SyncPolicy, release: &Release) -> Finding {
    let default = if sync.is_default { " by default" } else { "" };
    let (effect, severity) = if sync.freezes(release) {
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
