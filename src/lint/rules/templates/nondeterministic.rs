//! `nondeterministic`: output that differs from one render to the next.

use crate::lint::context::Host;
use crate::lint::context::flow::{Call, Facts};
use crate::lint::{Check, Finding, Rule};
use crate::source::{Diagnostic, Severity, Span};

pub const RULE: Rule = Rule {
    id: "nondeterministic",
    severity: Severity::Warning,
    text: include_str!("nondeterministic.md"),
    checks: &[Check::Syntax(check)],
    ..Rule::DEFAULTS
};

fn check(facts: &Facts, host: Host) -> Vec<Finding> {
    let effect = match host {
        Host::InstalledChart => "every `helm upgrade` then changes the object",
        _ => "every reconcile then rewrites the object, and wakes whatever watches it",
    };
    // Helm can look up what it made the first time. An operator's `lookup` finds nothing.
    let keeps_first_value = host == Host::InstalledChart && facts.calls.iter().any(|call| call.function == "lookup");
    let changing = facts.calls.iter().filter(|_| !keeps_first_value).filter_map(changing_call);
    let warnings = changing.chain(facts.unordered.iter().map(unordered_call));
    warnings.map(|warning| RULE.finding(warning.note(effect))).collect()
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
    Some(Diagnostic::warning(message).at(&call.span).help(help))
}

fn unordered_call(function: &Span) -> Diagnostic {
    let help = match function.text() {
        "keys" => "pipe the keys to `sortAlpha`, or `range` over the map itself, which goes in key order",
        _ => "`range` over the map itself, which goes in key order, or pipe strings to `sortAlpha`",
    };
    let message = format!("`{}` has another order on every render, and that reaches the output", function.text());
    Diagnostic::warning(message).at(function).help(help)
}
