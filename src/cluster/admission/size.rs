//! The limits on a whole object.

use super::ProblemKind;
use super::field::ObjectField;
use super::problem::Phase;
use crate::cluster::Object;
use crate::value::Value;

const REQUEST_BYTES: usize = 3 << 20;
/// etcd's default. A dry run does not reach etcd, so only the real write fails.
const STORED_BYTES: usize = 3 << 19;

pub(super) fn check(root: &ObjectField, object: &Object) {
    let bytes = text_bytes(root.value);
    // These two are stored decoded, and have a lower limit of their own.
    let has_own_limit = || object.is("", "Secret") || object.is("", "ConfigMap");
    let (phase, message) = if bytes > REQUEST_BYTES {
        (Phase::Request, format!("Request entity too large: limit is {REQUEST_BYTES}"))
    } else if bytes > STORED_BYTES && !has_own_limit() {
        (Phase::Storage, "etcdserver: request is too large".into())
    } else {
        return;
    };
    root.refuse_at(phase, ProblemKind::TooLarge, message, format_args!("it holds {bytes} bytes of text: split it up"));
}

/// The bytes of all keys and strings, which no encoding can do without.
fn text_bytes(value: &Value) -> usize {
    match value {
        Value::Str(text) => text.len(),
        Value::List(list) => list.iter().map(text_bytes).sum(),
        Value::Map(map) => map.entries().iter().map(|(key, value)| key.len() + text_bytes(value)).sum(),
        _ => 0,
    }
}
