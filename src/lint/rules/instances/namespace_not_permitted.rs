//! `namespace-not-permitted`: an instance in a namespace that its Template does not allow.

use crate::lint::{Check, Finding, Rule, Subject};
use crate::operator::{Instance, Remark};
use crate::path;
use crate::source::{Diagnostic, Severity};

pub(in crate::lint) const RULE: Rule = Rule {
    id: "namespace-not-permitted",
    severity: Severity::Error,
    text: include_str!("namespace_not_permitted.md"),
    check: Check::Always(check),
};

fn check(subject: &Subject) -> Vec<Finding> {
    let is_unseen = |instance: &&Instance| {
        instance.reconciliation.remarks.iter().any(|remark| matches!(remark, Remark::NamespaceUnseen))
    };
    let unseen = subject.outcome.instances().iter().filter(is_unseen).map(|instance| (Some(instance), instance));
    let notes = subject.report(unseen, |instance| instance.span_of(&path!["metadata"]), |instance| describe(instance));
    [subject.failures(&RULE), notes].concat()
}

fn describe(instance: &Instance) -> Finding {
    let namespace = &instance.id().namespace;
    let message = format!("whether the `targetNamespaces` selector matches the Namespace `{namespace}` is unknown");
    let note = Diagnostic::error(message)
        .note("the snapshot lacks that Namespace, and the selector is taken to match")
        .help("save `kubectl get namespaces -o yaml` to a file, and pass it with `-s`");
    Finding::new(&RULE, note).uncertain()
}
