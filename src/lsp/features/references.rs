//! The fields of definitions and instances that name a definition or a parameter.

use std::sync::Arc;

use rayon::prelude::*;

use crate::cluster::{Object, ObjectId};
use crate::lsp::position::is_same_file;
use crate::operator::{Definition, Instance, Outcome};
use crate::path;
use crate::source::Span;
use crate::value::{Step, Str};

/// The definitions that the field at the cursor names: in their own `metadata`, or in an instance.
pub fn definitions_named_at(cursor: &Span, outcome: &Outcome) -> Vec<ObjectId> {
    let own =
        |it: Arc<Definition>| is_on(cursor, &it.object, &path!["metadata", "name"]).then(|| it.object.id().clone());
    let referred = |instance: &Instance| {
        let reconciliation = &instance.reconciliation;
        is_on(cursor, &instance.written, &reconciliation.spec().definition_at).then(|| reconciliation.definition_id())
    };
    let mut ids: Vec<_> = outcome.definitions().into_par_iter().filter_map(own).collect();
    ids.par_extend(outcome.instances().par_iter().filter_map(referred));
    ids.sort();
    ids.dedup();
    ids
}

/// The parameter whose name an instance gives at the cursor, and that instance's definition.
pub fn parameter_named_at<'a>(cursor: &Span, outcome: &'a Outcome) -> Option<(&'a Definition, &'a Str)> {
    outcome.instances().par_iter().find_map_first(|instance| {
        let mut given = instance.reconciliation.spec().parameters.iter();
        let named = given.find(|parameter| is_on(cursor, &instance.written, &parameter.at.child("name")))?;
        Some((instance.reconciliation.definition.as_deref()?, &named.name))
    })
}

/// Whether the cursor is on the key or the value of a field. A value that a template computes takes the rest of its line.
fn is_on(cursor: &Span, object: &Object, field: &[Step]) -> bool {
    // Finding a field in its file may replay a render, so the cheap test comes first.
    let Some(Step::Key(name)) = field.last() else { return false };
    if !cursor.enclosing_line().text().contains(&*name.to_str()) {
        return false;
    }
    let located = object.locate(field);
    let Some(key) = located.key.filter(|_| located.exact).map(|key| key.in_file()) else { return false };
    let end = || located.value.exact_in_file().unwrap_or_else(|| key.enclosing_line()).end();
    is_same_file(&key, cursor) && key.start() <= cursor.start() && cursor.start() <= end()
}
