//! `secret-reachable`: a Template through which other namespaces can read Secrets.

use std::collections::BTreeSet;

use crate::cluster::rbac::{Answer, Grants, Permission};
use crate::lint::context::ParsedDefinition;
use crate::lint::{Check, Context, Finding, Rule};
use crate::source::{Diagnostic, Severity};
use crate::text::some_of;
use crate::value::Str;

pub const RULE: Rule = Rule {
    id: "secret-reachable",
    severity: Severity::Note,
    text: include_str!("secret_reachable.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let Some(place) = context.operator_grants().and_then(where_secrets_are_read) else { return Vec::new() };
    let finding = |parsed: &ParsedDefinition| {
        let shared_at = parsed.definition.spec.shared_at.as_ref()?;
        let open: Vec<_> = parsed.parameters().iter().filter(|parameter| parameter.is_overridable).collect();
        let (template, first) = (parsed.object(), open.first()?);
        let names = some_of(open.iter().map(|parameter| format!("`{}`", parameter.name)), 3);
        let message = format!("whoever may instantiate {} can have a Secret read into {names}", template.id());
        let note = Diagnostic::warning(message)
            .at(&template.span_of(&first.name_at))
            .related(template.span_of(shared_at).in_file(), "other namespaces may instantiate it")
            .note(format!("a `secretKeyRef` may name any namespace, and the operator may read Secrets {place}"))
            .help("set `disableOverride` on each parameter, or grant Secrets by `resourceNames` only");
        Some(RULE.finding(note))
    };
    context.definitions().iter().filter_map(finding).collect()
}

/// Where the operator may get any Secret, as a phrase.
fn where_secrets_are_read(grants: &Grants) -> Option<String> {
    let get = Permission::Resource { verb: "get".into(), group: Str::EMPTY, resource: "secrets".into(), name: None };
    if grants.holds(&get, None) == Answer::Yes {
        return Some("in all of them".into());
    }
    let bound: BTreeSet<_> = grants.bindings().iter().map(|binding| binding.object.namespace()).collect();
    let readable: Vec<_> =
        bound.into_iter().filter(|namespace| grants.holds(&get, Some(namespace)) == Answer::Yes).collect();
    (!readable.is_empty()).then(|| format!("in {}", some_of(readable, 3)))
}
