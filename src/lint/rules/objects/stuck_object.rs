//! `stuck-object`: an object that is being deleted, and that the operator holds on to.

use crate::cluster::Object;
use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::{Instance, Reconciliation};
use crate::path;
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "stuck-object",
    severity: Severity::Warning,
    text: include_str!("stuck_object.md"),
    checks: &[Check::Outcome(check)],
    supersedes: &["adopts-existing"],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let snapshot = &context.outcome.inputs().snapshot;
    let stuck = context.outcome.rendered().filter(|(instance, object)| {
        snapshot.get(object.id()).is_some_and(|stored| stored.is_terminating() && is_held(stored, instance))
    });
    context.report(
        stuck.map(|(instance, object)| (Some(instance), object)),
        |object| object.span_of(&path!["metadata", "name"]),
        |object| {
            let message = format!("{} is being deleted, and stays `Terminating` while it is rendered", object.id());
            let warning = Diagnostic::warning(message)
                .note("the operator keeps its finalizer on it, which also keeps its Namespace from being deleted")
                .help("stop rendering the object, or remove the finalizer by hand to have it made anew");
            RULE.finding(warning)
        },
    )
}

/// Whether a stored object has a finalizer that the instance's operator puts on what it renders.
fn is_held(stored: &Object, instance: &Instance) -> bool {
    let Reconciliation { controller, instance, .. } = instance.reconciliation.as_ref();
    let stamped = controller.stamp(instance, &stored.value().without_at(&path!["metadata", "finalizers"]), None);
    stamped["metadata"]["finalizers"].items().iter().any(|own| stored.metadata()["finalizers"].items().contains(own))
}
