//! The fields that the API server gives an object when it first stores it.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use crate::cluster::{Object, ObjectId};
use crate::operator::Options;
use crate::value::Map;
use crate::{map, path};

/// Keeps the `uid`, `creationTimestamp` and `status` of the `live` object. A new one gets a derived uid and the clock.
pub(super) fn with_server_fields(object: &Object, live: Option<&Arc<Object>>, options: &Options) -> Object {
    let kept = |field: &str| {
        live.and_then(|live| live.metadata().get(field)).or_else(|| object.metadata().get(field)).cloned()
    };
    let server_fields = map! {
        "uid" => kept("uid").unwrap_or_else(|| derived_uid(object.id()).into()),
        "creationTimestamp" => kept("creationTimestamp").unwrap_or_else(|| options.timestamp().into()),
    };
    let metadata = object.metadata().as_map().map_or_else(Map::default, Map::clone);
    let metadata = if object.namespace().is_empty() { metadata.without("namespace") } else { metadata };
    let value = object.value().with_at(&path!["metadata"], metadata.with_all(server_fields.entries().iter().cloned()));
    object.with_value(match live.and_then(|live| live.value().get("status")) {
        Some(status) => value.with_at(&path!["status"], status.clone()),
        None => value,
    })
}

/// A UUID that depends on the identity alone.
pub(in crate::operator) fn derived_uid(id: &ObjectId) -> String {
    let digest = Sha256::digest([&*id.kind.group, &id.kind.kind, &id.namespace, &id.name].join(&0));
    let mut bytes = std::array::from_fn(|index| digest[index]);
    // Goldens hold these uids, and all of them have the variant digit `a`.
    bytes[8] = bytes[8] & 0x0f | 0xa0;
    uuid::Builder::from_random_bytes(bytes).into_uuid().to_string()
}
