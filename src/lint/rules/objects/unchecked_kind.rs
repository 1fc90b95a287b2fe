//! `unchecked-kind`: objects of a kind whose schema is unknown.

use std::sync::Arc;

use crate::cluster::Object;
use crate::grouping::grouped;
use crate::lint::context::is_unchecked;
use crate::lint::probe::Sample;
use crate::lint::{Check, Context, Defect, Finding, Rule};
use crate::path;
use crate::source::{Diagnostic, Severity};
use crate::text::{counted, shell_word};

pub const RULE: Rule = Rule {
    id: "unchecked-kind",
    severity: Severity::Note,
    text: include_str!("unchecked_kind.md"),
    checks: &[Check::Outcome(check)],
    samples: &[Sample::Typical],
    ..Rule::DEFAULTS
};

fn check(context: &Context) -> Vec<Finding> {
    let unchecked = context.objects().map(|(_, object)| object).filter(|object| is_unchecked(object, context.outcome));
    let of_kind = |objects: Vec<&Arc<Object>>| {
        let first = objects.first()?;
        let crd = context.outcome.kinds().qualified_plural(&first.id().kind);
        let (kind, version) = (first.kind(), first.api_version());
        let note = Diagnostic::warning(format!(
            "the fields of {kind} ({version}) are not checked, as its CRD is not in sight"
        ))
        .at(&first.span_of(&path!["kind"]))
        .note(format!("a misspelt or mistyped field would go unnoticed in {}", counted(objects.len(), "object")))
        .help(format!("save `kubectl get crd {} -o yaml` to a file, and pass that with `--schemas`", shell_word(&crd)))
        .caused_by(Defect::UnknownSchema(first.id().kind.clone()));
        Some(RULE.finding(note))
    };
    grouped(unchecked.map(|object| (&object.id().kind, object))).into_iter().filter_map(of_kind).collect()
}
