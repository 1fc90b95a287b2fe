//! Following the marks of ownership on stored objects.

use crate::cluster::{Object, ObjectId, Store};
use crate::operator::owner_of;

/// The instance that owns `object`, the one that owns that, and so on as far as `cluster` holds them.
pub(super) fn owners(object: &Object, cluster: &Store) -> Vec<ObjectId> {
    let (mut owners, mut owned) = (Vec::new(), Some(object));
    while let Some((owner, _)) = owned.and_then(owner_of).filter(|(owner, _)| !owners.contains(&owner.instance)) {
        owned = cluster.get(&owner.instance).map(AsRef::as_ref);
        owners.push(owner.instance);
    }
    owners
}
