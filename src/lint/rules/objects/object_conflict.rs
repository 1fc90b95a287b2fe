//! `object-conflict`: one object with two writers.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cluster::{Object, ObjectId};
use crate::lint::probe::Sample;
use crate::lint::{Check, Claim, Context, Finding, Rule};
use crate::operator::{Failure, Fault, Instance, Unsettled, is_instance};
use crate::path;
use crate::source::{Diagnostic, Severity, Span};

pub const RULE: Rule = Rule {
    id: "object-conflict",
    severity: Severity::Error,
    text: include_str!("object_conflict.md"),
    checks: &[Check::Failure(claim), Check::Outcome(check)],
    supersedes: &["adopts-existing", "name-collision"],
    samples: &[Sample::Paired],
    ..Rule::DEFAULTS
};

/// An object, and the instance that renders it unless it is installed.
type Writer<'a> = (Option<&'a Instance>, &'a Object);

struct Conflict<'a> {
    first: Writer<'a>,
    instance: &'a Instance,
    object: &'a Object,
}

fn claim(fault: Fault, context: &Context) -> Option<Claim> {
    let overwrites = matches!(fault.failure, Failure::Unsettled(Unsettled::OverwritesAncestor(_)));
    (overwrites && !context.is_synthetic()).then_some(Claim::Certain)
}

fn check(context: &Context) -> Vec<Finding> {
    // The two objects of a paired sample share all but their name, so a name that is made from them proves nothing.
    let wanted = |id: &ObjectId| !context.is_synthetic() || id.name.origin().join(id.namespace.origin()).is_none();
    let installed = context.outcome.installed().iter().filter(|object| is_instance(&object.id().kind));
    let mut writers: FxHashMap<_, Writer> = installed.map(|object| (object.id(), (None, object.as_ref()))).collect();
    let (mut conflicts, mut counted) = (Vec::new(), FxHashSet::default());
    for (instance, object) in context.outcome.rendered().filter(|(_, object)| wanted(object.id())) {
        match writers.entry(object.id()) {
            Entry::Vacant(vacant) => drop(vacant.insert((Some(instance), object))),
            Entry::Occupied(_) if has_failed_over(instance, object) => {}
            Entry::Occupied(first) => {
                let (first, conflict) = (*first.get(), |first| Conflict { first, instance, object });
                conflicts.push((Some(instance), conflict(first)));
                // The first writer counts among the instances too, once.
                let other = first.0.filter(|other| other.id() != instance.id() && counted.insert(object.id()));
                conflicts.extend(other.map(|other| (Some(other), conflict(first))));
            }
        }
    }
    context.report(conflicts, |conflict| name_of(conflict.object), describe)
}

fn has_failed_over(instance: &Instance, object: &Object) -> bool {
    instance.failures().any(
        |failure| matches!(failure, Failure::Unsettled(Unsettled::OverwritesAncestor(child)) if child.id() == object.id()),
    )
}

fn name_of(object: &Object) -> Span {
    object.span_of(&path!["metadata", "name"])
}

fn describe(&Conflict { first: (other, earlier), instance, object }: &Conflict) -> Finding {
    let (id, name) = (object.id(), instance.id().key());
    let mut error = match other {
        None => Diagnostic::error(format!("{name} renders {id}, which the input installs itself"))
            .note("the child replaces that instance, and all that it rendered is deleted")
            .help("give children a prefix that no other instance's name starts with"),
        Some(other) if other.id() == instance.id() => Diagnostic::error(format!("{name} renders {id} twice"))
            .note("both are applied in turn, so the first is lost")
            .help("make the names differ; parts that are joined by `-` can collide, as a-b + c and a + b-c do"),
        Some(other) => Diagnostic::error(format!("{} and {name} both render {id}", other.id().key()))
            .note("each overwrites the other and stays Ready, and deleting either may delete the object")
            .help("put what tells the instances apart into the object's name or namespace, or render it in one only"),
    };
    let earlier = name_of(earlier).in_file();
    if earlier != name_of(object).in_file() {
        error = error.related(earlier, "first written here");
    }
    RULE.finding(error)
}
