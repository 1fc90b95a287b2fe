//! `strict-finalizers`: `strict` mode that locks other controllers' finalizers out.

use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::{SyncMode, SyncPolicy};
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "strict-finalizers",
    severity: Severity::Note,
    text: include_str!("strict_finalizers.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let strict = context.definitions().iter().filter_map(|parsed| {
        let sync = parsed
            .definition
            .spec
            .sync
            .as_ref()
            .filter(|sync| sync.mode == SyncMode::Strict && !ignores_finalizers(sync))?;
        Some((None, (parsed.object(), sync)))
    });
    context.report(
        strict,
        |(template, sync)| template.span_of(&sync.mode_at),
        |(template, _)| {
            let note =
                Diagnostic::warning(format!("{} is strict, and does not ignore `metadata.finalizers`", template.id()))
                    .note("no other controller can then add its finalizer to a rendered object, or remove it")
                    .help("if one does, add `metadata.finalizers` to `spec.sync.ignoreFields`");
            RULE.finding(note)
        },
    )
}

fn ignores_finalizers(sync: &SyncPolicy) -> bool {
    sync.ignored
        .iter()
        .any(|path| matches!(path.as_str(), Some("metadata" | "metadata.finalizers" | "metadata.finalizers[*]")))
}
