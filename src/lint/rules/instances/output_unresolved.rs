//! `output-unresolved`: an output that the operator cannot fill in.

use crate::lint::{Check, Context, Finding, Rule};
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "output-unresolved",
    severity: Severity::Warning,
    text: include_str!("output_unresolved.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let finding = |warning: Diagnostic| {
        let help = "`from` needs an object that is always rendered, and `fromAll` takes any number, up to 50 keys";
        RULE.finding(warning.help(help))
    };
    context.outcome.unresolved_outputs().into_iter().map(finding).collect()
}
