//! `unused-parameter`: a declared parameter that nothing uses.

use crate::lint::context::flow::Facts;
use crate::lint::{Check, Context, Finding, Rule};
use crate::source::{Diagnostic, Severity};
use crate::value::{Str, Value};
use crate::{json, path};

pub const RULE: Rule = Rule {
    id: "unused-parameter",
    severity: Severity::Note,
    text: include_str!("unused_parameter.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let mut unused = Vec::new();
    for parsed in context.templates() {
        let Some(facts) = parsed.facts.as_ref().filter(|facts| !facts.uses_all_parameters) else { continue };
        let template = parsed.object();
        let outputs = json::to_string(&template.spec()["outputs"]);
        for (index, declaration) in template.spec()["parameters"].items().iter().enumerate() {
            let name = declaration["name"].as_string().filter(|name| !is_used(name, declaration, facts, &outputs));
            unused.extend(name.map(|name| (None, (template, index, name))));
        }
    }
    context.report_each_kind(
        unused,
        |(template, index, name)| (*name, template.span_of(&path!["spec", "parameters", *index, "name"])),
        |(template, _, name)| {
            let note = Diagnostic::warning(format!("{} does not use its parameter `{name}`", template.id()))
                .help("remove it, here and from every instance that sets it");
            RULE.finding(note)
        },
    )
}

fn is_used(name: &Str, declaration: &Value, facts: &Facts, outputs: &str) -> bool {
    declaration["exposeInStatus"].as_bool() == Some(true)
        || facts.guarded.contains(name)
        || facts.reads.iter().any(|(read, _)| read == name)
        || is_named_in(outputs, &name.to_str())
}

/// Whether a JSONPath in `outputs` has `.parameters.NAME` or `.parameters['NAME']`.
fn is_named_in(outputs: &str, name: &str) -> bool {
    outputs.split("parameters").skip(1).any(|rest| {
        let after = rest.trim_start_matches(['.', '[', '\'', '"', '\\']).strip_prefix(name);
        after.is_some_and(|after| !after.starts_with(|c: char| c.is_alphanumeric() || c == '_' || c == '-'))
    })
}
