//! `string-as-bool`: a string such as "false" that a template tests as a condition.

use crate::json;
use crate::lint::context::ParsedDefinition;
use crate::lint::probe::Sample;
use crate::lint::{Check, Finding, Rule};
use crate::operator::{Instance, Parameter};
use crate::source::{Diagnostic, Severity, Span};
use crate::text::some_of;
use crate::value::Str;

pub const RULE: Rule = Rule {
    id: "string-as-bool",
    severity: Severity::Warning,
    text: include_str!("string_as_bool.md"),
    checks: &[Check::Definition(check)],
    samples: &[Sample::Typical],
    ..Rule::DEFAULTS
};

const FALSE_WORDS: [&str; 5] = ["false", "no", "off", "f", "0"];

fn check(parsed: &ParsedDefinition) -> Vec<Finding> {
    let conditions = parsed.facts.iter().flat_map(|facts| &facts.conditions);
    let finding = |(name, condition): &(Str, Span)| {
        let mut given = parsed.instances.iter().filter_map(|instance| Some((*instance, false_text(name, instance)?)));
        let (instance, parameter) = given.next()?;
        let text = json::to_string(&parameter.value);
        let mut warning = Diagnostic::warning(format!(
            "the parameter `{name}` is the string {text}, which this condition takes for true"
        ))
        .at(condition)
        .note(format!(
            "in {}",
            some_of(std::iter::once(instance).chain(given.map(|(other, _)| other)).map(|it| it.id().key()), 3)
        ))
        .note("only an empty string is false, and a parameter's `type` never converts its value")
        .help(format!("compare it instead, as in `eq (toString .parameters.{name}) \"true\"`"));
        if let Some(at) = &parameter.at {
            warning = warning.related(instance.span_of(at).in_file(), "set here");
        }
        Some(RULE.finding(warning))
    };
    conditions.filter_map(finding).collect()
}

/// The parameter of that name, if its value is a string that means "false".
fn false_text<'a>(name: &Str, instance: &'a Instance) -> Option<&'a Parameter> {
    let parameter = instance.reconciliation.parameters.iter().find(|parameter| parameter.name == *name)?;
    let text = parameter.value.as_string().filter(|text| !text.origin().is_secret())?;
    FALSE_WORDS.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes())).then_some(parameter)
}
