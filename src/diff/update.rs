//! What writing an object over an earlier one changes.

use std::sync::Arc;

use super::plan::Held;
use super::{Edit, FieldChange, Hop, IgnoredPath, Options, Route, fields, live};
use crate::cluster::Object;
use crate::cluster::admission::{self, Problem};
use crate::operator::{Outcome, owner_of};
use crate::value::{FieldPath, Value};

/// The difference between what the server stores before and after.
pub(super) struct Update {
    pub fields: Vec<FieldChange>,
    pub refusals: Vec<Problem>,
    pub caveats: Vec<Caveat>,
}

/// Something about a field that is no change, or not the one that its author would expect.
pub(super) struct Caveat {
    pub kind: CaveatKind,
    pub object: Arc<Object>,
    pub path: FieldPath,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CaveatKind {
    /// The object is new to its instance, but not to the cluster.
    Exists,
    /// The field is no longer rendered, and stays all the same.
    LeftBehind,
    /// The Template's `sync.ignoreFields` covers all that differs, so nothing is applied.
    NotApplied,
    /// The snapshot has a placeholder in place of the value.
    NotCompared,
}

impl Caveat {
    pub fn of_creation(Held { owned, object }: Held, new: &Outcome) -> Option<Self> {
        let existing = new.inputs().snapshot.get(object.id())?;
        let is_own = owner_of(existing).is_some_and(|(owner, _)| owner == *owned.instance.id());
        let path = crate::path!["metadata", "name"];
        (!is_own).then(|| Self { kind: CaveatKind::Exists, object: Arc::clone(object), path })
    }
}

impl Update {
    /// `before` is a live object if `is_live`, and else an earlier render.
    pub fn of(before: &Object, held: Held, is_live: bool, new: &Outcome, options: &Options) -> Self {
        let (Held { owned, object }, schemas) = (held, new.schemas());
        let (from, to) = if is_live {
            live::comparable(before, held, schemas)
        } else {
            (admission::stored(before, schemas), admission::stored(object, schemas))
        };
        let mut update = Self { fields: fields(&from, &to), refusals: Vec::new(), caveats: Vec::new() };
        if is_live {
            update.set_aside_placeholders(object, [&from, &to]);
        } else {
            update.set_aside(CaveatKind::NotCompared, object, replaces_a_placeholder);
        }
        update.set_aside(CaveatKind::LeftBehind, object, |field| {
            matches!(field.edit, Edit::Removed(_)) && owned.controller.leaves_behind(before, &field.path())
        });
        let exempt = if update.fields.is_empty() { Vec::new() } else { exempt_from_drift(held, new) };
        if update.fields.iter().all(|field| exempt.iter().any(|path| path.covers(&field.route))) {
            update.set_aside(CaveatKind::NotApplied, object, |_| true);
        }
        // JSON that is only spelt another way is no field change, but an immutable object refuses it all the same.
        if !update.fields.is_empty() || (from != to && update.caveats.is_empty()) {
            update.refusals = admission::refused_update(before, object, schemas);
        }
        // Last, because the operator acts on a field whether or not it is reported.
        update.fields.retain(|field| !is_ignored(&field.route, object, &options.ignored));
        update.caveats.retain(|caveat| !is_ignored(&Route::from(&caveat.path), object, &options.ignored));
        update
    }

    fn set_aside(&mut self, kind: CaveatKind, object: &Arc<Object>, applies: impl Fn(&FieldChange) -> bool) {
        let fields = self.fields.extract_if(.., |field| applies(field));
        self.caveats.extend(fields.map(|field| Caveat { kind, object: Arc::clone(object), path: field.path() }));
    }

    /// Against a live object, even two placeholders that are alike say nothing of the values behind them.
    fn set_aside_placeholders(&mut self, object: &Arc<Object>, sides: [&Value; 2]) {
        self.fields.retain(|field| !matches!(field.edit, Edit::Replaced { .. }) || placeholders(field) == 0);
        for side in sides.into_iter().filter(|side| side.origin().is_placeholder()) {
            side.walk(&mut |path, value| {
                if value.as_string().is_some_and(|text| text.origin().is_placeholder()) {
                    let (kind, object) = (CaveatKind::NotCompared, Arc::clone(object));
                    self.caveats.push(Caveat { kind, object, path: path.clone() });
                }
            });
        }
    }
}

/// Between two renders of one placeholder, what differs is the text around it, which is a real change.
fn replaces_a_placeholder(field: &FieldChange) -> bool {
    matches!(field.edit, Edit::Replaced { .. }) && placeholders(field) == 1
}

fn placeholders(field: &FieldChange) -> usize {
    field.edit.sides().into_iter().flatten().filter(|side| side.origin().is_placeholder()).count()
}

/// The server keeps a Secret's `stringData` in `data`, so either name will do.
fn is_ignored(route: &Route, object: &Object, ignored: &[IgnoredPath]) -> bool {
    let is_covered = |route: &Route| ignored.iter().any(|path| path.covers(route));
    match &route.0[..] {
        _ if is_covered(route) => true,
        [Hop::Key(top), rest @ ..] if *top == "data" && object.is("", "Secret") => {
            is_covered(&Route([&[Hop::Key("stringData".into())], rest].concat()))
        }
        _ => false,
    }
}

fn exempt_from_drift(Held { owned, .. }: Held, new: &Outcome) -> Vec<IgnoredPath> {
    let definition = new.instance(owned.instance.id()).and_then(|instance| instance.reconciliation.definition.as_ref());
    let written = definition.into_iter().flat_map(|definition| owned.controller.exempt_from_drift(&definition.object));
    written.filter_map(|path| IgnoredPath::parse(path.as_str()?).ok()).collect()
}
