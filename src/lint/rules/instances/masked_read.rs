//! `masked-read`: a failed read that `defaultValue` hides.

use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::ReadFault;
use crate::source::{Diagnostic, Severity};
use crate::value::Str;

pub const RULE: Rule = Rule {
    id: "masked-read",
    severity: Severity::Note,
    text: include_str!("masked_read.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let is_telling = |fault: &&ReadFault| context.has_snapshot() || fault.missing().is_none();
    let masked = context.outcome.instances().iter().flat_map(|instance| {
        instance.reconciliation.parameters.iter().filter_map(move |parameter| {
            let (at, fault) = (parameter.at.as_ref()?, parameter.fallback.as_ref().filter(is_telling)?);
            Some((Some(instance), (instance, at, &parameter.name, fault)))
        })
    });
    context.report_each_kind(
        masked,
        |(instance, at, name, _)| (*name, instance.span_of(&at.child("defaultValue"))),
        |(.., name, fault)| describe(name, fault),
    )
}

fn describe(name: &Str, fault: &ReadFault) -> Finding {
    let note = Diagnostic::warning(format!("the parameter `{name}` takes its `defaultValue`: {fault}"))
        .note("the instance is Ready, so a mistyped name or a missing grant would go unnoticed")
        .help("correct the read, or remove `defaultValue` if the source must exist");
    RULE.finding(note)
}
