//! Why a plan is what it is, with places in files.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::update::{Caveat, CaveatKind};
use super::{Action, Change, Plan, ReleaseEffect, release};
use crate::cluster::ObjectId;
use crate::operator::{Cause, Fault, Instance, Outcome, Phase, PriorState, Release, group_by_place};
use crate::path;
use crate::source::{Diagnostic, Severity, Span};
use crate::text::{counted, some_of};

/// The two states that a plan lies between.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub start: &'a PriorState,
    /// `None` for a live cluster.
    pub base: Option<&'a Outcome>,
    pub base_release: &'a Release,
    pub new: &'a Outcome,
}

pub struct Explanation {
    /// What the change breaks, each cause once.
    pub breakages: Vec<Breakage>,
    /// What was broken already.
    pub old_failures: Vec<Diagnostic>,
    pub release_effects: Vec<ReleaseEffect>,
    /// What the list of changes does not show.
    pub warnings: Vec<Diagnostic>,
}

/// One thing to fix.
pub struct Breakage {
    pub diagnostic: Diagnostic,
    /// The instances that it fails. There are none for an invalid definition, or an input that the server refuses.
    pub instances: Vec<ObjectId>,
}

/// How many names a message lists.
pub(super) const NAMED: usize = 3;

pub fn explain(plan: &Plan, sides: Sides) -> Explanation {
    let (causes, new) = (sides.new.causes(), sides.new);
    let failing: FxHashSet<_> = plan.transitions_to(Phase::Failed).map(|transition| &transition.instance).collect();
    let (mut breakages, mut old_failures) = (Vec::new(), Vec::new());
    for cause in &causes {
        let (fresh, stale) = cause.instances.iter().partition::<Vec<&Instance>, _>(|it| failing.contains(it.id()));
        breakages.extend(narrowed(cause, fresh).map(|cause| Breakage::of(&cause, new)));
        old_failures.extend(narrowed(cause, stale).map(|cause| as_old(new.explain(&cause))));
    }
    let known: Vec<_> = breakages.iter().map(|it| it.diagnostic.clone()).chain(old_failures.clone()).collect();
    let before = sides.base.map(|base| base.invalid_inputs(&[])).unwrap_or_default();
    for diagnostic in new.invalid_inputs(&known) {
        if before.iter().any(|old| old.message == diagnostic.message) {
            old_failures.push(as_old(diagnostic));
        } else {
            breakages.push(Breakage { diagnostic, instances: Vec::new() });
        }
    }
    let (fresh, stale): (Vec<_>, Vec<_>) =
        plan.changes.iter().filter(|it| !it.refusals.is_empty()).partition(|it| failing.contains(it.instance.id()));
    breakages.extend(refused_updates(fresh));
    old_failures.extend(refused_updates(stale).map(|breakage| as_old(breakage.diagnostic)));

    let warnings = frozen(sides).into_iter().chain(uncaptured(plan, sides)).chain(caveats(&plan.caveats)).collect();
    Explanation { breakages, old_failures, release_effects: release::effects(plan, sides), warnings }
}

impl Explanation {
    /// All but the old failures, the gravest first.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let breakages = self.breakages.iter().map(|breakage| &breakage.diagnostic);
        let effects = self.release_effects.iter().map(|effect| &effect.diagnostic);
        breakages.chain(effects).chain(&self.warnings).cloned().collect()
    }
}

impl Breakage {
    fn of(cause: &Cause, outcome: &Outcome) -> Self {
        let mut diagnostic = outcome.explain(cause);
        let stalled = cause.instances.iter().filter(|instance| !instance.is_applied());
        if let held @ 1.. = stalled.map(|instance| instance.owned.objects.len()).sum() {
            let held = counted(held, "object");
            diagnostic =
                diagnostic.note(format!("a failed instance changes and deletes nothing: {held} will go stale"));
        }
        Self { diagnostic, instances: cause.instances.iter().map(|instance| instance.id().clone()).collect() }
    }
}

/// The same cause, for some of the instances that it fails.
fn narrowed<'a>(cause: &Cause<'a>, instances: Vec<&'a Instance>) -> Option<Cause<'a>> {
    let (instance, kind) = (*instances.first()?, std::mem::discriminant(cause.first.failure));
    let failure = if instance.id() == cause.first.instance.id() {
        cause.first.failure
    } else {
        instance.failures().find(|failure| std::mem::discriminant(*failure) == kind)?
    };
    Some(Cause { first: Fault { instance, failure }, instances })
}

fn as_old(mut diagnostic: Diagnostic) -> Diagnostic {
    diagnostic.severity = Severity::Warning;
    diagnostic.note("this fails on both sides, so it is no difference")
}

/// One for each line that changes an immutable field.
pub fn refused_updates(changes: Vec<&Change>) -> impl Iterator<Item = Breakage> {
    let refusals = changes.into_iter().flat_map(|change| change.refusals.iter().map(move |problem| (change, problem)));
    let groups = group_by_place(refusals.collect(), |(change, problem)| ((), problem.span_in(&change.object)));
    groups.into_iter().filter_map(|group| {
        let (change, problem) = group.first()?;
        let mut instances: Vec<_> = group.iter().map(|(change, _)| change.instance.id().clone()).collect();
        instances.dedup();
        let diagnostic = problem
            .to_diagnostic(&change.object)
            .at(&problem.span_in(&change.object))
            .note("the field is immutable, so the instance fails and none of its changes is made");
        Some(Breakage { diagnostic, instances })
    })
}

/// Instances that the change passes by, and those that it stops for good.
fn frozen(sides: Sides) -> Vec<Diagnostic> {
    let Sides { start, new, .. } = sides;
    let was_there = |instance: &Instance| start.owned_by(instance.id()).is_some();
    let skipped: Vec<_> = new.instances().iter().filter(|instance| instance.is_skipped).collect();
    // When it is the release that freezes them, its effects say so.
    let freezing = new.instances().iter().filter(|instance| {
        sides.base_release.off_freezes && instance.owned.is_frozen && !instance.is_skipped && was_there(instance)
    });
    let about = |instances: Vec<&Instance>, what: &str| {
        let names = some_of(instances.iter().map(|instance| instance.id().key()), NAMED);
        let warning = Diagnostic::warning(format!("{what}: {names}")).at(&sync_mode_of(instances.first()?));
        Some(warning.help("set the Template's `sync.mode` to `revert` or `strict`"))
    };
    let passed_by = about(skipped, "frozen by `sync.mode: off`, so no edit is applied or even checked");
    passed_by.into_iter().chain(about(freezing.collect(), "`sync.mode: off` freezes after this change")).collect()
}

/// Where the sync mode of an instance is set, or would be.
pub(super) fn sync_mode_of(instance: &Instance) -> Span {
    let holder = instance.reconciliation.definition.as_ref().map_or(&instance.written, |definition| &definition.object);
    holder.span_of(&path!["spec", "sync", "mode"])
}

/// Against a snapshot that lacks a whole kind, every object of it looks new.
fn uncaptured(plan: &Plan, sides: Sides) -> Option<Diagnostic> {
    let snapshot = &sides.new.inputs().snapshot;
    let created = plan.changes.iter().filter(|change| change.action == Action::Create && sides.base.is_none());
    let mut unseen =
        created.map(|change| &change.object).filter(|object| snapshot.of_kind(&object.id().kind).is_none());
    let kinds: BTreeSet<_> = unseen.clone().map(|object| object.kind()).collect();
    let message = format!("the snapshot has no {} at all, so each one looks new", some_of(kinds, 2 * NAMED));
    let warning = Diagnostic::warning(message).at(&unseen.next()?.span_of(&path!["kind"]));
    Some(warning.help("if the cluster has some, add them to the snapshot"))
}

fn caveats(all: &[Caveat]) -> impl Iterator<Item = Diagnostic> {
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    all.iter().for_each(|caveat| by_kind.entry(caveat.kind).or_default().push(caveat));
    by_kind.into_values().filter_map(|caveats| {
        let Caveat { kind, object, path } = caveats.first()?;
        let mut objects: Vec<_> = caveats.iter().map(|caveat| caveat.object.id()).collect();
        objects.dedup();
        let (severity, what, why) = wording(*kind);
        let message = format!("{what}: {}", some_of(objects, NAMED));
        Some(Diagnostic::new(severity, message).at(&object.span_of(path)).note(why))
    })
}

const fn wording(kind: CaveatKind) -> (Severity, &'static str, &'static str) {
    match kind {
        CaveatKind::Exists => (
            Severity::Warning,
            "to be created, but the snapshot has it already",
            "a TemplateInstance takes such an object over in silence, and later deletes it; an ObjectTemplate may fail on it",
        ),
        CaveatKind::LeftBehind => (
            Severity::Warning,
            "a field is no longer rendered, but stays in the cluster",
            "neither a key of a Secret's `stringData` nor an ObjectTemplate's label or annotation is ever removed",
        ),
        CaveatKind::NotApplied => (
            Severity::Note,
            "only fields in the Template's `sync.ignoreFields` differ, so nothing is applied",
            "they are applied as soon as any other field differs",
        ),
        CaveatKind::NotCompared => (
            Severity::Note,
            "a value was not compared",
            "the snapshot holds a placeholder in place of the Secret's value, so it may differ or not",
        ),
    }
}
