//! `namespace-not-permitted`: an instance in a namespace that its Template does not allow.

use crate::lint::{Check, Claim, Context, Finding, Rule};
use crate::operator::{Failure, Fault, Instance, Remark};
use crate::path;
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "namespace-not-permitted",
    severity: Severity::Error,
    text: include_str!("namespace_not_permitted.md"),
    checks: &[Check::Failure(claim), Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn claim(fault: Fault, _: &Context) -> Option<Claim> {
    matches!(fault.failure, Failure::NamespaceNotPermitted { .. }).then_some(Claim::Certain)
}

fn check(context: &Context) -> Vec<Finding> {
    let is_unseen = |instance: &&Instance| {
        instance.reconciliation.remarks.iter().any(|remark| matches!(remark, Remark::NamespaceUnseen))
    };
    let unseen = context.outcome.instances().iter().filter(is_unseen).map(|instance| (Some(instance), instance));
    context.report(unseen, |instance| instance.span_of(&path!["metadata"]), |instance| describe(instance))
}

fn describe(instance: &Instance) -> Finding {
    let namespace = &instance.id().namespace;
    let message = format!("whether the `targetNamespaces` selector matches the Namespace `{namespace}` is unknown");
    let note = Diagnostic::error(message)
        .note("the snapshot lacks that Namespace, and the selector is taken to match")
        .help("save `kubectl get namespaces -o yaml` to a file, and pass it with `-s`");
    RULE.finding(note).uncertain()
}
