//! What to write in place of a function that an operator lacks.

use crate::gotemplate::{Functions, ParseError, ParseErrorKind};
use crate::operator::Controller;
use crate::source::Diagnostic;

/// The diagnostic for a template that `controller` cannot parse. For a habit from Helm, it names the replacement.
pub fn explain_parse_error(error: &ParseError, controller: &dyn Controller) -> Diagnostic {
    let mut diagnostic = error.to_diagnostic();
    if let ParseErrorKind::UndefinedFunction(name) = &error.kind
        && let Some(advice) = replacement(name, controller.profile().functions)
    {
        diagnostic.help = vec![format!("{} has no `{name}`: {advice}", controller.profile().name).into()];
    }
    diagnostic
}

/// For a function that is known from Helm or from another operator.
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
