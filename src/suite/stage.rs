//! A settled cluster: the one that a case starts with, or the one after a step.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::edit::{self, Halt};
use super::format::{Fixture, Setup, Step};
use super::selector::{Scope, Selector, Subject};
use crate::cluster::Object;
use crate::diff::{self, Change};
use crate::input::{Loader, Project, Request};
use crate::operator::{Inputs, Instance, Outcome, PriorState, settle_from};

pub(super) struct Stage {
    /// What was last asked to be installed, with the inputs as they are after the edits.
    pub project: Project,
    pub outcome: Outcome,
    /// What the operator did since the stage before.
    pub changes: Vec<Change>,
    rendered: OnceCell<Vec<Subject>>,
    installed: OnceCell<Vec<Subject>>,
    statuses: OnceCell<Vec<Subject>>,
}

impl Stage {
    pub fn first(setup: &Setup, loader: &Loader) -> Result<Self, Halt> {
        let mut project = load(&setup.request, loader)?;
        let inputs = &mut project.inputs;
        if !project.chart_failures.is_empty() {
            inputs.installed.clear();
        }
        if setup.snapshot.iter().any(|fixture| matches!(fixture, Fixture::Objects(_))) {
            let objects = edit::objects_of(&setup.snapshot, inputs, loader)?;
            inputs.snapshot = Loader::store(&objects, &inputs.installed, &inputs.options.namespace);
        }
        // An edit may be for an object of the chart, whose failure is then the thing to report.
        if project.chart_failures.is_empty() {
            edit::make(&setup.edits, inputs, loader)?;
        }
        Self::settle(project, &PriorState::default())
    }

    pub fn after(&self, step: &Step, loader: &Loader) -> Result<Self, Halt> {
        let prior = PriorState::settled(&self.outcome);
        let mut project = match &step.upgrade {
            Some(request) => self.upgraded(load(request, loader)?),
            None => self.project.clone(),
        };
        prior.keep_for_upgrade(&mut project.inputs);
        project.inputs.options.release = step.release;
        project.request.options.release = step.release;
        edit::make(&step.edits, &mut project.inputs, loader)?;
        let stage = Self::settle(project, &prior)?;
        let plan = diff::plan(&stage.outcome, &diff::Options::default());
        Ok(Self { changes: plan.changes, ..stage })
    }

    /// `new` in this stage's cluster. A chart that does not render leaves the old release in place.
    fn upgraded(&self, mut new: Project) -> Project {
        let old = &self.project.inputs;
        new.inputs = match new.chart_failures.is_empty() {
            true => Inputs { snapshot: old.snapshot.clone(), ..new.inputs },
            false => old.clone(),
        };
        new
    }

    fn settle(mut project: Project, prior: &PriorState) -> Result<Self, Halt> {
        let outcome = settle_from(&project.inputs, prior);
        project.inputs.snapshot = outcome.inputs().snapshot.clone();
        if outcome.is_incomplete() {
            return Err(Halt::CannotRun(outcome.missing_charts()));
        }
        let (changes, rendered, installed, statuses) = Default::default();
        Ok(Self { project, outcome, changes, rendered, installed, statuses })
    }

    pub fn subjects(&self, scope: Scope) -> &[Subject] {
        let instances = self.outcome.instances().iter();
        let of = |instance: &Instance, object| Subject { object, instance: Some(instance.id().clone()) };
        match scope {
            Scope::Rendered => self.rendered.get_or_init(|| {
                instances.flat_map(|it| objects_of(it).iter().map(move |object| of(it, Arc::clone(object)))).collect()
            }),
            Scope::Status => {
                self.statuses.get_or_init(|| instances.map(|it| of(it, self.outcome.with_status(it))).collect())
            }
            Scope::Installed => self.installed.get_or_init(|| {
                let installed = self.outcome.installed().iter();
                installed.map(|object| Subject { object: Arc::clone(object), instance: None }).collect()
            }),
        }
    }

    pub fn select(&self, selector: &Selector) -> Vec<&Arc<Object>> {
        let subjects = self.subjects(selector.scope).iter();
        subjects.filter(|subject| selector.matches(subject)).map(|subject| &subject.object).collect()
    }

    /// Everything in the cluster, as the server holds it.
    pub fn cluster(&self) -> Vec<Arc<Object>> {
        let rendered = self.subjects(Scope::Rendered).iter().map(|subject| &subject.object.id().kind);
        let kinds: BTreeSet<_> = self.outcome.base().kinds().chain(rendered).collect();
        kinds.into_iter().flat_map(|kind| self.outcome.of_kind(kind).iter().cloned().collect::<Vec<_>>()).collect()
    }
}

fn load(request: &Request, loader: &Loader) -> Result<Project, Halt> {
    let project = loader.load(request);
    if project.errors.is_empty() { Ok(project) } else { Err(Halt::CannotRun(project.errors)) }
}

/// What it has in the cluster. When it has nothing there, what it rendered and the server refused.
fn objects_of(instance: &Instance) -> &[Arc<Object>] {
    if instance.owned.objects.is_empty() { &instance.reconciliation.objects } else { &instance.owned.objects }
}
