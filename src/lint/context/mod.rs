//! What the rules look at.

pub mod access;
mod chart;
mod definition;
pub mod flow;
mod occurrence;
mod output;

pub use chart::ParsedChart;
pub use definition::ParsedDefinition;
pub use output::{RenderOutput, Traced, is_commented_out, is_in_block_scalar};

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::probe::Sample;
use crate::cluster::rbac::{Answer, Grants, Permission, ServiceAccount};
use crate::cluster::{Object, ObjectId, schema};
use crate::gotemplate::ast::Pipeline;
use crate::input::{InputChart, Project};
use crate::operator::{DEFAULT_CONTROLLER, Instance, Outcome, Remark};
use crate::source::Span;
use access::RoleGrant;
use flow::Facts;

/// An input, what reconciling it gives, and what several rules need to know about the two.
pub struct Context<'a> {
    pub project: &'a Project,
    pub outcome: &'a Outcome,
    /// Which synthetic cluster `outcome` was settled on. `None` for the snapshot.
    pub sample: Option<Sample>,
    /// The outcomes on the clusters that probing has grown.
    pub grown: &'a [(Sample, Outcome)],
    /// The operator's ServiceAccount, where it is given or the input binds it.
    pub account: Option<ServiceAccount>,
    installed: FxHashSet<&'a ObjectId>,
    definitions: OnceLock<Vec<ParsedDefinition<'a>>>,

    charts: OnceLock<Vec<ParsedChart>>,
    grants: OnceLock<Option<Grants>>,
}

/// What runs a Go template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    /// An operator, as the template of a definition.
    Definition,
    /// An operator, as a part of the chart that a definition names.
    PulledChart,
    /// Helm, when it installs a chart among the paths.
    InstalledChart,
}

impl<'a> Context<'a> {
    pub fn new(project: &'a Project, outcome: &'a Outcome, grown: &'a [(Sample, Outcome)]) -> Self {
        let installed = outcome.installed().iter().map(|object| object.id()).collect();
        let (definitions, charts, grants) = Default::default();
        Self {
            project,
            outcome,
            sample: None,
            grown,
            account: outcome.operator_account(),
            installed,
            definitions,
            charts,
            grants,
        }
    }

    /// The same input, with its outcome on a synthetic cluster.
    pub fn with_sample<'s>(&'s self, sample: Sample, outcome: &'s Outcome) -> Context<'s> {
        Context { sample: Some(sample), ..Context::new(self.project, outcome, &[]) }
    }

    pub const fn is_synthetic(&self) -> bool {
        self.sample.is_some()
    }

    /// The definitions that the input installs or renders.
    pub fn definitions(&self) -> &[ParsedDefinition<'a>] {
        self.definitions.get_or_init(|| ParsedDefinition::all(self.outcome))
    }

    /// Whether the definition of `instance` is among [`Self::definitions`], which are in the order of their identities.
    pub fn has_definition_of(&self, instance: &Instance) -> bool {
        let Some(definition) = &instance.reconciliation.definition else { return false };
        self.definitions().binary_search_by_key(&definition.object.id(), |parsed| parsed.object().id()).is_ok()
    }

    /// The charts among the paths, and those that definitions name and that are on disk.
    pub fn charts(&self) -> &[ParsedChart] {
        self.charts.get_or_init(|| ParsedChart::all(self.project, self.outcome))
    }

    /// What each Go template of the definitions and the charts does.
    pub fn syntax_trees(&self) -> impl Iterator<Item = (&Facts, Host)> {
        let of_definitions =
            self.definitions().iter().flat_map(|parsed| &parsed.facts).map(|facts| (facts, Host::Definition));
        let of_charts = self.charts().iter().flat_map(|chart| {
            let host = if chart.is_installed { Host::InstalledChart } else { Host::PulledChart };
            chart.facts.iter().map(move |facts| (facts, host))
        });
        of_definitions.chain(of_charts)
    }

    /// The pipeline of an action in one of those templates.
    pub fn pipeline_of(&self, action: &Span) -> Option<&Pipeline> {
        let of_definitions = self.definitions().iter().filter_map(ParsedDefinition::template);
        let mut templates = of_definitions.chain(self.charts().iter().flat_map(|chart| &chart.templates));
        let template = templates.find(|template| Arc::ptr_eq(template.source(), action.source()))?;
        template.definitions().flat_map(|definition| definition.nodes()).find(|node| node.span == *action)?.pipeline()
    }

    /// The instances of an operator whose permissions are modelled.
    pub fn instances_under_rbac(&self) -> impl Iterator<Item = &'a Instance> + use<'a> {
        self.outcome
            .instances()
            .iter()
            .filter(|instance| instance.reconciliation.controller.profile().account.is_some())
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
        self.grants.get_or_init(|| self.account.as_ref().map(|account| self.outcome.grants_of(account))).as_ref()
    }

    /// Whether the operator has this in every namespace without any help from the input.
    pub fn is_granted_by_operator_chart(&self, RoleGrant { verb, group, resource, .. }: &RoleGrant) -> bool {
        let permission =
            Permission::Resource { verb: verb.clone(), group: group.clone(), resource: resource.clone(), name: None };
        let Some(profile) = &DEFAULT_CONTROLLER.profile().account else { return false };
        let own = self.account.as_ref().map(|account| (profile.add_own_grants)(Grants::of(account, [])));
        own.is_some_and(|grants| grants.holds(&permission, None) == Answer::Yes)
    }
}

/// Whether nothing but the metadata of an object can be checked, as its kind's schema is unknown.
pub fn is_unchecked(object: &Object, outcome: &Outcome) -> bool {
    matches!(outcome.schemas().definition(object.api_version(), &object.id().kind), schema::Definition::Unknown)
}
