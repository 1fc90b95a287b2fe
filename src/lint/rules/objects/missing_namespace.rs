//! `missing-namespace`: an object in a namespace that does not exist.

use std::collections::BTreeSet;

use crate::cluster::{GroupKind, Object};
use crate::lint::{Check, Context, Finding, Rule};
use crate::path;
use crate::source::{Diagnostic, Severity};
use crate::text::nearest;

pub const RULE: Rule = Rule {
    id: "missing-namespace",
    severity: Severity::Warning,
    text: include_str!("missing_namespace.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let (outcome, kind) = (context.outcome, GroupKind::namespace());
    if outcome.inputs().snapshot.list(&kind).next().is_none() {
        return Vec::new();
    }
    let rendered = outcome.rendered().map(|(_, object)| object).filter(|object| object.id().kind == kind);
    let mut present: BTreeSet<_> = outcome.base().list(&kind).chain(rendered).map(|object| object.name()).collect();
    present.extend(outcome.installed().iter().map(|object| object.namespace()));
    present.extend(outcome.roots().map(|root| root.reconciliation.instance.namespace()));
    present.extend(["", "default", &outcome.inputs().options.namespace]);
    // What a child puts beside itself is reported once, at the child.
    let homeless = outcome.rendered().filter(|(instance, object)| {
        object.id().namespace != instance.id().namespace && !present.contains(object.namespace())
    });
    context.report(
        homeless.map(|(instance, object)| (Some(instance), object)),
        |object| object.span_of(&path!["metadata", "namespace"]),
        |object| describe(object, &present),
    )
}

fn describe(object: &Object, present: &BTreeSet<&str>) -> Finding {
    let namespace = object.namespace();
    let warning =
        Diagnostic::warning(format!("{} goes into the namespace `{namespace}`, which the snapshot lacks", object.id()))
            .note("if the cluster lacks it too, the write is refused and none of the instance's objects is applied")
            .suggest(nearest(namespace, present))
            .help("render only into Namespaces that a parameter lists, or install this one");
    RULE.finding(warning)
}
