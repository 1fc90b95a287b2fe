//! `template-not-found`: a `templateRef` that names nothing.

use crate::lint::{Check, Finding, Rule, Subject};
use crate::operator::{Instance, Phase};
use crate::source::Severity;

pub(in crate::lint) const RULE: Rule = Rule {
    id: "template-not-found",
    severity: Severity::Error,
    text: include_str!("template_not_found.md"),
    check: Check::Always(check),
};

fn check(subject: &Subject) -> Vec<Finding> {
    let explained = |mut finding: Finding| {
        if !finding.is_certain {
            finding.diagnostic.notes.push("it may come from a part of the input that did not load or render".into());
        }
        finding
    };
    subject.failures(&RULE).into_iter().map(explained).collect()
}

/// Whether a file, a chart or an instance that failed might have supplied a Template.
pub(in crate::lint) fn may_be_withheld(subject: &Subject) -> bool {
    let renders_templates = |instance: &Instance| {
        let mut programs = instance.reconciliation.definition.iter().flat_map(|definition| &definition.program);
        programs.any(|program| program.source.text().lines().any(|line| line.trim() == "kind: Template"))
    };
    let mut failed = subject.outcome.instances().iter().filter(|instance| instance.phase() == Phase::Failed);
    !subject.project.errors.is_empty() || !subject.project.chart_failures.is_empty() || failed.any(renders_templates)
}
