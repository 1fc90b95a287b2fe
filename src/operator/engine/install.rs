//! Installing the input: what Helm or kubectl does before any operator runs.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::prior_state::PriorCluster;
use super::server_fields::with_server_fields;
use super::twins::Twins;
use super::write::{Existing, body_of};
use super::{Effects, Environment, Refusal, Removal, Update, Write};
use crate::cluster::admission::{Effect, Problem, Verdict};
use crate::cluster::{Method, Object, Request, Server, Store, mto};
use crate::operator::{Disposal, Failure, Inputs, Options, RemovalReason, controller_of};
use crate::source::Diagnostic;

/// The annotation with which an object outlives its chart.
pub const HELM_POLICY: &str = "helm.sh/resource-policy";

/// Like a server-side apply, an upgrade removes the fields that the last one set, and keeps those of others.
const UPGRADE: Method = Method::Apply { manager: "helm" };

/// The cluster once the input is installed.
pub(super) struct Installation {
    /// The snapshot, under what is installed and simulated.
    pub base: Store,
    /// As written, plus the defaulted namespace. Of two with one identity, only the later is here.
    pub installed: Vec<Arc<Object>>,
    /// As the server stores them. An instance or a definition that it refuses is not among them.
    pub accepted: Vec<Arc<Object>>,
    pub refusals: Vec<Failure>,
    pub warnings: Vec<Diagnostic>,
}

impl Installation {
    /// `installed` is the result of [`placed`].
    pub fn of(installed: Vec<Arc<Object>>, snapshot: &Store, environment: &Environment) -> Self {
        let Environment { server, options, .. } = environment;
        let (mut accepted, mut refusals) = (Vec::new(), Vec::new());
        for object in &installed {
            let request = Request::create(object, UPGRADE);
            let verdict = controller_of(object).map(|_| server.judge(request));
            if let Some(verdict) = verdict.filter(Verdict::is_refused) {
                refusals.extend(Failure::refusals(object, &verdict));
                continue;
            }
            let stored = object.with_value(server.stored(request));
            accepted.push(Arc::new(with_server_fields(&stored, snapshot.get(object.id()), options)));
        }
        let mut base = snapshot.clone();
        for replaced in Twins::new(&installed, snapshot).replaced() {
            base.remove(replaced);
        }
        accepted.iter().for_each(|object| base.insert(Arc::clone(object)));

        let mut warnings = Vec::new();
        if options.simulate_mto {
            let simulation = mto::simulate(&base);
            for namespace in simulation.namespaces {
                base.insert(Arc::new(with_server_fields(&namespace, None, options)));
            }
            warnings = simulation.warnings;
        }
        accepted.extend(add_tenant_instances(&mut base, &installed, options));
        Self { base, installed, accepted, refusals, warnings }
    }
}

/// Adds the instances that Tenants ask for to `base`. Returns those that count as installed, as their Tenant is.
fn add_tenant_instances(base: &mut Store, installed: &[Arc<Object>], options: &Options) -> Vec<Arc<Object>> {
    let instances = mto::template_instances(base);
    let Some(controller) = instances.first().and_then(|(_, instance)| controller_of(instance)) else {
        return Vec::new();
    };
    let is_for_their_operator = installed.iter().any(|object| controller.profile().is_defined_by(&object.id().kind));
    let installed: FxHashSet<_> = installed.iter().map(|object| object.id()).collect();
    let mut reconciled = Vec::new();
    for (tenant, instance) in instances {
        let instance = Arc::new(with_server_fields(&instance, base.get(instance.id()), options));
        base.insert(Arc::clone(&instance));
        if is_for_their_operator && installed.contains(&tenant) {
            reconciled.push(instance);
        }
    }
    reconciled
}

/// What `inputs` installs, each object once and in its namespace.
pub(super) fn placed(inputs: &Inputs, environment: &Environment) -> Vec<Arc<Object>> {
    let place = |object: &Arc<Object>| Arc::new(environment.placed(Object::clone(object), &inputs.options.namespace));
    let placed: Vec<_> = inputs.installed.iter().map(place).collect();
    let last: FxHashMap<_, _> = placed.iter().map(|object| (object.id(), object)).collect();
    let twins = Twins::new(&placed, &inputs.snapshot);
    let counts =
        |object: &&Arc<Object>| Arc::ptr_eq(object, last[object.id()]) && twins.replacement(object.id()).is_none();
    placed.iter().filter(counts).cloned().collect()
}

/// The objects that were installed and are no longer.
pub(super) fn uninstalled(prior: &PriorCluster, installed: &[Arc<Object>]) -> Vec<Arc<Object>> {
    let installed: FxHashSet<_> = installed.iter().map(|object| object.id()).collect();
    prior.installed.iter().filter(|object| !installed.contains(object.id())).cloned().collect()
}

/// Whether Helm leaves an object in the cluster when its chart no longer has it.
pub fn is_kept_by_helm(object: &Object) -> bool {
    object.annotation(HELM_POLICY) == Some("keep")
}

/// What the server has against the installed objects that are no operator's. None of it stops an instance.
pub(super) fn problems(installed: &[Arc<Object>], server: &Server) -> Vec<(Arc<Object>, Problem)> {
    let plain = installed.iter().filter(|object| controller_of(object).is_none());
    let problems = plain.flat_map(|object| {
        let verdict = server.judge(Request::create(object, Method::Put));
        verdict.problems.into_iter().map(|problem| (Arc::clone(object), problem))
    });
    problems.collect()
}

/// What installing writes and removes. `snapshot` is what remains of the snapshot.
pub(super) fn effects(installed: &[Arc<Object>], prior: &PriorCluster, snapshot: &Store, server: &Server) -> Effects {
    let earlier: FxHashMap<_, _> = prior.installed.iter().map(|object| (object.id(), object)).collect();
    let mut writes = Vec::new();
    for object in installed {
        let earlier = earlier.get(object.id()).copied();
        let existing = match (prior.live_copy(object.id()), earlier) {
            (Some(live), _) => Some(existing_live(live, earlier.filter(|earlier| earlier.value() != object.value()))),
            (None, Some(earlier)) if earlier.value() != object.value() => Some(existing_as_written(earlier, server)),
            (None, Some(_)) if !prior.is_live => continue,
            (None, _) => None,
        };
        writes.push(write(object, existing.as_ref(), server));
    }
    let removal = |object: Arc<Object>| Removal {
        disposal: if snapshot.get(object.id()).is_some() { Disposal::Orphan } else { Disposal::Delete },
        object,
        instance: None,
        reason: RemovalReason::Pruned,
        denial: None,
    };
    let removals = uninstalled(prior, installed).into_iter().map(removal).collect();
    Effects { untouched: installed.len() - writes.len(), writes, removals, ..Effects::default() }
}

/// `earlier` is another version of the object, which is taken to be the one that was installed last.
fn existing_live(live: &Arc<Object>, earlier: Option<&Arc<Object>>) -> Existing {
    let existing = Existing::in_snapshot(live);
    let last_sent = match controller_of(live) {
        Some(_) => Some(body_of(live)),
        None => earlier.map(|earlier| earlier.value().clone()),
    };
    Existing { last_sent, ..existing }
}

fn existing_as_written(earlier: &Object, server: &Server) -> Existing {
    let stored = earlier.with_value(server.stored(Request::create(earlier, UPGRADE)));
    Existing { object: Arc::new(stored), last_sent: Some(earlier.value().clone()) }
}

fn write(object: &Arc<Object>, existing: Option<&Existing>, server: &Server) -> Write {
    // Helm leaves it to the server to drop unknown fields, so they are no reason to refuse.
    let sent = if controller_of(object).is_some() { Object::clone(object) } else { pruned(object, server) };
    let request = existing.map_or_else(|| Request::create(&sent, UPGRADE), |existing| existing.request(&sent, UPGRADE));
    let verdict = server.judge(request);
    let refusal = verdict
        .is_refused()
        .then(|| Refusal { message: verdict.server_message(object), problem: verdict.problems.first().cloned() });
    let update = existing.map(|existing| Update {
        before: server.comparable(&existing.in_version_of(object, server)),
        after: server.comparable(&object.with_value(server.stored(request))),
        left_behind: Vec::new(),
        is_skipped: false,
        is_exempt: false,
        lacks_ownership: existing.lacks_ownership(UPGRADE),
    });
    Write { object: Arc::clone(object), instance: None, update, refusal }
}

fn pruned(object: &Object, server: &Server) -> Object {
    let problems = server.judge(Request::create(object, Method::Put)).problems;
    let dropped = problems.iter().filter(|problem| problem.effect == Effect::Dropped);
    object.with_value(dropped.fold(object.value().clone(), |value, problem| value.without_at(&problem.path)))
}
