//! `missing-pull-secret`: a chart's pull Secret that is in another namespace than its Template.

use crate::cluster::GroupKind;
use crate::lint::context::ParsedDefinition;
use crate::lint::{Check, Context, Finding, Rule};
use crate::source::{Diagnostic, Severity};
use crate::text::some_of;

pub const RULE: Rule = Rule {
    id: "missing-pull-secret",
    severity: Severity::Warning,
    text: include_str!("missing_pull_secret.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let kind = GroupKind::new("", "Secret");
    let finding = |parsed: &ParsedDefinition| {
        let (name, at) = parsed.definition.spec.chart.as_ref()?.pull_secret.as_ref()?;
        let (template, secrets) = (parsed.object(), context.outcome.of_kind(&kind));
        let namespaces: Vec<_> =
            secrets.iter().filter(|secret| secret.id().name == *name).map(|secret| secret.namespace()).collect();
        // A snapshot rarely holds Secrets, so one that is nowhere in sight may well exist.
        if namespaces.is_empty() || namespaces.contains(&template.namespace()) {
            return None;
        }
        let (home, elsewhere) = (template.namespace(), some_of(&namespaces, 3));
        let warning = Diagnostic::warning(format!(
            "the pull Secret `{name}` is in {elsewhere}, but not in {home}, beside the Template"
        ))
        .at(&template.span_of(at))
        .note("the operator looks only in the Template's namespace, so the pull fails, and every instance with it")
        .help(format!("create the Secret in the namespace `{home}`"));
        Some(RULE.finding(warning))
    };
    context.definitions().iter().filter_map(finding).collect()
}
