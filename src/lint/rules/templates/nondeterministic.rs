//! `nondeterministic`: output that differs from one render to the next.

use crate::lint::context::ParsedTemplate;
use crate::lint::context::flow::Call;
use crate::lint::{Check, Finding, Rule};
use crate::source::{Diagnostic, Severity, Span};

pub const RULE: Rule = Rule {
    id: "nondeterministic",
    severity: Severity::Warning,
    text: include_str!("nondeterministic.md"),
    checks: &[Check::Syntax(check)],
    ..Rule::DEFAULTS
};

const EFFECT: &str = "every reconcile then rewrites the object, and wakes whatever watches it";

fn check(parsed: &ParsedTemplate) -> Vec<Finding> {
    let calls = parsed.calls().filter_map(changing_call);
    let unordered = parsed.facts.iter().flat_map(|facts| &facts.unordered);
    calls.chain(unordered.map(unordered_call)).map(|warning| RULE.finding(warning)).collect()
}

fn changing_call(call: &Call) -> Option<Diagnostic> {
    let help = match call.function {
        "now" | "ago" => "use a time that is stored, such as an object's `metadata.creationTimestamp`",
        "randAlpha" | "randAlphaNum" | "randAscii" | "randNumeric" | "randInt" | "randBytes" | "shuffle" | "uuidv4" => {
            "derive the value from a name with `sha256sum`, or make it once and read it from a Secret"
        }
        "genPrivateKey"
        | "genCA"
        | "genCAWithKey"
        | "genSelfSignedCert"
        | "genSelfSignedCertWithKey"
        | "genSignedCert"
        | "genSignedCertWithKey"
        | "bcrypt"
        | "htpasswd"
        | "encryptAES" => {
            "make the value once, or let a controller such as cert-manager make it, and read it from a Secret"
        }
        _ => return None,
    };
    let message = format!("`{}` gives another value on every render", call.function);
    Some(Diagnostic::warning(message).at(&call.span).note(EFFECT).help(help))
}

fn unordered_call(function: &Span) -> Diagnostic {
    let help = match function.text() {
        "keys" => "pipe the keys to `sortAlpha`, or `range` over the map itself, which goes in key order",
        _ => "`range` over the map itself, which goes in key order, or pipe strings to `sortAlpha`",
    };
    let message = format!("`{}` has another order on every render, and that reaches the output", function.text());
    Diagnostic::warning(message).at(function).note(EFFECT).help(help)
}
