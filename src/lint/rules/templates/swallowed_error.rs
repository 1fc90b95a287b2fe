//! `swallowed-error`: a call that hides bad input instead of failing.

use crate::lint::context::ParsedTemplate;
use crate::lint::context::flow::Call;
use crate::lint::{Check, Defect, Finding, Rule};
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "swallowed-error",
    severity: Severity::Warning,
    text: include_str!("swallowed_error.md"),
    checks: &[Check::Syntax(check)],
    ..Rule::DEFAULTS
};

fn check(parsed: &ParsedTemplate) -> Vec<Finding> {
    parsed.calls().filter_map(describe).collect()
}

fn describe(call: &Call) -> Option<Finding> {
    let (strict, effect) = match call.function {
        "fromJson" => ("mustFromJson", "gives nothing for text that is not JSON"),
        // No tenant can break a literal pattern.
        "regexMatch" if !call.arguments.first()?.is_constant() => {
            ("mustRegexMatch", "gives false for a broken pattern")
        }
        _ => return None,
    };
    let warning = Diagnostic::warning(format!("`{}` hides bad input: it {effect}", call.function))
        .at(&call.span)
        .note("the instance stays Ready and applies the wrong objects")
        .help(format!("use `{strict}`, so that the instance fails and keeps what it has"))
        .caused_by(Defect::LenientCall { name: call.span.clone(), strict });
    Some(RULE.finding(warning))
}
