//! What all the instances of a round have in common.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::access::Revocations;
use super::tree::Tree;
use crate::cluster::admission::Policies;
use crate::cluster::schema::Schemas;
use crate::cluster::{GroupKind, Kinds, Object, ObjectId, Server};
use crate::gotemplate::{MissingKey, Settings};
use crate::operator::controllers::coded_kinds;
use crate::operator::{Charts, Definitions, Inputs, Options};

/// A reconciliation stays valid only for as long as its environment is the very same.
pub struct Environment {
    pub options: Options,
    pub charts: Arc<dyn Charts>,
    pub definitions: Arc<Definitions>,
    pub server: Server,
    pub(super) revocations: Revocations,
    crds: Vec<Arc<Object>>,
}

impl Environment {
    /// The environment once the instances of `tree` have applied their objects: `previous`, if that is no different.
    pub(super) fn of(
        inputs: &Inputs,
        tree: &Tree,
        revocations: Revocations,
        previous: Option<&Arc<Self>>,
    ) -> Arc<Self> {
        let crd = GroupKind::crd();
        let installed = inputs.installed.iter().filter(|object| object.id().kind == crd);
        let in_cluster = inputs.snapshot.list(&crd).chain(installed).chain(tree.owned_of(|kind| *kind == crd));
        let crds: Vec<_> = inputs.schemas.iter().chain(in_cluster).cloned().collect();
        let in_cluster = crds.iter().skip(inputs.schemas.len()).map(Arc::as_ref);
        let guessed = inputs.snapshot.kinds().filter(|kind| !Kinds::is_standard(kind));
        let stored = guessed.flat_map(|kind| inputs.snapshot.list(kind));
        let kinds = Kinds::new(crds.iter().map(Arc::as_ref), stored.map(Arc::as_ref));
        let kinds = kinds.served_by(&inputs.discovery, inputs.options.kube_version.as_deref(), in_cluster);
        let policies = Policies::new(&inputs.snapshot, &inputs.installed);
        let is_same = |previous: &&Arc<Self>| {
            previous.options == inputs.options
                && Arc::ptr_eq(&previous.definitions, &inputs.definitions)
                && Arc::ptr_eq(&previous.charts, &inputs.charts)
                && previous.server.kinds == kinds
                && previous.server.policies == policies
                && previous.revocations == revocations
                && previous.crds.iter().map(|crd| crd.spec()).eq(crds.iter().map(|crd| crd.spec()))
        };
        if let Some(previous) = previous.filter(is_same) {
            return Arc::clone(previous);
        }
        let schemas = Schemas::new(&crds).with_coded(coded_kinds(inputs.options.release));
        Arc::new(Self {
            options: inputs.options.clone(),
            charts: Arc::clone(&inputs.charts),
            definitions: Arc::clone(&inputs.definitions),
            server: Server { kinds, schemas, policies },
            revocations,
            crds,
        })
    }

    /// Each instance has a random stream of its own, so that adding a tenant changes no other.
    pub fn settings(&self, instance: &ObjectId, missing_key: MissingKey) -> Settings {
        let Options { limits, now, seed, .. } = self.options;
        let seed = Sha256::new().chain_update(seed).chain_update(instance.key()).finalize().into();
        Settings { missing_key, limits, now, seed }
    }

    /// `object` in `namespace`, if its kind is namespaced and it names none.
    pub fn placed(&self, object: Object, namespace: &str) -> Object {
        if !self.server.kinds.is_namespaced(&object.id().kind) {
            object.cluster_scoped()
        } else if object.namespace().is_empty() {
            object.with_value(object.value().with_at(&crate::path!["metadata", "namespace"], namespace))
        } else {
            object
        }
    }
}
