//! A live object, cut down to the fields that its template sets or used to set.

use super::plan::Held;
use crate::cluster::Object;
use crate::cluster::admission::{self, Comparison};
use crate::cluster::schema::Schemas;
use crate::json::{self, Numbers};
use crate::operator::controller_of;
use crate::path;
use crate::value::{FieldPath, Step, Value};

/// The live object and the rendered one, so that they differ only where writing would change something.
pub(super) fn comparable(live: &Object, Held { owned, object }: Held, schemas: &Schemas) -> (Value, Value) {
    let stamped = owned.controller.stamp(&owned.instance, object.value());
    let written = object.with_value(without_overruled(object.value(), &stamped));
    let Comparison { live: mut from, rendered: mut to } = admission::against_live(&written, live, schemas);
    // A snapshot shows the version that was asked for, not the one that was written.
    from = from.with_at(&path!["apiVersion"], to["apiVersion"].clone());
    if controller_of(object).is_some() {
        // Nobody else writes to the spec of a child, so a parameter that is only there is one that goes.
        let with_spec =
            |cut: Value, whole| cut.with_at(&path!["spec"], admission::stored(whole, schemas)["spec"].clone());
        (from, to) = (with_spec(from, live), with_spec(to, object));
    } else if let Some(managed) = owned.controller.managed_fields(live) {
        let sides = Managed { live: live.value(), sent: &admission::served(&stamped) };
        from = sides.restore_dropped(managed, from);
    }
    (from, to)
}

/// Where the operator overwrites a label or an annotation of the template's, the template's value counts for nothing.
fn without_overruled(rendered: &Value, stamped: &Value) -> Value {
    let paths = ["labels", "annotations"].into_iter().flat_map(|field| {
        rendered["metadata"][field].entries().iter().map(move |(key, _)| path!["metadata", field, key])
    });
    let overruled = paths.filter(|path: &FieldPath| rendered.at(path) != stamped.at(path));
    overruled.fold(rendered.clone(), |value, path| value.without_at(&path))
}

/// One field, as it is in the cluster and as the operator would send it.
#[derive(Clone, Copy)]
struct Managed<'a> {
    live: &'a Value,
    sent: &'a Value,
}

impl Managed<'_> {
    /// Puts back into `cut` what the operator applied last time and omits now, because the server will remove it.
    ///
    /// `managed` is in the form of `managedFields`: `f:KEY` for a field, `k:JSON` for the item with those keys.
    fn restore_dropped(self, managed: &Value, cut: Value) -> Value {
        managed.entries().iter().fold(cut, |cut, (name, below)| match name.as_bytes() {
            [b'f', b':', key @ ..] => {
                let step = Step::Key(key.into());
                Self::restore(below, cut, step, self.live.get(key), self.sent.get(key))
            }
            [b'k', b':', keys @ ..] => {
                let keys = json::parse(keys, Numbers::Kubernetes).unwrap_or_default();
                let is_it = |item: &Value| has_keys(item, &keys);
                let step = Step::Index(cut.items().iter().position(is_it).unwrap_or(cut.items().len()));
                let [live, sent] = [self.live, self.sent].map(|list| list.items().iter().find(|item| is_it(item)));
                Self::restore(below, cut, step, live, sent)
            }
            _ => cut,
        })
    }

    fn restore(managed: &Value, cut: Value, step: Step, live: Option<&Value>, sent: Option<&Value>) -> Value {
        let (Some(live), at) = (live, [step]) else { return cut };
        let has_parts = managed.entries().iter().any(|(name, _)| *name != ".");
        let restored = match sent.filter(|sent| !sent.is_nil()) {
            None if !has_parts => live.clone(),
            Some(_) if !has_parts => return cut,
            sent => {
                let inside = Managed { live, sent: sent.unwrap_or(&Value::Nil) };
                inside.restore_dropped(managed, cut.at(&at).cloned().unwrap_or_default())
            }
        };
        if restored.is_nil() { cut } else { cut.with_at(&at, restored) }
    }
}

/// A key that the item lacks is one that the server defaults, such as a port's protocol.
fn has_keys(item: &Value, keys: &Value) -> bool {
    keys.entries().iter().all(|(key, wanted)| item.get(key).is_none_or(|found| found == wanted))
}
