//! `output-unresolved`: an output that the operator cannot fill in.

use crate::lint::{Check, Finding, Rule, Subject};
use crate::source::{Diagnostic, Severity};

pub(in crate::lint) const RULE: Rule = Rule {
    id: "output-unresolved",
    severity: Severity::Warning,
    text: include_str!("output_unresolved.md"),
    check: Check::Always(check),
};

fn check(subject: &Subject) -> Vec<Finding> {
    let finding = |warning: Diagnostic| {
        let help = "`from` needs an object that is always rendered, and `fromAll` takes any number, up to 50 keys";
        Finding::new(&RULE, warning.help(help))
    };
    subject.outcome.unresolved_outputs().into_iter().map(finding).collect()
}
