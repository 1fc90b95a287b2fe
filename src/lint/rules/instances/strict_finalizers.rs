//! `strict-finalizers`: `strict` mode that locks other controllers' finalizers out.

use crate::cluster::Object;
use crate::lint::context::ParsedTemplate;
use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::template_operator::sync_mode;
use crate::path;
use crate::source::{Diagnostic, Severity};

pub const RULE: Rule = Rule {
    id: "strict-finalizers",
    severity: Severity::Note,
    text: include_str!("strict_finalizers.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let strict = context.templates().map(ParsedTemplate::object).filter(|template| sync_mode(template) == "strict");
    context.report(
        strict.filter(|template| !ignores_finalizers(template)).map(|template| (None, template)),
        |template| template.span_of(&path!["spec", "sync", "mode"]),
        |template| {
            let note =
                Diagnostic::warning(format!("{} is strict, and does not ignore `metadata.finalizers`", template.id()))
                    .note("no other controller can then add its finalizer to a rendered object, or remove it")
                    .help("if one does, add `metadata.finalizers` to `spec.sync.ignoreFields`");
            RULE.finding(note)
        },
    )
}

fn ignores_finalizers(template: &Object) -> bool {
    let mut ignored = template.spec()["sync"]["ignoreFields"].items().iter();
    ignored.any(|path| matches!(path.as_str(), Some("metadata" | "metadata.finalizers" | "metadata.finalizers[*]")))
}
