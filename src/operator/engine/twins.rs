//! An operator with two groups copies each object of the former into the current one. Of such twins, one counts.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::cluster::{Object, ObjectId, Store};
use crate::operator::controllers::is_former;
use crate::operator::{stored_id, twin_of};

/// Chooses the one that is installed, and otherwise the one in the current group.
pub(super) struct Twins<'a> {
    installed: FxHashSet<&'a ObjectId>,
    snapshot: &'a Store,
}

impl<'a> Twins<'a> {
    pub fn new(installed: &'a [Arc<Object>], snapshot: &'a Store) -> Self {
        let ids = installed.iter().map(|object| object.id());
        Self { installed: ids.filter(|id| twin_of(id).is_some()).collect(), snapshot }
    }

    /// The twin that counts in place of `id`, if one does.
    pub fn replacement(&self, id: &ObjectId) -> Option<ObjectId> {
        let twin = twin_of(id)?;
        let rank = |id: &ObjectId| {
            let stored = stored_id(id);
            let is_installed = self.installed.contains(&stored);
            let exists = is_installed || self.snapshot.get(&stored).is_some();
            exists.then(|| (is_installed, !is_former(&id.kind)))
        };
        (rank(&twin) > rank(id)).then_some(twin)
    }

    /// The objects of the snapshot that do not count.
    pub fn replaced(&self) -> impl Iterator<Item = &'a ObjectId> {
        let kinds = self.snapshot.kinds().filter(|kind| twin_of(&kind.named("", "")).is_some());
        kinds.flat_map(|kind| self.snapshot.list(kind)).map(|it| it.id()).filter(|id| self.replacement(id).is_some())
    }
}
