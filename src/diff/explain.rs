//! Why a plan is what it is, with places in files.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Action, Plan, caveat, unjudged};
use crate::cluster::ObjectId;
use crate::operator::orphaning_delete;
use crate::operator::{
    Activity, Cause, Instance, Outcome, Phase, Release, ReleaseEffect, Remark, controller_of, release_effects,
};
use crate::path;
use crate::source::{Diagnostic, Severity};
use crate::text::{counted, some_of};

/// The two states that a plan lies between.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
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
const NAMED: usize = 3;

pub fn explain(plan: &Plan, sides: Sides) -> Explanation {
    let (causes, new) = (sides.new.causes(), sides.new);
    let failing: FxHashSet<_> = plan.transitions_to(Phase::Failed).map(|transition| &transition.instance).collect();
    let (mut breakages, mut old_failures) = (Vec::new(), Vec::new());
    for cause in &causes {
        let is_new = |instance: &Instance| failing.contains(instance.id());
        breakages.extend(cause.narrowed(is_new).map(|cause| Breakage::of(&cause, new)));
        old_failures.extend(cause.narrowed(|instance| !is_new(instance)).map(|cause| as_old(new.explain(&cause))));
    }
    let known: Vec<_> = breakages.iter().map(|it| it.diagnostic.clone()).chain(old_failures.clone()).collect();
    let before = sides.base.map(|base| base.invalid_inputs(&[])).unwrap_or_default();
    for diagnostic in new.invalid_inputs(&known) {
        if before.iter().any(|old| old.has_same_cause(&diagnostic)) {
            old_failures.push(as_old(diagnostic));
        } else {
            breakages.push(Breakage { diagnostic, instances: Vec::new() });
        }
    }
    let mut warnings = refused_installations(plan);
    warnings.extend(handovers(plan, new));
    warnings.extend(moves(plan));
    warnings.extend(frozen(sides));
    warnings.extend(held_definitions(new));
    warnings.extend(uncaptured(plan, sides));
    warnings.extend(caveat::diagnostics(&plan.caveats));
    warnings.extend(unjudged::notes(sides.base, new));
    let release_effects = release_effects(sides.base_release, sides.base, new, &plan.removals);
    Explanation { breakages, old_failures, release_effects, warnings }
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
        let stalled = cause
            .instances
            .iter()
            .filter(|instance| !instance.is_applied() && instance.reconciliation.written().is_empty());
        if let held @ 1.. = stalled.map(|instance| instance.owned.objects.len()).sum() {
            let held = counted(held, "object");
            diagnostic =
                diagnostic.note(format!("a failed instance changes and deletes nothing: {held} will go stale"));
        }
        Self { diagnostic, instances: cause.instances.iter().map(|instance| instance.id().clone()).collect() }
    }
}

fn as_old(mut diagnostic: Diagnostic) -> Diagnostic {
    diagnostic.severity = Severity::Warning;
    diagnostic.note("this fails on both sides, so it is no difference")
}

/// An instance or a definition that is invalid in itself is a breakage, and is left out here.
fn refused_installations(plan: &Plan) -> Vec<Diagnostic> {
    let refused = plan.installed.iter().filter_map(|change| {
        let problem = change.refusal.as_ref()?.problem.as_ref()?;
        let mut warning = problem.explain(&change.object);
        warning.severity = Severity::Warning;
        let is_ours = controller_of(&change.object).is_some();
        (!is_ours).then(|| warning.note("the installation stops there; the rest of the plan assumes that it does not"))
    });
    refused.collect()
}

/// One warning for all, with the command that deletes the first old instance and leaves its objects.
fn handovers(plan: &Plan, new: &Outcome) -> Option<Diagnostic> {
    let first = plan.handovers.first()?;
    let owners: BTreeSet<_> = plan.handovers.iter().map(|handover| &handover.from).collect();
    let objects = some_of(plan.handovers.iter().map(|handover| handover.object.id()), NAMED);
    let message = format!("deleting {} would delete what is taken over here: {objects}", some_of(owners, NAMED));
    let warning = Diagnostic::warning(message)
        .at(&first.object.span_of(&path!["metadata", "name"]))
        .note("the old `ownerReference` stays on each object, and so does any field that only the old operator set")
        .note(
            "the plan assumes that no old instance is deleted in the usual way, as by a GitOps prune or `helm upgrade`",
        );
    Some(warning.help(format!("delete each old instance first, with `{}`", orphaning_delete(&first.from, new.kinds()))))
}

/// One warning for all. They are no change once the cluster has settled, so nothing else in the plan shows them.
fn moves(plan: &Plan) -> Option<Diagnostic> {
    let first = plan.moves.first()?;
    let objects = some_of(plan.moves.iter().map(|moved| moved.object.id()), NAMED);
    let message = format!("what passes to another instance may be deleted and created again: {objects}");
    let warning = Diagnostic::warning(message).at(&first.object.span_of(&path!["metadata", "name"])).note(format!(
        "{} deletes {} if it runs before {} does",
        first.from,
        first.object.id(),
        first.to
    ));
    Some(warning.help(match first.controller.profile().keep_annotation {
        Some(annotation) => format!("in an earlier change, give what must not be lost the annotation `{annotation}`"),
        None => "back up what must not be lost, or keep it with its instance".into(),
    }))
}

/// Instances that the change passes by, and those that it stops for good.
fn frozen(Sides { base_release, new, .. }: Sides) -> Vec<Diagnostic> {
    let has_own_switch = |instance: &&Instance| instance.reconciliation.spec().sync.is_some();
    let skipped = new.instances().iter().filter(|instance| instance.activity == Activity::Skip);
    let (unsynced, skipped): (Vec<_>, Vec<_>) = skipped.partition(has_own_switch);
    // When it is the release that freezes them, its effects say so.
    let freezing = new.instances().iter().filter(|instance| {
        let was_there = new.phase_before(instance.id()).is_some();
        base_release.off_freezes
            && instance.owned.is_frozen
            && instance.activity == Activity::Render
            && was_there
            && !has_own_switch(instance)
    });
    let about = |instances: Vec<&Instance>, what: &str| {
        let names = some_of(instances.iter().map(|instance| instance.id().key()), NAMED);
        let warning = Diagnostic::warning(format!("{what}: {names}")).at(&instances.first()?.sync_mode_span());
        let help = if has_own_switch(&instances[0]) {
            "set `sync: true`"
        } else {
            "set the Template's `sync.mode` to `revert` or `strict`"
        };
        Some(warning.help(help))
    };
    let passed_by = about(skipped, "frozen by `sync.mode: off`, so no edit is applied or even checked");
    let unsynced = about(unsynced, "without `sync: true`, no edit is applied or even checked");
    let freezing = about(freezing.collect(), "`sync.mode: off` freezes after this change");
    [passed_by, unsynced, freezing].into_iter().flatten().collect()
}

fn held_definitions(new: &Outcome) -> Option<Diagnostic> {
    let holds =
        |instance: &&Instance| instance.reconciliation.remarks.iter().any(|it| matches!(it, Remark::DefinitionHeld));
    let holders: Vec<_> = new.instances().iter().filter(holds).collect();
    let first = holders.first()?;
    let held: BTreeSet<_> = holders.iter().map(|instance| instance.reconciliation.definition_id()).collect();
    let warning =
        Diagnostic::warning(format!("deleted, but stays for as long as it has instances: {}", some_of(held, NAMED)))
            .at(&first.span_of(&first.reconciliation.spec().definition_at))
            .note(format!("it goes on rendering for {}", some_of(holders.iter().map(|it| it.id().key()), NAMED)));
    Some(warning.help("delete those instances too, or keep the Template"))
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
