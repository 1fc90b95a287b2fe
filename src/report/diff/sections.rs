//! A report as titled runs of lines, the gravest first.

use serde::Serialize;

use super::Report;
use super::lines::{Line, Sign};
use crate::diff::{Action, Breakage};
use crate::operator::{Phase, ReleaseEffect};
use crate::report::{Palette, draw};
use crate::source::Diagnostic;
use crate::text::counted;

/// What a section is about, in the order of the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Topic {
    Failure,
    Delete,
    Orphan,
    Release,
    Warning,
    Recovery,
    Update,
    Create,
    Installed,
}

impl Topic {
    pub const fn word(self) -> &'static str {
        match self {
            Self::Failure => "failing",
            Self::Delete => "deleted",
            Self::Orphan => "orphaned",
            Self::Release => "release",
            Self::Warning => "warning",
            Self::Recovery => "recovering",
            Self::Update => "updated",
            Self::Create => "created",
            Self::Installed => "installed",
        }
    }
}

impl From<Action> for Topic {
    fn from(action: Action) -> Self {
        match action {
            Action::Delete => Self::Delete,
            Action::Orphan => Self::Orphan,
            Action::Update => Self::Update,
            Action::Create => Self::Create,
        }
    }
}

#[derive(Serialize)]
pub(super) struct Section {
    pub topic: Topic,
    pub title: String,
    pub lines: Vec<Line>,
}

/// One part of the summary, such as `3 to delete`.
#[derive(Serialize)]
pub(super) struct Tally {
    pub topic: Topic,
    pub text: String,
}

impl Report<'_> {
    /// `palette` colours the diagnostics.
    pub(super) fn sections(&self, palette: Palette) -> Vec<Section> {
        let explained = |topic, title, diagnostic: &Diagnostic| {
            let drawn = draw(diagnostic, self.mask, palette);
            Section {
                topic,
                title,
                lines: drawn.lines().map(|text| Line { sign: Sign::Plain, text: text.into() }).collect(),
            }
        };
        let explanation = self.explanation;
        let mut sections = self.change_sections();
        sections
            .extend(explanation.breakages.iter().map(|it| explained(Topic::Failure, self.broken(it), &it.diagnostic)));
        sections.extend(
            explanation.release_effects.iter().map(|it| explained(Topic::Release, self.upgrade(it), &it.diagnostic)),
        );
        sections.extend(explanation.warnings.iter().map(|it| explained(Topic::Warning, self.headline(it), it)));
        sections.extend(self.recoveries());
        sections.sort_by_key(|section| section.topic);
        sections
    }

    fn broken(&self, Breakage { instances, .. }: &Breakage) -> String {
        match &instances[..] {
            [] => "the input is invalid".into(),
            [only] => format!("{} fails", self.identity(only)),
            several => format!("{} instances fail: {}", several.len(), self.names(several)),
        }
    }

    fn upgrade(&self, effect: &ReleaseEffect) -> String {
        let (old, new) = (self.sides.base_release.name, self.sides.new.inputs().options.release.name);
        format!("operator {old} → {new} affects {}", counted(effect.instances.len(), "instance"))
    }

    fn headline(&self, warning: &Diagnostic) -> String {
        Line::new(Sign::Plain, self.mask.text(&warning.message)).text
    }

    fn recoveries(&self) -> Option<Section> {
        let recovered: Vec<_> = self.plan.transitions_to(Phase::Ready).map(|transition| &transition.instance).collect();
        let title = match recovered[..] {
            [] => return None,
            [only] => format!("{} recovers", self.identity(only)),
            _ => format!("{} instances recover: {}", recovered.len(), self.names(recovered)),
        };
        Some(Section { topic: Topic::Recovery, title, lines: Vec::new() })
    }

    /// Empty when nothing changes.
    pub(super) fn tallies(&self) -> Vec<Tally> {
        let instances = |phase| self.plan.transitions_to(phase).count();
        let invalid = self.explanation.breakages.iter().filter(|breakage| breakage.instances.is_empty()).count();
        let tally = |topic, count: usize, text: String| (count > 0).then_some(Tally { topic, text });
        let (failing, recovering) = (instances(Phase::Failed), instances(Phase::Ready));
        let failures = [
            tally(Topic::Failure, invalid, counted(invalid, "invalid input")),
            tally(Topic::Failure, failing, counted(failing, "new failure")),
        ];
        let changes = Action::ALL.map(|action| {
            let count = self.plan.count(action);
            tally(action.into(), count, format!("{count} to {}", action.name()))
        });
        let recoveries = tally(Topic::Recovery, recovering, format!("{} recovering", counted(recovering, "instance")));
        let count = self.plan.installed.len();
        let installed = tally(Topic::Installed, count, format!("{} to change", counted(count, "installed object")));
        failures.into_iter().chain(changes).chain([recoveries, installed]).flatten().collect()
    }

    /// What stays as it is: `12 objects unchanged, 1 instance still failing`.
    pub(super) fn remainder(&self) -> String {
        let frozen = self.sides.new.instances().iter().filter(|instance| instance.owned.is_frozen).count();
        let states = [(self.plan.still_failing.len(), "still failing"), (frozen, "frozen")];
        let states = states.into_iter().filter(|(count, _)| *count > 0);
        let states = states.map(|(count, state)| format!(", {} {state}", counted(count, "instance")));
        format!("{} unchanged{}", counted(self.plan.unchanged, "object"), states.collect::<String>())
    }
}
