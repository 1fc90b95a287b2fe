//! Fixes to the fields of objects.

mod block;
mod field;
mod grant;

use std::sync::Arc;

use crate::cluster::ObjectId;
use crate::operator::{Definition, HELM_POLICY, Outcome};
use crate::path;
use crate::source::{Applicability, Fix};

pub use grant::grant;

pub fn keep(objects: &[ObjectId], outcome: &Outcome) -> Option<Fix> {
    let unkept = outcome.installed().iter().filter(|object| objects.contains(object.id()));
    let at = path!["metadata", "annotations", HELM_POLICY];
    let mut edits: Vec<_> = unkept.map(|object| field::set(object, &at, "keep")).collect::<Option<_>>()?;
    // A loop in a chart writes several objects from the same lines.
    edits.sort_by_key(|edit| (edit.span().source().name().to_owned(), edit.span().start()));
    edits.dedup();
    Some(Fix { description: format!("add `{HELM_POLICY}: keep`"), applicability: Applicability::Safe, edits })
}

/// `definitions` are in the order of their identities.
pub fn sync(id: &ObjectId, definitions: &[Arc<Definition>]) -> Option<Fix> {
    let definition = &definitions[definitions.binary_search_by_key(&id, |it| it.object.id()).ok()?];
    let edit = field::set(&definition.object, &definition.spec.sync.as_ref()?.mode_at, "revert")?;
    Some(Fix { description: "set the mode to `revert`".into(), applicability: Applicability::Safe, edits: vec![edit] })
}
