//! A settled cluster: the one that a case starts with, or the one after a step.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::selector::{Scope, Selectable, Selector};
use super::setup::{self, Fixture, NotReached, Setup, Transition};
use crate::cluster::Object;
use crate::diff::{self, Change};
use crate::input::{Loader, Project, Request};
use crate::operator::{Failure, Inputs, Instance, Outcome, PriorState, install_only, settle_from};

pub(super) struct ClusterState {
    /// What was last asked to be installed, with the inputs as they are after the edits.
    pub project: Project,
    pub outcome: Outcome,
    /// What the operator did since the state before.
    pub changes: Vec<Change>,
    is_install_only: bool,
    rendered: OnceLock<Vec<Selectable>>,
    installed: OnceLock<Vec<Selectable>>,
    statuses: OnceLock<Vec<Selectable>>,
}

impl ClusterState {
    pub fn first(setup: &Setup, loader: &Loader) -> Result<Self, NotReached> {
        let mut project = load(&setup.request, loader)?;
        let inputs = &mut project.inputs;
        if !project.chart_failures.is_empty() {
            inputs.installed.clear();
        }
        if setup.snapshot.iter().any(|fixture| matches!(fixture, Fixture::Objects(_))) {
            let objects = setup::objects_of(&setup.snapshot, inputs, loader)?;
            inputs.snapshot = Loader::store(&objects, &inputs.installed, &inputs.options.namespace);
        }
        // An edit may be for an object of the chart, whose failure is then the thing to report.
        if project.chart_failures.is_empty() {
            setup::make_edits(&setup.edits, inputs, loader)?;
        }
        Self::settle(project, &PriorState::default(), setup.is_install_only)
    }

    /// What this first state would be, had its snapshot held these objects too.
    pub fn with_objects<'a>(&self, objects: impl Iterator<Item = &'a Arc<Object>>) -> Result<Self, NotReached> {
        let mut project = self.project.clone();
        objects.for_each(|object| project.inputs.snapshot.insert(Arc::clone(object)));
        Self::settle(project, &PriorState::reusing(&self.outcome), self.is_install_only)
    }

    pub fn after(&self, step: &Transition, loader: &Loader) -> Result<Self, NotReached> {
        let prior = PriorState::settled(&self.outcome);
        let mut project = match &step.upgrade {
            Some(request) => self.upgraded(load(request, loader)?),
            None => self.project.clone(),
        };
        prior.keep_for_upgrade(&mut project.inputs);
        project.inputs.options.release = step.release;
        project.request.options.release = step.release;
        setup::make_edits(&step.edits, &mut project.inputs, loader)?;
        let state = Self::settle(project, &prior, self.is_install_only)?;
        Ok(Self { changes: diff::plan(&state.outcome, &diff::Options::default()).changes, ..state })
    }

    /// `new` in this state's cluster. A chart that does not render leaves the old release in place.
    fn upgraded(&self, mut new: Project) -> Project {
        let old = &self.project.inputs;
        new.inputs = match new.chart_failures.is_empty() {
            true => Inputs { snapshot: old.snapshot.clone(), ..new.inputs },
            false => old.clone(),
        };
        new
    }

    fn settle(mut project: Project, prior: &PriorState, is_install_only: bool) -> Result<Self, NotReached> {
        let outcome = if is_install_only { install_only(&project.inputs) } else { settle_from(&project.inputs, prior) };
        project.inputs.snapshot = outcome.inputs().snapshot.clone();
        if outcome.is_incomplete() {
            return Err(NotReached::CannotRun(outcome.missing_charts()));
        }
        let (changes, rendered, installed, statuses) = Default::default();
        Ok(Self { project, outcome, changes, is_install_only, rendered, installed, statuses })
    }

    /// Whether the input installed, and an operator ran.
    pub const fn is_reconciled(&self) -> bool {
        self.project.chart_failures.is_empty() && !self.is_install_only
    }

    /// Whether a template of a chart or of a definition does not parse.
    pub fn has_syntax_error(&self) -> bool {
        let mut charts = self.project.charts.iter().filter_map(|chart| chart.manifests.as_ref().err());
        let mut failures = self.outcome.instances().iter().flat_map(Instance::failures);
        charts.any(|error| error.is_syntax())
            || failures.any(|failure| matches!(failure, Failure::Chart(error) if error.is_syntax()))
            || self.outcome.definitions().iter().flat_map(|it| &it.program).any(|program| program.parsed.is_err())
    }

    /// All the objects in the scope of `selector`.
    pub fn in_scope_of(&self, selector: &Selector) -> &[Selectable] {
        let default = if self.is_install_only { Scope::Installed } else { Scope::Rendered };
        self.selectables(selector.scope.unwrap_or(default))
    }

    pub fn selectables(&self, scope: Scope) -> &[Selectable] {
        let instances = self.outcome.instances().iter();
        let of = |instance: &Instance, object| Selectable { object, instance: Some(instance.id().clone()) };
        match scope {
            Scope::Rendered => self.rendered.get_or_init(|| {
                instances.flat_map(|it| objects_of(it).iter().map(move |object| of(it, Arc::clone(object)))).collect()
            }),
            Scope::Status => self.statuses.get_or_init(|| {
                instances.filter(|it| !it.is_part()).map(|it| of(it, self.outcome.with_status(it))).collect()
            }),
            Scope::Installed => self.installed.get_or_init(|| {
                let installed = self.outcome.installed().iter();
                installed.map(|object| Selectable { object: Arc::clone(object), instance: None }).collect()
            }),
        }
    }

    pub fn select(&self, selector: &Selector) -> Vec<&Arc<Object>> {
        let selectables = self.in_scope_of(selector).iter();
        selectables.filter(|selectable| selector.matches(selectable)).map(|selectable| &selectable.object).collect()
    }

    /// Everything in the cluster, as the server holds it.
    pub fn cluster(&self) -> Vec<Arc<Object>> {
        let rendered = self.selectables(Scope::Rendered).iter().map(|selectable| &selectable.object.id().kind);
        let kinds: BTreeSet<_> = self.outcome.base().kinds().chain(rendered).collect();
        kinds.into_iter().flat_map(|kind| self.outcome.of_kind(kind).iter().cloned().collect::<Vec<_>>()).collect()
    }
}

fn load(request: &Request, loader: &Loader) -> Result<Project, NotReached> {
    let project = loader.load(request);
    if project.errors.is_empty() { Ok(project) } else { Err(NotReached::CannotRun(project.errors)) }
}

/// What it has in the cluster. When it has nothing there, what it rendered and the server refused.
fn objects_of(instance: &Instance) -> &[Arc<Object>] {
    if instance.owned.objects.is_empty() { &instance.reconciliation.objects } else { &instance.owned.objects }
}
