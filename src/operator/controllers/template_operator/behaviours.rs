//! Which differences come from the operator release.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Release, ownership};
use crate::cluster::{GroupKind, Object, ObjectId, Selector};
use crate::gotemplate::ExecErrorKind;
use crate::helm::{HelmVersion, Manifests};
use crate::operator::{Failure, Fault, HELM_POLICY, Instance, Outcome, Phase, Read, Removal, group_by_place};
use crate::path;
use crate::source::{Diagnostic, Severity, Span};
use crate::text::some_of;
use crate::value::FieldPath;

/// One behaviour that only one of the two releases has, and one place where that matters.
pub struct ReleaseEffect {
    /// Its name in the [`Release`] table.
    pub behaviour: &'static str,
    pub diagnostic: Diagnostic,
    pub instances: Vec<ObjectId>,
}

/// A column of the [`Release`] table that can change a plan. The others change only an instance's status.
struct Behaviour {
    name: &'static str,
    is_in: fn(&Release) -> bool,
    /// What a release does that has it, and what one does that lacks it.
    with: &'static str,
    without: &'static str,
    sites: for<'a> fn(&Evidence<'a>) -> Vec<Site<'a>>,
}

/// An instance that a behaviour affects, and the text through which it does.
type Site<'a> = (&'a ObjectId, Span);

const BEHAVIOURS: [Behaviour; 8] = [
    Behaviour {
        name: "missing_key_fails",
        is_in: |release| release.missing_key_fails,
        with: "fails the render on a field that is missing",
        without: "takes a missing field for nil, and prints it as `<no value>`",
        sites: |evidence| evidence.faults(is_missing_key),
    },
    Behaviour {
        name: "honours_deletion_policy",
        is_in: |release| release.honours_deletion_policy,
        with: "releases an object with `deletion-policy: Orphan`, and fails on an unknown policy",
        without: "ignores `deletion-policy`, and deletes the object",
        sites: |evidence| {
            let lacking = Release { honours_deletion_policy: false, ..*evidence.having };
            let faults = evidence.faults(|fault| matches!(fault.failure, Failure::DeletionPolicy { .. }));
            [faults, evidence.disposals(&lacking, ownership::DELETION_POLICY)].concat()
        },
    },
    Behaviour {
        name: "honours_helm_keep",
        is_in: |release| release.honours_helm_keep,
        with: "releases an object with `helm.sh/resource-policy: keep`",
        without: "deletes it",
        sites: |evidence| evidence.disposals(&Release { honours_helm_keep: false, ..*evidence.having }, HELM_POLICY),
    },
    Behaviour {
        name: "off_freezes",
        is_in: |release| release.off_freezes,
        with: "freezes an instance under `sync.mode: off`, the default: after one clean pass no change is applied",
        without: "keeps it up to date",
        sites: |evidence| evidence.frozen(),
    },
    Behaviour {
        name: "has_service_account_ref",
        is_in: |release| release.has_service_account_ref,
        with: "reads parameters as the account in `spec.serviceAccountRef`",
        without: "refuses that field",
        sites: |evidence| evidence.faults(is_about_service_account),
    },
    Behaviour {
        name: "selector_skips_terminating",
        is_in: |release| release.selector_skips_terminating,
        with: "leaves a Namespace that is being deleted out of a `namespaceSelector`",
        without: "reads from it",
        sites: |evidence| evidence.terminating_selections(),
    },
    Behaviour {
        name: "owns_by_field_manager",
        is_in: |release| release.owns_by_field_manager,
        with: "owns only what it applied itself",
        without: "also deletes an object onto which another controller copied its labels",
        sites: |evidence| evidence.copied_labels(),
    },
    Behaviour {
        name: "default_helm",
        is_in: |release| release.default_helm == HelmVersion::V4,
        with: "renders a Template that has no `spec.helm.version` with Helm 4",
        without: "uses Helm 3",
        sites: |evidence| evidence.helm_dependent_charts(),
    },
];

/// What the difference between the release `old` and that of `outcome` does. `base` is `None` for a live cluster.
pub fn release_effects(
    old: &Release,
    base: Option<&Outcome>,
    outcome: &Outcome,
    removals: &[Removal],
) -> Vec<ReleaseEffect> {
    let new = outcome.inputs().options.release;
    let differing = BEHAVIOURS.iter().filter(|behaviour| (behaviour.is_in)(old) != (behaviour.is_in)(new));
    let effects = differing.flat_map(|behaviour| {
        let (having, lacking) = if (behaviour.is_in)(new) { (new, old) } else { (old, new) };
        let message = format!("{} {}; {} {}", having.name, behaviour.with, lacking.name, behaviour.without);
        let sites = (behaviour.sites)(&Evidence { base, new: outcome, removals, having });
        let groups = group_by_place(sites, |(_, span)| ((), span.clone()));
        groups.into_iter().filter_map(move |sites| effect(behaviour, &message, &sites))
    });
    effects.collect()
}

fn effect(behaviour: &Behaviour, message: &str, sites: &[Site]) -> Option<ReleaseEffect> {
    let mut instances: Vec<_> = sites.iter().map(|(instance, _)| (*instance).clone()).collect();
    instances.dedup();
    let mut diagnostic = Diagnostic::new(Severity::Note, message)
        .at(&sites.first()?.1)
        .note(format!("in {}", some_of(instances.iter().map(ObjectId::key), 3)));
    diagnostic.code = Some(behaviour.name);
    Some(ReleaseEffect { behaviour: behaviour.name, diagnostic, instances })
}

/// Where to look for what one behaviour does.
struct Evidence<'a> {
    base: Option<&'a Outcome>,
    new: &'a Outcome,
    removals: &'a [Removal],
    /// The release that has the behaviour.
    having: &'a Release,
}

impl<'a> Evidence<'a> {
    fn outcomes(&self) -> impl Iterator<Item = &'a Outcome> + use<'a> {
        self.base.into_iter().chain([self.new])
    }

    /// The failures that only one side has.
    fn faults(&self, is_caused: fn(Fault) -> bool) -> Vec<Site<'a>> {
        let has_changed = |now: &&Instance| self.new.phase_before(now.id()).unwrap_or(Phase::Ready) != now.phase();
        let changed = self.new.instances().iter().filter(has_changed);
        let instances = changed.flat_map(|now| self.outcomes().filter_map(|outcome| outcome.instance(now.id())));
        let faults = instances.flat_map(|instance| instance.failures().map(move |failure| Fault { instance, failure }));
        faults.filter(|fault| is_caused(*fault)).map(|fault| (fault.instance.id(), fault.span())).collect()
    }

    /// The place of `at` in each object that this operator removes, and that `is_decided`.
    fn removed(&self, at: &FieldPath, is_decided: impl Fn(&Arc<Object>) -> bool) -> Vec<Site<'a>> {
        let sites = self.removals.iter().filter_map(|Removal { instance, object, .. }| {
            let instance = instance.as_ref()?.id();
            (instance.kind.group == ownership::GROUP && is_decided(object)).then(|| (instance, object.span_of(at)))
        });
        sites.collect()
    }

    /// The objects whose disposal depends on an annotation that `lacking` ignores.
    fn disposals(&self, lacking: &Release, annotation: &str) -> Vec<Site<'a>> {
        self.removed(&path!["metadata", "annotations", annotation], |object| {
            ownership::disposal(object, self.having) != ownership::disposal(object, lacking)
        })
    }

    fn copied_labels(&self) -> Vec<Site<'a>> {
        self.removed(&path!["metadata", "labels"], |object| {
            self.base.is_none() && ownership::owner_of(object).is_some_and(|owner| !owner.is_proven)
        })
    }

    /// The instances that are frozen on one side only.
    fn frozen(&self) -> Vec<Site<'a>> {
        let was_frozen =
            |instance: &Instance| self.new.view.prior.instance(instance.id()).is_some_and(|it| it.owned.is_frozen);
        let instances = self.new.instances().iter();
        let changed = instances.filter(|instance| instance.owned.is_frozen != was_frozen(instance));
        changed.map(|instance| (instance.id(), instance.sync_mode_span())).collect()
    }

    /// The instances whose Template names no Helm, and whose chart gives another result under each.
    fn helm_dependent_charts(&self) -> Vec<Site<'a>> {
        let sites = self.new.instances().par_iter().filter_map(|instance| {
            let reconciliation = &instance.reconciliation;
            let template = reconciliation.definition.as_ref()?;
            if template.spec.chart.as_ref()?.helm.is_some() {
                return None;
            }
            let fails_under_one =
                |failure: &Failure| matches!(failure, Failure::Chart(error) if error.depends_on_helm());
            let differs = reconciliation.chart.as_ref().is_some_and(Manifests::depends_on_helm)
                || reconciliation.failures.iter().any(fails_under_one);
            differs.then(|| (instance.id(), template.object.span_of(&path!["spec", "helm"])))
        });
        sites.collect()
    }

    fn terminating_selections(&self) -> Vec<Site<'a>> {
        let sites = self.new.instances().iter().flat_map(|instance| {
            let selectors = instance
                .reconciliation
                .reads
                .iter()
                .filter_map(|read| selects_terminating(read, &instance.reconciliation.instance));
            selectors.map(|at| (instance.id(), instance.span_of(&at)))
        });
        sites.collect()
    }
}

/// Package Operator fails on a missing key whatever the release of the other.
fn is_missing_key(fault: Fault) -> bool {
    let is_missing = matches!(fault.failure, Failure::Execution(error) if matches!(error.kind, ExecErrorKind::MissingKey { .. } | ExecErrorKind::NilData(_)));
    is_missing && fault.instance.id().kind.group == ownership::GROUP
}

fn is_about_service_account(fault: Fault) -> bool {
    match fault.failure {
        Failure::ServiceAccountNotFound(_) => true,
        Failure::Refused { problem, .. } => problem.path == path!["spec", "serviceAccountRef"],
        _ => false,
    }
}

/// The place of the selector that this read is for, if it matches a Namespace that is being deleted.
fn selects_terminating(read: &Read, instance: &Object) -> Option<FieldPath> {
    let at = read.at.as_ref().filter(|_| read.query.kind == GroupKind::namespace())?;
    let at = at.join(&path!["objectFieldRef", "namespaceSelector"]);
    let selector = Selector::parse(instance.value().at(&at)?).ok()?;
    let mut namespaces = read.found.objects.iter();
    namespaces.any(|namespace| namespace.is_terminating() && selector.matches(namespace.labels())).then_some(at)
}
