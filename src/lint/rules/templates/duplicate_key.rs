//! `duplicate-key`: a mapping with the same key twice.

use std::hash::Hasher;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::glued_separator;
use crate::cluster::Place;
use crate::input::MissingSeparator;
use crate::lint::probe::Sample;
use crate::lint::{Check, Context, Finding, Rule};
use crate::operator::Instance;
use crate::source::{Diagnostic, Severity, Span};
use crate::value::FieldPath;
use crate::yaml::{Outline, may_repeat_a_key};

pub const RULE: Rule = Rule {
    id: "duplicate-key",
    severity: Severity::Warning,
    text: include_str!("duplicate_key.md"),
    checks: &[Check::Outcome(check), Check::Outcome(check_snapshot)],
    samples: &[Sample::Typical, Sample::Paired],
    ..Rule::DEFAULTS
};

/// The path of a key, and its earlier and its later place.
type Duplicate = (FieldPath, Span, Span);

fn check(context: &Context) -> Vec<Finding> {
    // Synthetic values are often alike where real ones are not, so there only literal keys count.
    let wanted = |key: &Span| !context.is_synthetic() || key.in_file().text() == key.text();
    let documents = documents(context);
    let layouts: Vec<_> = documents.par_iter().map(|(_, document)| layout(document.text())).collect();
    // A fleet's documents differ in their values alone, so one of each layout shows whether any of them has a
    // duplicate.
    let samples: FxHashMap<_, _> = layouts.iter().zip(&documents).collect();
    let is_faulty =
        |document: &Span| may_repeat_a_key(document.text()) && !Outline::of(document).duplicate_keys().is_empty();
    let faulty: FxHashSet<_> =
        samples.into_par_iter().filter(|(_, (_, document))| is_faulty(document)).map(|(layout, _)| layout).collect();
    let suspects = documents.par_iter().zip(&layouts).filter(|(_, layout)| faulty.contains(layout));
    let duplicates: Vec<_> = suspects
        .filter(|((instance, _), _)| !glued_separator::is_behind(*instance, context))
        .flat_map_iter(|((instance, document), _)| {
            Outline::of(document).duplicate_keys().into_iter().map(|duplicate| (*instance, duplicate))
        })
        .filter(|(_, (_, earlier, later))| wanted(earlier) && wanted(later))
        .collect();
    context.report(duplicates, |(_, _, later)| later.clone(), describe)
}

/// A snapshot is not linted, but an object lost from it changes what everything else is judged on.
fn check_snapshot(context: &Context) -> Vec<Finding> {
    let project = context.project;
    let is_installed = |span: &Span| project.sources.iter().any(|source| Arc::ptr_eq(source, span.source()));
    let lost = project.warnings.iter().filter(|warning| warning.cause::<MissingSeparator>().is_some());
    let in_snapshot = lost.filter(|warning| !context.is_synthetic() && !warning.span().is_some_and(is_installed));
    in_snapshot.map(|warning| RULE.finding(warning.clone())).collect()
}

/// The text of every installed and rendered object, and the values that instances give to charts.
fn documents<'a>(context: &Context<'a>) -> Vec<(Option<&'a Instance>, Span)> {
    let of_objects = context.objects().filter_map(|(instance, object)| Some((instance, object.place()?)));
    let mut documents: Vec<_> =
        of_objects.map(|(instance, place)| (instance, Place::document(place).clone())).collect();
    // The items of a List share a document.
    documents.dedup_by(|(_, one), (_, other)| one == other);
    for instance in context.outcome.instances().iter().filter(|instance| instance.reconciliation.chart.is_some()) {
        let values = instance.reconciliation.rendering.iter().flat_map(|rendering| &rendering.output);
        documents.extend(values.map(|values| (Some(instance), values.whole())));
    }
    documents
}

/// A hash of each line's indentation, dashes, brackets and whatever may be a key, without the values.
fn layout(document: &str) -> u64 {
    let mut hasher = FxHasher::default();
    for piece in
        document.as_bytes().split_inclusive(|byte| matches!(byte, b':' | b',' | b'{' | b'}' | b'[' | b']' | b'\n'))
    {
        let lead = piece.iter().take_while(|byte| matches!(byte, b' ' | b'-')).count();
        let (body, end) = piece.split_at(piece.len().saturating_sub(1));
        hasher.write(if end == b":" { body } else { &piece[..lead] });
        hasher.write(end);
    }
    hasher.finish()
}

fn describe((path, earlier, _): &Duplicate) -> Finding {
    let warning = Diagnostic::warning(format!("{} is set twice, and its first value is lost", path.undotted()))
        .related(earlier.in_file(), "first set here")
        .help("remove or rename one of the two; if they belong to two objects, put `---` between those");
    RULE.finding(warning)
}
