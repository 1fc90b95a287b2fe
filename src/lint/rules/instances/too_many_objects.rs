//! `too-many-objects`: more objects than an instance's status can list.

use crate::lint::{Check, Finding, Rule, Subject};
use crate::operator::Instance;
use crate::operator::template_operator::MAX_OBJECTS;
use crate::path;
use crate::source::{Diagnostic, Severity};

pub(in crate::lint) const RULE: Rule = Rule {
    id: "too-many-objects",
    severity: Severity::Error,
    text: include_str!("too_many_objects.md"),
    check: Check::Always(check),
};

const WARNING_THRESHOLD: usize = MAX_OBJECTS * 4 / 5;

fn check(subject: &Subject) -> Vec<Finding> {
    let is_near =
        |instance: &&Instance| (WARNING_THRESHOLD..=MAX_OBJECTS).contains(&instance.reconciliation.objects.len());
    let near = subject.template_instances().filter(is_near).map(|instance| (Some(instance), instance));
    let name = |instance: &&Instance| instance.span_of(&path!["metadata", "name"]);
    [subject.failures(&RULE), subject.report(near, name, |instance| describe(instance))].concat()
}

fn describe(instance: &Instance) -> Finding {
    let (name, count) = (instance.id().key(), instance.reconciliation.objects.len());
    let warning = Diagnostic::warning(format!("{name} renders {count} objects, and its status holds {MAX_OBJECTS}"))
        .note("past that, the status is never written and the instance retries for ever")
        .help("spread the objects over children or shards");
    Finding::new(&RULE, warning).at_most(Severity::Warning)
}
