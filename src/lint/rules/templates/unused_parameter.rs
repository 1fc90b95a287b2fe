//! `unused-parameter`: a declared parameter that nothing uses.

use rustc_hash::FxHashSet;

use crate::jsonpath::JsonPath;
use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::{DeclaredParameter, DefinitionSpec};
use crate::source::{Diagnostic, Severity};
use crate::value::{FieldPath, Step, Str};

pub const RULE: Rule = Rule {
    id: "unused-parameter",
    severity: Severity::Note,
    text: include_str!("unused_parameter.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let mut unused = Vec::new();
    for parsed in context.definitions() {
        let Some(facts) = parsed.facts.as_ref().filter(|facts| !facts.uses_all_parameters) else { continue };
        let read = facts.reads.iter().map(|(name, _)| name).chain(&facts.guarded).cloned();
        let used: FxHashSet<_> = read.chain(named_in_outputs(&parsed.definition.spec)).collect();
        let is_unused =
            |parameter: &&DeclaredParameter| parameter.exposed_at.is_none() && !used.contains(&parameter.name);
        unused
            .extend(parsed.parameters().iter().filter(is_unused).map(|parameter| (None, (parsed.object(), parameter))));
    }
    context.report_each_kind(
        unused,
        |(template, parameter)| (&parameter.name, template.span_of(&parameter.name_at)),
        |(template, DeclaredParameter { name, .. })| {
            let note = Diagnostic::warning(format!("{} does not use its parameter `{name}`", template.id()))
                .help("remove it, here and from every instance that sets it");
            RULE.finding(note)
        },
    )
}

fn named_in_outputs(spec: &DefinitionSpec) -> Vec<Str> {
    let templates = spec.output_templates.iter().filter_map(|text| JsonPath::parse(&text.to_str()).ok());
    let parameter = |path: FieldPath| match &path[..] {
        [Step::Key(first), Step::Key(name), ..] if *first == "parameters" => Some(name.clone()),
        _ => None,
    };
    templates.flat_map(|template| template.leading_paths().filter_map(parameter).collect::<Vec<_>>()).collect()
}
