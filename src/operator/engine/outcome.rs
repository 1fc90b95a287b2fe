//! The settled cluster.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::access::rbac_objects;
use super::{Effects, View, install};
use crate::cluster::admission::Problem;
use crate::cluster::rbac::{Authorizer, Grants, ServiceAccount};
use crate::cluster::schema::Schemas;
use crate::cluster::{GroupKind, KindIndex, Kinds, Object, ObjectId, Server, Store};
use crate::operator::controllers::with_own_grants;
use crate::operator::{Definition, Failure, Inputs, Instance, Phase, Status};
use crate::operator::{controller_of, is_definition, usual_account};
use crate::source::Diagnostic;

/// The tree of instances, and the cluster that they leave.
pub struct Outcome {
    inputs: Inputs,
    pub(in crate::operator) view: View,
    installed: Vec<Arc<Object>>,
    refusals: Vec<Failure>,
    pub(in crate::operator) warnings: Vec<Diagnostic>,
    definitions: OnceLock<Vec<Arc<Definition>>>,
    invalid_definitions: OnceLock<Vec<Diagnostic>>,
    installed_problems: OnceLock<Vec<(Arc<Object>, Problem)>>,
    authorizer: OnceLock<Authorizer>,
}

impl Outcome {
    pub(super) fn new(
        inputs: Inputs,
        view: View,
        installed: Vec<Arc<Object>>,
        refusals: Vec<Failure>,
        warnings: Vec<Diagnostic>,
    ) -> Self {
        let (definitions, invalid_definitions, installed_problems, authorizer) = Default::default();
        Self {
            inputs,
            view,
            installed,
            refusals,
            warnings,
            definitions,
            invalid_definitions,
            installed_problems,
            authorizer,
        }
    }

    /// Its snapshot lacks what the change uninstalled.
    pub const fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// Whether nobody waits for it any more. It may then be partial, and work on it can stop.
    pub fn is_cancelled(&self) -> bool {
        self.inputs.options.cancellation.is_cancelled()
    }

    /// What the input installs, as written plus the defaulted namespace.
    pub fn installed(&self) -> &[Arc<Object>] {
        &self.installed
    }

    /// Why the API server would not take an installed instance or definition. Each is a [`Failure::Refused`].
    pub fn refusals(&self) -> &[Failure] {
        &self.refusals
    }

    /// All that the API server has against the other installed objects, which it would refuse or change.
    pub fn installed_problems(&self) -> &[(Arc<Object>, Problem)] {
        self.installed_problems.get_or_init(|| install::problems(&self.installed, self.server()))
    }

    /// What the instances write and remove, starting from the prior state. Each call works it out.
    pub fn effects(&self) -> Effects {
        self.view.effects(&self.installed)
    }

    /// What installing the input writes and removes, likewise.
    pub fn installation_effects(&self) -> Effects {
        install::effects(&self.installed, &self.view.prior, &self.inputs.snapshot, self.server())
    }

    /// Whether the prior state is that of a snapshot, and not of an earlier outcome.
    pub fn started_live(&self) -> bool {
        self.view.prior.is_live
    }

    /// `None` for an instance that is new.
    pub fn phase_before(&self, instance: &ObjectId) -> Option<Phase> {
        self.view.prior.instance(instance).map(|before| before.phase)
    }

    /// Every reconciled instance, parents before their children, in the same order on every run.
    pub fn instances(&self) -> &[Instance] {
        &self.view.tree.instances
    }

    pub fn instance(&self, id: &ObjectId) -> Option<&Instance> {
        self.view.tree.get(id)
    }

    pub fn roots(&self) -> impl Iterator<Item = &Instance> {
        self.instances().iter().filter(|instance| instance.parent.is_none())
    }

    pub fn children<'a>(&'a self, parent: &'a Instance) -> impl Iterator<Item = &'a Instance> {
        self.view.children(parent)
    }

    /// An instance, its parent, and so on up.
    pub fn lineage<'a>(&'a self, instance: &'a Instance) -> impl Iterator<Item = &'a Instance> {
        self.view.tree.lineage(instance)
    }

    /// Everything that was rendered, with the instance that rendered it.
    pub fn rendered(&self) -> impl Iterator<Item = (&Instance, &Arc<Object>)> {
        self.instances()
            .iter()
            .flat_map(|instance| instance.reconciliation.objects.iter().map(move |object| (instance, object)))
    }

    /// `instance` must be one of this outcome's.
    pub fn status(&self, instance: &Instance) -> &Status {
        self.view.status(instance)
    }

    /// An instance as `kubectl get` would show it.
    pub fn with_status(&self, instance: &Instance) -> Arc<Object> {
        self.view.with_status(Arc::clone(&instance.reconciliation.instance))
    }

    /// The cluster before any operator ran: the snapshot, under what is installed and simulated.
    pub const fn base(&self) -> &Store {
        &self.view.base
    }

    /// The stored objects of one kind in the settled cluster.
    pub fn of_kind(&self, kind: &GroupKind) -> Arc<KindIndex> {
        self.view.of_kind(kind)
    }

    pub fn server(&self) -> &Server {
        &self.view.environment.server
    }

    pub fn kinds(&self) -> &Kinds {
        &self.server().kinds
    }

    pub fn schemas(&self) -> &Schemas {
        &self.server().schemas
    }

    /// The operator's ServiceAccount: the one that is given, or else whichever of its usual ones the input binds.
    pub fn operator_account(&self) -> Option<ServiceAccount> {
        self.inputs.options.operator_account.clone().or_else(|| usual_account(&self.installed))
    }

    /// What the snapshot, the input and the instances together grant an account.
    pub fn grants_of(&self, account: &ServiceAccount) -> Grants {
        let rendered = self
            .instances()
            .iter()
            .flat_map(|it| it.reconciliation.objects_of(|kind| kind.group == crate::cluster::rbac::GROUP));
        let authorizer = self
            .authorizer
            .get_or_init(|| Authorizer::new(rbac_objects(self.base(), &self.view.tree).chain(rendered), &[]));
        let grants = authorizer.grants(account);
        if self.operator_account().as_ref() == Some(account) { with_own_grants(grants) } else { grants }
    }

    /// The definitions that are installed or rendered, refused ones too, by identity.
    pub fn definitions(&self) -> Vec<Arc<Definition>> {
        self.definitions.get_or_init(|| self.find_definitions()).clone()
    }

    fn find_definitions(&self) -> Vec<Arc<Definition>> {
        let rendered = self.instances().iter().flat_map(|instance| instance.reconciliation.objects_of(is_definition));
        let ours = self.installed.iter().chain(rendered);
        let by_id: BTreeMap<_, _> =
            ours.filter(|object| is_definition(&object.id().kind)).map(|object| (object.id(), object)).collect();
        by_id
            .into_values()
            .filter_map(|object| Some(self.inputs.definitions.get(object, controller_of(object)?)))
            .collect()
    }

    /// Why an operator would mark a definition invalid, beyond a template that does not parse.
    pub fn invalid_definitions(&self) -> &[Diagnostic] {
        self.invalid_definitions.get_or_init(|| {
            let validate =
                |definition: Arc<Definition>| definition.controller.validate(&definition, &self.view.environment);
            self.definitions().into_iter().flat_map(validate).collect()
        })
    }

    /// Whether anything failed, was refused or is invalid.
    pub fn has_failures(&self) -> bool {
        self.instances().iter().any(|instance| instance.phase() == Phase::Failed)
            || !self.refusals.is_empty()
            || self
                .definitions()
                .iter()
                .any(|definition| definition.program.as_ref().is_some_and(|program| program.parsed.is_err()))
            || !self.invalid_definitions().is_empty()
    }

    /// Whether something that is missing on this machine keeps the outcome from being the operator's.
    pub fn is_incomplete(&self) -> bool {
        self.instances().iter().flat_map(Instance::failures).any(Failure::prevents_an_answer)
    }
}
