//! `unknown-function`: a call of a function that the operator lacks.

use super::template_syntax::parse_errors;
use crate::gotemplate::{Functions, ParseErrorKind};
use crate::lint::{Check, Finding, Rule, Subject};
use crate::source::Severity;

pub(in crate::lint) const RULE: Rule = Rule {
    id: "unknown-function",
    severity: Severity::Error,
    text: include_str!("unknown_function.md"),
    check: Check::Always(check),
};

fn check(subject: &Subject) -> Vec<Finding> {
    parse_errors(subject, &RULE, |error, script| {
        let (controller, mut diagnostic) = (script.definition.controller, error.to_diagnostic());
        if let ParseErrorKind::UndefinedFunction(name) = &error.kind
            && let Some(advice) = replacement(name, controller.functions())
        {
            diagnostic.help = vec![format!("{} has no `{name}`: {advice}", controller.name())];
        }
        diagnostic
    })
}

/// What to write in place of a function that is known from Helm or from another operator.
fn replacement(name: &str, functions: &Functions) -> Option<&'static str> {
    Some(match name {
        "toYaml" | "mustToYaml" | "toYamlPretty" if functions.contains("toYAML") => "write `toYAML`, in capitals",
        "fromYaml" | "fromYamlArray" if functions.contains("fromYAML") => "write `fromYAML`, in capitals",
        "toYaml" | "mustToYaml" | "toYamlPretty" | "toYAML" => {
            "write `toJson`, whose one line is valid YAML too and needs no `nindent`"
        }
        "fromYaml" | "fromYamlArray" | "fromYAML" => "keep the data as JSON, and read it with `mustFromJson`",
        "fromJsonArray" => "write `mustFromJson`, which reads lists too",
        "include" => "write `{{ template \"name\" . }}`, whose output cannot be piped: indent the `define` itself",
        "tpl" => "fill in the text with `replace` or `printf`, or move it into a `define` and run it with `template`",
        "required" => {
            "write `{{ if not VALUE }}{{ fail \"...\" }}{{ end }}`, or declare the parameter with `required: true`"
        }
        "lookup" => "read the object into a parameter with `valueFrom.objectFieldRef`, or list it under `sources`",
        "env" | "expandenv" => {
            "pass the value as a parameter, such as from a ConfigMap with `valueFrom.configMapKeyRef`"
        }
        "getHostByName" => "pass the address as a parameter",
        _ => return None,
    })
}
