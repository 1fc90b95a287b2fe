//! The fields that an update changes, less those that cannot be compared or are to be ignored.

use std::sync::Arc;

use super::Options;
use super::caveat::{Caveat, CaveatKind};
use crate::cluster::Object;
use crate::compare::{Edit, FieldChange, Hop, IgnoredPath, Route, fields};
use crate::operator::Update;
use crate::path;
use crate::value::Value;

pub(super) struct FieldChanges {
    pub fields: Vec<FieldChange>,
    pub caveats: Vec<Caveat>,
}

impl FieldChanges {
    /// `is_live` is whether the object before comes from a snapshot, and not from an earlier render.
    pub fn of(object: &Arc<Object>, update: &Update, is_live: bool, options: &Options) -> Self {
        let left_behind =
            update.left_behind.iter().map(|path| Caveat::new(CaveatKind::LeftBehind, object, path.clone()));
        let mut changes = Self { fields: fields(&update.before, &update.after), caveats: left_behind.collect() };
        if is_live {
            changes.set_aside_placeholders(object, &update.after);
        } else {
            changes.set_aside(CaveatKind::NotCompared, object, replaces_a_placeholder);
        }
        if update.is_skipped {
            changes.set_aside(CaveatKind::NotApplied, object, |_| true);
        }
        if update.is_exempt {
            changes.set_aside(CaveatKind::Exempt, object, |_| true);
        }
        if update.lacks_ownership {
            changes.caveats.push(Caveat::new(CaveatKind::NoOwnership, object, path!["metadata", "name"]));
        }
        // Last, because the operator acts on a field whether or not it is reported.
        changes.fields.retain(|field| !is_ignored(&field.route, object, &options.ignored));
        changes.caveats.retain(|caveat| !is_ignored(&Route::from(&caveat.path), object, &options.ignored));
        changes
    }

    fn set_aside(&mut self, kind: CaveatKind, object: &Arc<Object>, applies: impl Fn(&FieldChange) -> bool) {
        let fields = self.fields.extract_if(.., |field| applies(field));
        self.caveats.extend(fields.map(|field| Caveat::new(kind, object, field.path())));
    }

    /// Against a live object, even two placeholders that are alike say nothing of the values behind them.
    fn set_aside_placeholders(&mut self, object: &Arc<Object>, after: &Value) {
        self.set_aside(CaveatKind::NotCompared, object, |field| {
            matches!(field.edit, Edit::Replaced { .. }) && placeholders(field) > 0
        });
        if after.origin().is_placeholder() {
            after.walk(&mut |path, value| {
                if value.as_string().is_some_and(|text| text.origin().is_placeholder()) {
                    self.caveats.push(Caveat::new(CaveatKind::NotCompared, object, path.clone()));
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
