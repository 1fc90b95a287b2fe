//! What the rules look at.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::script::Script;
use super::{Finding, Rule, access, failures};
use crate::cluster::rbac::{Grants, ServiceAccount};
use crate::cluster::{Object, ObjectId};
use crate::input::Project;
use crate::operator::{Instance, Outcome, template_operator};

/// An input, what reconciling it gives, and what several rules need to know about the two.
pub struct Subject<'a> {
    pub project: &'a Project,
    pub outcome: &'a Outcome,
    /// The operator's ServiceAccount, where it is given or the input binds it.
    pub(super) account: Option<ServiceAccount>,
    scripts: OnceLock<Vec<Script<'a>>>,
    failures: Vec<Finding>,
    grants: OnceLock<Option<Grants>>,
}

impl<'a> Subject<'a> {
    pub(super) fn new(project: &'a Project, outcome: &'a Outcome, account: Option<&ServiceAccount>) -> Self {
        let mut subject = Self {
            project,
            outcome,
            account: account.cloned().or_else(|| access::bound_account(outcome)),
            scripts: OnceLock::new(),
            failures: Vec::new(),
            grants: OnceLock::new(),
        };
        subject.failures = failures::findings(&subject);
        subject
    }

    /// The failures of instances for which `rule` is the most specific, each cause once.
    pub(super) fn failures(&self, rule: &Rule) -> Vec<Finding> {
        self.failures.iter().filter(|finding| finding.rule == rule.id).cloned().collect()
    }

    /// The definitions that the input installs or renders.
    pub(super) fn scripts(&self) -> &[Script<'a>] {
        self.scripts.get_or_init(|| Script::all(self.outcome))
    }

    /// Those of [`Self::scripts`] that are Templates.
    pub(super) fn templates(&self) -> impl Iterator<Item = &Script<'a>> {
        self.scripts().iter().filter(|script| script.object().is(template_operator::GROUP, "Template"))
    }

    pub(super) fn template_instances(&self) -> impl Iterator<Item = &'a Instance> + use<'a> {
        self.outcome.instances().iter().filter(|instance| instance.id().kind.group == template_operator::GROUP)
    }

    /// What is installed, and then what is rendered, with the instance that renders it.
    pub(super) fn objects(&self) -> impl Iterator<Item = (Option<&'a Instance>, &'a Arc<Object>)> + use<'a> {
        let installed = self.outcome.installed().iter().map(|object| (None, object));
        installed.chain(self.outcome.rendered().map(|(instance, object)| (Some(instance), object)))
    }

    /// What the charts among the paths install.
    pub(super) fn installed_by_charts(&self) -> Vec<&'a Arc<Object>> {
        let file = |object: &Object| object.place().map(|place| Arc::as_ptr(place.document().source()));
        let plain: FxHashSet<_> = self.project.manifests.iter().map(|object| file(object)).collect();
        self.outcome.installed().iter().filter(|object| !plain.contains(&file(object))).collect()
    }

    pub(super) fn is_installed(&self, id: &ObjectId) -> bool {
        self.outcome.installed().iter().any(|object| object.id() == id)
    }

    /// Without a snapshot, that a read finds nothing says nothing about the cluster.
    pub(super) fn has_snapshot(&self) -> bool {
        !self.project.request.snapshots.is_empty() || !self.project.inputs.snapshot.is_empty()
    }

    /// What the operator's account may do, where that account is known.
    pub(super) fn operator_grants(&self) -> Option<&Grants> {
        let grants = |account| access::grants_of(account, self.outcome).with_operator_chart();
        self.grants.get_or_init(|| self.account.as_ref().map(grants)).as_ref()
    }
}
