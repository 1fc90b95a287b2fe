//! Capturing what an extension needs of a cluster, read-only, through the user's own kubectl.
//!
//! What children read is known only once their parent has rendered. So the capture settles the input, fetches what
//! was asked for, and repeats until nothing new is.

mod kubectl;
mod redact;
mod wanted;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use kubectl::{Fetch, Kubectl};
use rayon::prelude::*;
pub use redact::{without_noise, without_secrets};

use crate::cluster::{GroupKind, Object, ObjectId, Store};
use crate::input::Loader;
use crate::limits::Limit;
use crate::operator::{Inputs, Outcome, controller_of, is_instance, owner_of, settle};
use crate::source::Diagnostic;

/// The first line of a snapshot file, by which fanout knows that it may replace it. It can never change.
pub const HEADER: &str = "# Written by fanout snapshot.";

/// The part of a cluster that an input needs.
pub struct Capture {
    pub objects: Store,
    /// The input, settled on those objects.
    pub outcome: Outcome,
    pub warnings: Vec<Diagnostic>,
}

/// Fetches what `inputs` read and own. Their own snapshot plays no part.
pub fn capture(inputs: &Inputs, kubectl: &Kubectl) -> Result<Capture, Diagnostic> {
    let mut cluster = Explored {
        kubectl,
        inputs,
        done: BTreeSet::new(),
        seen: BTreeMap::new(),
        kept: BTreeSet::new(),
        warnings: Vec::new(),
    };
    for _ in 0..inputs.options.limits.get(Limit::Rounds) {
        let objects = cluster.store();
        let outcome = settle(&Inputs { snapshot: objects.clone(), ..inputs.clone() });
        // A CRD decides the scope of its kind, and with it how that is read.
        let is_growing = cluster.fetch_crds(&outcome)?
            || cluster.fetch(wanted::objects(&outcome))? | cluster.keep_relevant(&outcome);
        if !is_growing {
            return Ok(Capture { objects, outcome, warnings: cluster.warnings });
        }
    }
    let exceeded = inputs.options.limits.exceeded(Limit::Rounds);
    Err(Diagnostic::error(format!("the instances keep reading new objects: {exceeded}")).help(exceeded.help()))
}

/// What can be seen to be needed without asking the cluster.
pub fn preview(outcome: &Outcome) -> Vec<Fetch> {
    let crds = wanted::custom_kinds(outcome).into_keys().map(|kind| outcome.kinds().qualified_plural(&kind));
    wanted::crds(crds, outcome.kinds()).into_iter().chain(wanted::objects(outcome)).collect()
}

/// As much of a cluster as has been fetched.
struct Explored<'a> {
    kubectl: &'a Kubectl,
    inputs: &'a Inputs,
    done: BTreeSet<Fetch>,
    seen: BTreeMap<ObjectId, Arc<Object>>,
    /// A fetch may bring more than is needed: other extensions' instances, and their objects.
    kept: BTreeSet<ObjectId>,
    warnings: Vec<Diagnostic>,
}

impl Explored<'_> {
    fn store(&self) -> Store {
        let objects: Vec<_> = self.kept.iter().filter_map(|id| self.seen.get(id)).cloned().collect();
        Loader::store(&objects, &[], &self.inputs.options.namespace)
    }

    /// Whether any of `fetches` was new.
    fn fetch(&mut self, mut fetches: Vec<Fetch>) -> Result<bool, Diagnostic> {
        fetches.retain(|fetch| self.done.insert(fetch.clone()));
        let answers: Vec<_> =
            fetches.par_iter().map(|fetch| self.kubectl.get(fetch, &self.inputs.options.limits)).collect();
        for (fetch, answer) in fetches.iter().zip(answers) {
            match answer? {
                Some(objects) => self.seen.extend(objects.into_iter().map(|object| (object.id().clone(), object))),
                None if fetch.is_expected => {
                    self.warnings.push(Diagnostic::warning(format!("the cluster does not serve {}", fetch.resource)));
                }
                None => {}
            }
        }
        Ok(!fetches.is_empty())
    }

    /// Whether the snapshot gained a CRD.
    fn fetch_crds(&mut self, outcome: &Outcome) -> Result<bool, Diagnostic> {
        let kinds = wanted::custom_kinds(outcome);
        let crd = |name: &str| GroupKind::crd().named("", name);
        let mut names: BTreeMap<_, _> =
            kinds.keys().map(|kind| (kind, outcome.kinds().qualified_plural(kind))).collect();
        if self.fetch(wanted::crds(names.values().cloned(), outcome.kinds()))? {
            // The plural was a guess.
            for (kind, name) in names.iter_mut().filter(|(_, name)| !self.seen.contains_key(&crd(name))) {
                if let Some(plural) = self.kubectl.plural(&kinds[*kind], &kind.kind)? {
                    *name = format!("{plural}.{}", kind.group);
                }
            }
            self.fetch(wanted::crds(names.values().cloned(), outcome.kinds()))?;
        }
        let found: Vec<_> = names.values().map(|name| crd(name)).filter(|id| self.seen.contains_key(id)).collect();
        Ok(self.keep(found))
    }

    /// Keeps what is read, the live form of our instances and of others of our definitions, and all that they own.
    fn keep_relevant(&mut self, outcome: &Outcome) -> bool {
        let queries: BTreeSet<_> =
            wanted::queries(outcome).map(|query| (&query.kind, &query.namespace, query.name.as_ref())).collect();
        let definitions: BTreeSet<_> =
            outcome.definitions().iter().map(|definition| definition.object.id().clone()).collect();
        let is_read = |id: &ObjectId| {
            let everywhere = Default::default();
            [(&id.namespace, Some(&id.name)), (&id.namespace, None), (&everywhere, None)]
                .into_iter()
                .any(|(namespace, name)| queries.contains(&(&id.kind, namespace, name)))
        };
        let is_our_instance = |object: &Object| {
            let definition = || controller_of(object).map(|controller| controller.definition_of(object));
            is_instance(&object.id().kind)
                && (outcome.instance(object.id()).is_some() || definition().is_some_and(|id| definitions.contains(&id)))
        };
        let is_owned = |object: &Object| {
            let owners = std::iter::successors(owner_of(object), |(it, _)| owner_of(self.seen.get(&it.instance)?));
            let owners = owners.map(|(owner, controller)| (owner.instance, controller));
            owners.take(self.seen.len()).any(|(id, _)| outcome.instance(&id).is_some())
        };
        let relevant =
            self.seen.values().filter(|object| is_read(object.id()) || is_our_instance(object) || is_owned(object));
        self.keep(relevant.map(|object| object.id().clone()).collect())
    }

    fn keep(&mut self, ids: Vec<ObjectId>) -> bool {
        let before = self.kept.len();
        self.kept.extend(ids);
        self.kept.len() > before
    }
}
