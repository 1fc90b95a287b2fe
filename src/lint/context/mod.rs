//! What the rules look at.

pub mod access;
pub mod flow;
mod occurrence;
mod output;
mod template;

pub use output::{RenderOutput, Traced, is_commented_out, is_in_block_scalar};
pub use template::ParsedTemplate;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::probe::Sample;
use crate::cluster::rbac::{Answer, Grants, Permission, ServiceAccount};
use crate::cluster::{Object, ObjectId, schema};
use crate::input::{InputChart, Project};
use crate::operator::{Instance, Outcome, Remark, template_operator};
use access::RoleGrant;

/// An input, what reconciling it gives, and what several rules need to know about the two.
pub struct Context<'a> {
    pub project: &'a Project,
    pub outcome: &'a Outcome,
    /// Which synthetic cluster `outcome` was settled on. `None` for the snapshot.
    pub sample: Option<Sample>,
    /// The operator's ServiceAccount, where it is given or the input binds it.
    pub account: Option<ServiceAccount>,
    installed: FxHashSet<&'a ObjectId>,
    definitions: OnceLock<Vec<ParsedTemplate<'a>>>,

    grants: OnceLock<Option<Grants>>,
}

impl<'a> Context<'a> {
    pub fn new(project: &'a Project, outcome: &'a Outcome, account: Option<&ServiceAccount>) -> Self {
        let account = account.cloned().or_else(|| access::bound_account(outcome));
        let installed = outcome.installed().iter().map(|object| object.id()).collect();
        Self {
            project,
            outcome,
            sample: None,
            account,
            installed,
            definitions: OnceLock::new(),
            grants: OnceLock::new(),
        }
    }

    /// The same input, with its outcome on a synthetic cluster.
    pub fn with_sample<'s>(&'s self, sample: Sample, outcome: &'s Outcome) -> Context<'s> {
        Context { sample: Some(sample), ..Context::new(self.project, outcome, self.account.as_ref()) }
    }

    pub const fn is_synthetic(&self) -> bool {
        self.sample.is_some()
    }

    /// The definitions that the input installs or renders.
    pub fn definitions(&self) -> &[ParsedTemplate<'a>] {
        self.definitions.get_or_init(|| ParsedTemplate::all(self.outcome))
    }

    /// Whether the definition of `instance` is among [`Self::definitions`], which are in the order of their identities.
    pub fn has_definition_of(&self, instance: &Instance) -> bool {
        let Some(definition) = &instance.reconciliation.definition else { return false };
        self.definitions().binary_search_by_key(&definition.object.id(), |parsed| parsed.object().id()).is_ok()
    }

    /// Those of [`Self::definitions`] that are Templates.
    pub fn templates(&self) -> impl Iterator<Item = &ParsedTemplate<'a>> {
        self.definitions().iter().filter(|parsed| parsed.object().is(template_operator::GROUP, "Template"))
    }

    pub fn template_instances(&self) -> impl Iterator<Item = &'a Instance> + use<'a> {
        self.outcome.instances().iter().filter(|instance| instance.id().kind.group == template_operator::GROUP)
    }

    /// What is installed, and then what is rendered, with the instance that renders it.
    pub fn objects(&self) -> impl Iterator<Item = (Option<&'a Instance>, &'a Arc<Object>)> + use<'a> {
        let installed = self.outcome.installed().iter().map(|object| (None, object));
        installed.chain(self.outcome.rendered().map(|(instance, object)| (Some(instance), object)))
    }

    pub fn remarks(&self) -> impl Iterator<Item = (&'a Instance, &'a Remark)> + use<'a> {
        let instances = self.outcome.instances().iter();
        instances.flat_map(|instance| instance.reconciliation.remarks.iter().map(move |remark| (instance, remark)))
    }

    /// What one of the charts among the paths installs.
    pub fn installed_by(&self, chart: &InputChart) -> Vec<&'a Arc<Object>> {
        let documents = chart.manifests.iter().flat_map(|manifests| &manifests.documents);
        let documents: FxHashSet<_> = documents.map(|document| &document.span).collect();
        let is_its_own = |object: &Object| object.place().is_some_and(|place| documents.contains(place.document()));
        self.outcome.installed().iter().filter(|object| is_its_own(object)).collect()
    }

    pub fn is_installed(&self, id: &ObjectId) -> bool {
        self.installed.contains(id)
    }

    /// Without a snapshot, that a read finds nothing says nothing about the cluster.
    pub fn has_snapshot(&self) -> bool {
        !self.project.request.snapshots.is_empty() || !self.project.inputs.snapshot.is_empty()
    }

    /// What the operator's account may do, where that account is known.
    pub fn operator_grants(&self) -> Option<&Grants> {
        let grants = |account| access::grants_of(account, self.outcome).with_operator_chart();
        self.grants.get_or_init(|| self.account.as_ref().map(grants)).as_ref()
    }

    /// Whether the operator has this in every namespace without any help from the input.
    pub fn is_granted_by_operator_chart(&self, RoleGrant { verb, group, resource, .. }: &RoleGrant) -> bool {
        let permission =
            Permission::Resource { verb: verb.clone(), group: group.clone(), resource: resource.clone(), name: None };
        let own = self.account.as_ref().map(|account| Grants::of(account, []).with_operator_chart());
        own.is_some_and(|grants| grants.holds(&permission, None) == Answer::Yes)
    }
}

/// Whether nothing but the metadata of an object can be checked, as its kind's schema is unknown.
pub fn is_unchecked(object: &Object, outcome: &Outcome) -> bool {
    matches!(outcome.schemas().definition(object.api_version(), &object.id().kind), schema::Definition::Unknown)
}
