//! `swallowed-error`: a call that hides bad input instead of failing.

use crate::lint::context::Host;
use crate::lint::context::flow::{Call, Facts, Known};
use crate::lint::{Check, Defect, Finding, Rule};
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "swallowed-error",
    severity: Severity::Warning,
    text: include_str!("swallowed_error.md"),
    checks: &[Check::Syntax(check)],
    ..Rule::DEFAULTS
};

fn check(facts: &Facts, host: Host) -> Vec<Finding> {
    // A chart's helpers pass each other JSON and patterns of their own, so there only its values are input.
    let is_input = |call: &&Call| host == Host::Definition || call.arguments.first() == Some(&Known::ChartValue);
    facts.calls.iter().filter(is_input).filter_map(|call| describe(call, host)).collect()
}

fn describe(call: &Call, host: Host) -> Option<Finding> {
    let (strict, effect) = match call.function {
        "fromJson" => ("mustFromJson", "gives nothing for text that is not JSON"),
        // No tenant can break a literal pattern.
        "regexMatch" if !call.arguments.first()?.is_constant() => {
            ("mustRegexMatch", "gives false for a broken pattern")
        }
        _ => return None,
    };
    let (note, gain) = match host {
        Host::InstalledChart => ("Helm reports no error, and installs the wrong objects", "the install fails"),
        _ => ("the instance stays Ready and applies the wrong objects", "the instance fails and keeps what it has"),
    };
    let warning = Diagnostic::warning(format!("`{}` hides bad input: it {effect}", call.function))
        .at(&call.span)
        .note(note)
        .help(format!("use `{strict}`, so that {gain}"))
        .caused_by(Defect::LenientCall { name: call.span.clone(), strict });
    Some(RULE.finding(warning))
}
