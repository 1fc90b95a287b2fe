//! `shared-cluster-name`: a cluster-scoped name that two releases of a chart would share.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::cluster::{GroupKind, Object, ObjectId, Place};
use crate::input::{Contents, InputChart, Strictness};
use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::{Inputs, Options, Outcome, settle};
use crate::source::{Diagnostic, Severity};
use crate::{helm, path};

pub const RULE: Rule = Rule {
    id: "shared-cluster-name",
    severity: Severity::Warning,
    is_opt_in: true,
    text: include_str!("shared_cluster_name.md"),
    checks: &[Check::Outcome(check)],
    ..Rule::DEFAULTS
};

/// Goes in front, as charts often cut a long name short at its end.
const OTHER_PREFIX: &str = "x";

fn check(context: &Context) -> Vec<Finding> {
    let charts = context.project.charts.iter();
    let installed: FxHashSet<_> =
        charts.flat_map(|chart| context.installed_by(chart)).map(|object| object.id()).collect();
    if installed.is_empty() {
        return Vec::new();
    }
    let other = as_another_release(context);
    let written = other.installed().iter().chain(other.rendered().map(|(_, object)| object));
    let again: FxHashSet<&ObjectId> = written.map(|object| object.id()).collect();
    let shared = context.objects().filter(|(instance, object)| {
        let root = instance.and_then(|instance| context.outcome.lineage(instance).last());
        let is_of_a_chart = installed.contains(root.map_or(object.id(), |root| root.id()));
        // The name of a CRD follows from its kind.
        is_of_a_chart
            && object.namespace().is_empty()
            && object.id().kind != GroupKind::crd()
            && again.contains(object.id())
    });
    context.report(shared, |object| object.span_of(&path!["metadata", "name"]), |object| describe(object))
}

/// The outcome under another release name, in another namespace.
fn as_another_release(context: &Context) -> Outcome {
    let inputs = context.outcome.inputs();
    let options =
        Options { namespace: format!("{OTHER_PREFIX}{}", inputs.options.namespace), ..inputs.options.clone() };
    let mut contents = Contents { objects: context.project.manifests.clone(), ..Contents::default() };
    for InputChart { chart, values, release, .. } in &context.project.charts {
        let name = OTHER_PREFIX.chars().chain(release.name.chars().take(1)).collect();
        let release = helm::Release { name, namespace: options.namespace.clone(), ..release.clone() };
        let rendered = InputChart::render(Arc::clone(chart), values.clone(), release, &options);
        for document in rendered.manifests.iter().flat_map(|manifests| &manifests.documents) {
            contents.add(&document.value, &Place::new(document.span.clone()), Strictness::Named);
        }
    }
    settle(&Inputs { installed: contents.objects, definitions: Arc::default(), options, ..inputs.clone() })
}

fn describe(object: &Object) -> Finding {
    let warning = Diagnostic::warning(format!("{} has the same name under another release and namespace", object.id()))
        .note("it is cluster-scoped, so two installs on one cluster overwrite each other's")
        .help("put `.Release.Namespace` and `.Release.Name`, or the instance's namespace, into the name");
    RULE.finding(warning)
}
