//! What edits did to the things that worked before them.

use std::sync::Arc;

use rayon::prelude::*;

use crate::cluster::Object;
use crate::compare::{self, FieldChange};
use crate::grouping::grouped;
use crate::input::Project;
use crate::operator::{Fault, HELM_POLICY, Instance, Outcome, Phase, is_definition, is_instance};
use crate::path;
use crate::source::Span;
use crate::value::{Step, Value};

/// Instances of one definition mostly differ in the same places, and finding a place takes a traced render.
const MAX_TRACED: usize = 8;

pub struct Harm {
    /// Whether something fails that did not, and is not merely different.
    pub is_failure: bool,
    /// In the text that shows it, not yet followed back to its file.
    pub span: Option<Span>,
    /// The name of the text of the template that ran.
    pub template: Option<String>,
}

impl Harm {
    pub const fn failure(span: Option<Span>) -> Self {
        Self { is_failure: true, span, template: None }
    }

    pub const fn change(span: Option<Span>) -> Self {
        Self { is_failure: false, span, template: None }
    }
}

/// The files that no longer load, and the charts that no longer render.
pub fn to_input(before: &Project, after: &Project) -> Vec<Harm> {
    let problems = |project: &Project| [&project.errors[..], &project.chart_failures].concat();
    let (old, new) = (problems(before), problems(after));
    let is_worse = new.len() > old.len();
    new.iter().filter(|_| is_worse).map(|problem| Harm::failure(problem.span().cloned())).collect()
}

/// Changes to what is installed. One to a definition or an instance shows in what that renders.
pub fn to_installed(before: &Outcome, after: &Outcome) -> Vec<Harm> {
    let plain = |outcome: &Outcome| -> Vec<_> {
        let objects = outcome.installed().iter().filter(|object| !holds_templates(object));
        objects.map(|object| Arc::new(object.with_value(without_helm_policy(object.value())))).collect()
    };
    changes(&plain(before), &plain(after)).into_iter().map(Harm::change).collect()
}

/// The instances that were ready, and now fail or render something else.
pub fn to_instances(before: &Outcome, after: &Outcome) -> Vec<Harm> {
    let ready = before.instances().par_iter().filter(|old| old.phase() == Phase::Ready);
    let pairs = ready.map(|old| (old, after.instance(old.id())));
    let differing: Vec<_> = pairs.filter(|(old, new)| !new.is_some_and(|new| is_same(old, new))).collect();
    let alike = grouped(differing.into_iter().map(|pair| (pair.0.reconciliation.definition_id(), pair)));
    let traced = alike.into_par_iter().flat_map_iter(|pairs| pairs.into_iter().take(MAX_TRACED));
    traced
        .flat_map_iter(|(old, new)| new.map_or_else(|| vec![Harm::change(None)], |new| to_instance(old, new)))
        .collect()
}

fn is_same(old: &Instance, new: &Instance) -> bool {
    let (old_objects, new_objects) = (&old.reconciliation.objects, &new.reconciliation.objects);
    new.phase() == Phase::Ready
        && old_objects.len() == new_objects.len()
        && old_objects.iter().zip(new_objects.iter()).all(|(old, new)| changed_fields(old, new).is_empty())
}

fn to_instance(old: &Instance, new: &Instance) -> Vec<Harm> {
    let program = new.reconciliation.definition.as_ref().and_then(|definition| definition.program.as_ref());
    let template = program.map(|program| program.source.name().to_owned());
    let is_failure = new.phase() == Phase::Failed;
    let spans = if is_failure {
        new.failures().map(|failure| Some(Fault { instance: new, failure }.span())).collect()
    } else {
        changes(&old.reconciliation.objects, &new.reconciliation.objects)
    };
    // Many places in the output come from one in the template, which is followed to its file only once.
    let sites = spans.into_iter().map(|span| span.map(|span| span.origin().unwrap_or(span)));
    let distinct = grouped(sites.map(|site| (site.clone(), site))).into_iter().map(|mut same| same.swap_remove(0));
    distinct.map(|span| Harm { is_failure, span, template: template.clone() }).collect()
}

/// Where each difference is written in `new`. Objects that come or go have no such place.
fn changes(old: &[Arc<Object>], new: &[Arc<Object>]) -> Vec<Option<Span>> {
    if old.len() != new.len() {
        return vec![None];
    }
    let places = old
        .iter()
        .zip(new)
        .flat_map(|(old, new)| changed_fields(old, new).into_iter().map(|path| Some(new.span_of(&path))));
    places.collect()
}

fn changed_fields(old: &Object, new: &Object) -> Vec<Vec<Step>> {
    if old.value() == new.value() {
        return Vec::new();
    }
    let changes = compare::fields(old.value(), new.value());
    if changes.is_empty() {
        // They differ in how JSON inside a string is written.
        return vec![Vec::new()];
    }
    // A fix to a template that a parent passes on must change that text.
    let is_template = |side: &Option<&Value>| side.and_then(Value::as_str).is_some_and(|text| text.contains("{{"));
    let is_expected = |change: &FieldChange| holds_templates(new) && change.edit.sides().iter().all(is_template);
    changes.iter().filter(|change| !is_expected(change)).map(|change| change.path().0).collect()
}

fn holds_templates(object: &Object) -> bool {
    is_definition(&object.id().kind) || is_instance(&object.id().kind)
}

/// That annotation is for Helm alone, and means nothing to the cluster.
fn without_helm_policy(object: &Value) -> Value {
    let object = object.without_at(&path!["metadata", "annotations", HELM_POLICY]);
    let has_others = !object["metadata"]["annotations"].entries().is_empty();
    if has_others { object } else { object.without_at(&path!["metadata", "annotations"]) }
}
