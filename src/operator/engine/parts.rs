//! An instance that writes into many namespaces, with an outcome for each.
//!
//! It has one *part* for each: itself, with that namespace in its identity. A part is reconciled like a child, so it
//! fails, freezes and owns objects alone, but it is stored nowhere.

use std::sync::Arc;

use super::prior_state::PriorCluster;
use crate::cluster::Object;
use crate::operator::{Activity, Instance, whole_of};
use crate::path;
use crate::value::Str;

pub(super) fn part(whole: &Object, namespace: &Str) -> Arc<Object> {
    Arc::new(whole.with_value(whole.value().with_at(&path!["metadata", "namespace"], namespace)))
}

/// One that fails before it knows its targets keeps the parts that it had, and so their objects.
pub(super) fn of(whole: &Instance, prior: &PriorCluster) -> Vec<Arc<Object>> {
    let stored = &whole.reconciliation.instance;
    if whole.is_applied() {
        whole.reconciliation.parts.iter().map(|namespace| part(stored, namespace)).collect()
    } else if whole.activity == Activity::Render && whole.is_split() {
        let earlier = prior.instance_ids().filter(|id| whole_of(id).as_ref() == Some(whole.id()));
        earlier.map(|id| part(stored, &id.namespace)).collect()
    } else {
        Vec::new()
    }
}
