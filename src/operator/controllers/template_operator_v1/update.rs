//! What the operator sends for an object that exists.

use crate::cluster::Object;
use crate::path;
use crate::value::{Map, Value};

/// A JSON merge patch, so a field that is no longer rendered stays. The keys of a Secret or a ConfigMap do not.
pub(super) fn merged(existing: &Object, rendered: &Value) -> Value {
    let mut kept = existing.value().without_at(&path!["metadata", "managedFields"]).without_at(&path!["status"]);
    if existing.is("", "Secret") || existing.is("", "ConfigMap") {
        kept = kept.without_at(&path!["data"]);
    }
    patched(&kept, rendered)
}

/// As in RFC 7386: maps are merged, a null removes its key, and anything else replaces what was there.
fn patched(target: &Value, patch: &Value) -> Value {
    let Value::Map(changes) = patch else { return patch.clone() };
    let untouched = target.entries().iter().filter(|(key, _)| changes.get(key).is_none()).cloned();
    let changed = changes.entries().iter().filter(|(_, change)| !change.is_nil());
    let changed = changed.map(|(key, change)| (key.clone(), patched(target.get(key).unwrap_or(&Value::Nil), change)));
    untouched.chain(changed).collect::<Map>().into()
}
