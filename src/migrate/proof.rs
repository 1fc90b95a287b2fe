//! Rendering a migration on the snapshot, and comparing its objects with those of v1alpha1.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::SignedDuration;

use super::Migration;
use super::usage::OldTemplate;
use crate::cluster::{Object, ObjectId};
use crate::compare::{Edit, fields};
use crate::input::{Contents, Strictness};
use crate::operator::{
    Definitions, Inputs, Instance, Outcome, Phase, group_by_place, is_instance, seed_from, settle, v1alpha1,
};
use crate::source::{Diagnostic, Source};
use crate::text::{counted, some_of};
use crate::value::Value;
use crate::{json, path};

pub struct Proof {
    /// The migration, settled on the old side's cluster.
    pub outcome: Outcome,
    /// How many objects both sides render alike.
    pub same: usize,
    /// An error for each failure and each difference, and a warning for what could not be compared.
    pub diagnostics: Vec<Diagnostic>,
}

type Objects<'a> = BTreeMap<&'a ObjectId, &'a Arc<Object>>;

/// The files are read back as any input is, so it is their text that is proved.
pub fn prove(old: &Outcome, migration: &Migration) -> Proof {
    let (inputs, unreadable) = inputs_of(migration, old);
    let new = settle(&inputs);
    // Where the old side fails there is nothing to compare with, and its failure is the one to mend.
    let failed = old.instances().iter().filter(|instance| is_old(instance) && instance.phase() == Phase::Failed);
    let unproved: BTreeSet<_> = failed.map(|instance| &instance.id().namespace).collect();
    let is_proved = |instance: &Instance| !unproved.contains(&instance.id().namespace);

    let not_compared = |failure: Diagnostic| failure.note("this fails before the migration, so it is not compared");
    let mut diagnostics: Vec<_> = old.diagnostics().into_iter().map(not_compared).chain(unreadable).collect();
    let causes = new.causes().into_iter().filter_map(|cause| cause.narrowed(|it| is_new(it, old) && is_proved(it)));
    let failures: Vec<_> = causes.map(|cause| new.explain(&cause)).collect();
    let of_new_side = [new.invalid_inputs(&failures), failures].concat();
    let is_explained = !of_new_side.is_empty();
    diagnostics.extend(of_new_side.into_iter().map(|failure| failure.note("this fails only after the migration")));

    let before = objects(old, |instance| is_old(instance) && is_proved(instance));
    let after = objects(&new, |instance| is_new(instance, old) && is_proved(instance));
    let same = before.iter().filter(|(id, object)| after.get(*id).is_some_and(|it| is_same(object, it))).count();
    diagnostics.extend(once_for_each_place(differences(&before, &after, is_explained)));
    diagnostics.extend(unrepeatable(&inputs, old, &after));
    diagnostics.extend(OldTemplate::all(old).iter().filter_map(never_rendered));
    Proof { outcome: new, same, diagnostics }
}

/// The old input, with the migration in place of all that is v1alpha1.
fn inputs_of(migration: &Migration, old: &Outcome) -> (Inputs, Vec<Diagnostic>) {
    let mut inputs = old.inputs().clone();
    inputs.installed.retain(|it| !v1alpha1::is_template(&it.id().kind) && !v1alpha1::is_instance(&it.id().kind));
    let (mut sources, mut errors) = (Vec::new(), Vec::new());
    for (path, text) in &migration.files {
        let source = Source::file(path.to_string_lossy(), text);
        let contents = Contents::of(&source, Strictness::Named, &inputs.options.limits);
        inputs.installed.extend(contents.objects);
        errors.extend(contents.errors);
        sources.push(source);
    }
    inputs.definitions = Arc::new(Definitions::new(sources));
    (inputs, errors)
}

fn is_old(instance: &Instance) -> bool {
    v1alpha1::is_instance(&instance.id().kind)
}

fn is_new(instance: &Instance, old: &Outcome) -> bool {
    !is_old(instance) && old.instance(instance.id()).is_none()
}

/// What some instances render, less any instances: a parent's children have no counterpart.
fn objects(outcome: &Outcome, is_wanted: impl Fn(&Instance) -> bool) -> Objects<'_> {
    let rendered =
        outcome.rendered().filter(|(instance, object)| is_wanted(instance) && !is_instance(&object.id().kind));
    rendered.map(|(_, object)| (object.id(), object)).collect()
}

fn is_same(one: &Object, other: &Object) -> bool {
    fields(&comparable(one), &comparable(other)).is_empty()
}

/// The server ignores the namespace of a cluster-scoped object, and any other is part of the identity.
fn comparable(object: &Object) -> Value {
    object.value().without_at(&path!["metadata", "namespace"])
}

/// With a failure on the new side, an object that is missing there says nothing more.
fn differences(before: &Objects, after: &Objects, has_failures: bool) -> Vec<Diagnostic> {
    let mut differences = Vec::new();
    let moved: BTreeSet<_> =
        after.keys().filter(|id| !before.contains_key(*id)).map(|id| (&id.kind, &id.name)).collect();
    for (id, old) in before {
        match after.get(id) {
            Some(new) => differences.extend(changed_fields(old, new)),
            None if has_failures => {}
            None => differences.push(missing(old, moved.contains(&(&id.kind, &id.name)))),
        }
    }
    let known: BTreeSet<_> = before.keys().map(|id| (&id.kind, &id.name)).collect();
    let added = after.iter().filter(|(id, _)| !known.contains(&(&id.kind, &id.name)));
    differences.extend(added.map(|(id, object)| {
        Diagnostic::error(format!("only v2 renders {id}")).at(&object.span_of(&path!["metadata", "name"]))
    }));
    differences
}

fn missing(old: &Object, is_moved: bool) -> Diagnostic {
    let error = Diagnostic::error(format!("v2 does not render {}", old.id()));
    let hook = path!["metadata", "annotations", "helm.sh/hook"];
    if old.value().at(&hook).is_some() {
        let error = error.at(&old.span_of(&hook)).note("v1alpha1 applies a hook as a plain object, and v2 drops it");
        error.help("render it from a Template of its own, or remove the annotation from the chart")
    } else if is_moved {
        error
            .at(&old.span_of(&path!["metadata", "namespace"]))
            .note("v1alpha1 puts every object in the target namespace, and v2 leaves it where it says")
            .help("remove `metadata.namespace` from it")
    } else {
        error.at(&old.span_of(&path!["metadata", "name"]))
    }
}

fn changed_fields(old: &Object, new: &Object) -> Vec<Diagnostic> {
    let changes = fields(&comparable(old), &comparable(new));
    let difference = changes.iter().map(|change| {
        let shown = |side: Option<&Value>| side.map_or_else(|| "nothing".into(), json::to_string);
        let [from, to] = change.edit.sides().map(shown);
        let error = Diagnostic::error(format!("v2 renders {} of {} differently", change.path().undotted(), old.id()))
            .at(&old.span_of(&change.path()));
        if change.is_secret {
            return error;
        }
        let error = error.note(format!("v1alpha1 gives {from}, and v2 gives {to}"));
        if matches!(change.edit, Edit::Replaced { .. }) && to.contains("e+") {
            return error.help("in v2 every number reaches a chart as a float: pass it as a string");
        }
        error
    });
    difference.collect()
}

fn once_for_each_place(differences: Vec<Diagnostic>) -> impl Iterator<Item = Diagnostic> {
    let placed = differences.into_iter().filter_map(|difference| Some((difference.span()?.clone(), difference)));
    group_by_place(placed.collect(), |(span, _)| ((), span.clone())).into_iter().filter_map(|group| {
        let others = group.len() - 1;
        let (_, first) = group.into_iter().next()?;
        Some(if others == 0 {
            first
        } else {
            first.note(format!("and likewise for {}", counted(others, "other object")))
        })
    })
}

/// Both sides were given one clock and one seed. On a cluster, v2 runs such functions afresh.
fn unrepeatable(inputs: &Inputs, old: &Outcome, after: &Objects) -> Option<Diagnostic> {
    let mut later = inputs.clone();
    let over_a_year = SignedDuration::from_secs(400 * 86_400 + 3_661);
    later.options.now = later.options.now.checked_add(over_a_year).unwrap_or(later.options.now);
    later.options.seed = if later.options.seed == seed_from(1) { seed_from(2) } else { seed_from(1) };
    let outcome = settle(&later);
    let again = objects(&outcome, |instance| is_new(instance, old));
    let varies = |(id, object): &(&&ObjectId, &&Arc<Object>)| again.get(**id).is_none_or(|it| !is_same(object, it));
    let varying: Vec<_> = after.iter().filter(varies).map(|(_, object)| object).collect();
    let first = varying.first()?;
    let changes = again.get(first.id()).map(|it| fields(&comparable(first), &comparable(it))).unwrap_or_default();
    let at = changes.first().map_or_else(|| path!["metadata", "name"], |change| change.path());
    let names = some_of(varying.iter().map(|object| object.id()), 3);
    let warning = Diagnostic::warning(format!("the switch gives new random or clock values to {names}"));
    Some(warning.at(&first.span_of(&at)).help("pass the values that must stay as parameters"))
}

fn never_rendered(template: &OldTemplate) -> Option<Diagnostic> {
    let why = if template.usages.is_empty() { "it has no instance" } else { "no Namespace in the snapshot gets it" };
    let mut warning = Diagnostic::warning(format!("{} is migrated, but not compared: {why}", template.object().id()))
        .at(&template.object().span_of(&path!["metadata", "name"]));
    if template.definition.program.is_some() || template.definition.spec.chart.is_some() {
        warning = warning.note("the kinds that its `gotemplate` or chart renders are unknown, so rbac.yaml lacks them");
    }
    template.renders.is_empty().then(|| warning.help("add the instances and their Namespaces with `-s`"))
}
