//! `adopts-existing`: a rendered object that someone else has made already.

use crate::cluster::Object;
use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::{Instance, is_instance, is_owned_by, owner_of};
use crate::path;
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "adopts-existing",
    severity: Severity::Warning,
    text: include_str!("adopts_existing.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let outcome = context.outcome;
    let taken = outcome.rendered().filter_map(|(instance, object)| {
        outcome.base().get(object.id())?;
        let installed = || outcome.installed().iter().find(|other| other.id() == object.id());
        // A child in the place of an installed instance is an `object-conflict`.
        let installed = || installed().filter(|other| !is_instance(&other.id().kind));
        let existing = outcome.inputs().snapshot.get(object.id()).or_else(installed)?;
        let is_its_own = is_owned_by(existing, &instance.reconciliation.instance);
        (!is_its_own).then_some((Some(instance), (instance, object, existing)))
    });
    context.report(
        taken,
        |(_, object, _)| object.span_of(&path!["metadata", "name"]),
        |(instance, _, existing)| describe(instance, existing),
    )
}

fn describe(instance: &Instance, existing: &Object) -> Finding {
    let owner =
        owner_of(existing).map_or_else(|| "no instance".to_owned(), |(owner, _)| owner.instance.key().to_string());
    let message = format!("{} exists already, and belongs to {owner}", existing.id());
    let warning = Diagnostic::warning(message)
        .note(format!("{} would take it over without a word, and later delete it", instance.id().key()))
        .help("render the object under another name, or leave it out where it exists");
    RULE.finding(warning)
}
