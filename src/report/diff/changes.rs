//! The changes of a whole fleet, with each thing that happens said once.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Report;
use super::lines::{self, Line, Sign};
use super::sections::{Section, Topic};
use crate::cluster::ObjectId;
use crate::cluster::admission::ProblemKind;
use crate::compare::{FieldChange, Hop, Route};
use crate::diff::{Action, Change};
use crate::grouping::grouped;
use crate::operator::controller_of;
use crate::text::counted;

/// When there are too many variants, so many of those that touch the same fields are shown.
const EXAMPLES: usize = 2;

/// Fields that change alike in some objects.
struct Variant<'a> {
    objects: Vec<&'a ObjectId>,
    /// The keys on the way to each field, without the positions in lists.
    keys: Vec<&'a Hop>,
    lines: Vec<Line>,
}

impl Report<'_> {
    /// One section for each action on each kind of object that one definition renders, or that the input installs.
    pub(super) fn change_sections(&self) -> Vec<Section> {
        let key = |change: &Change| (change.action, change.object.id().kind.clone(), definition_of(change));
        let alike = |changes| grouped(<[Change]>::iter(changes).map(|change| (key(change), change)));
        alike(&self.plan.changes)
            .iter()
            .chain(&alike(&self.plan.installed))
            .filter_map(|changes| self.section(changes))
            .collect()
    }

    fn section(&self, changes: &[&Change]) -> Option<Section> {
        let first = changes.first()?;
        let subject = match changes {
            [_] => self.identity(first.object.id()),
            _ => format!("{} × {}", changes.len(), Line::new(Sign::Plain, first.object.kind()).text),
        };
        let (topic, source) = match first.instance {
            Some(_) => (first.action.into(), definition_of(first).map(|it| format!(", from {}", self.identity(&it)))),
            None => (Topic::Installed, Some(", installed by the input".into())),
        };
        let mut lines = match first.action {
            Action::Update => self.updates(changes),
            _ if changes.len() == 1 => Vec::new(),
            Action::Create => self.listed(Sign::Added, changes),
            Action::Delete => self.listed(Sign::Removed, changes),
            Action::Orphan => self.listed(Sign::Changed, changes),
        };
        if first.action != Action::Update {
            lines.extend(changes.iter().find_map(|change| self.refusal(change)));
        }
        let title = format!("{} {subject}{}", first.action.name(), source.unwrap_or_default());
        Some(Section { topic, title, lines })
    }

    fn listed(&self, sign: Sign, changes: &[&Change]) -> Vec<Line> {
        let names =
            changes.iter().take(self.detail.listed).map(|change| Line::new(sign, self.names([change.object.id()])));
        names.chain(more(changes.len().saturating_sub(self.detail.listed), "more object")).collect()
    }

    fn updates(&self, changes: &[&Change]) -> Vec<Line> {
        let (shown, hidden) = self.chosen(self.variants(changes));
        let mut lines = Vec::new();
        for Variant { objects, lines: body, .. } in shown {
            let count = if objects.len() > 1 { format!("in {} objects, ", objects.len()) } else { "in ".into() };
            lines.extend(
                (changes.len() > 1).then(|| Line::new(Sign::Plain, format!("{count}{}:", self.names(objects)))),
            );
            lines.extend(self.shortened(body));
        }
        if !hidden.is_empty() {
            let names = self.names(hidden.iter().filter_map(|variant| variant.objects.first().copied()));
            lines.push(Line::new(
                Sign::Plain,
                format!("… and {} (`--all` shows them), in {names}", counted(hidden.len(), "more change")),
            ));
        }
        lines
    }

    /// Each field is grouped on its own, so that what all tenants share is said once even when each has more.
    fn variants<'a>(&self, changes: &[&'a Change]) -> Vec<Variant<'a>> {
        let of_change = |change: &&'a Change| {
            let (id, fields) = (change.object.id(), change.fields.iter());
            let fields = fields.map(|field| (id, Some(&field.route), self.field_lines(change, field)));
            fields.chain(self.refusal(change).map(|line| (id, None, vec![line]))).collect::<Vec<_>>()
        };
        let fields: Vec<_> = changes.par_iter().flat_map_iter(of_change).collect();
        let alike = grouped(fields.iter().map(|field| (&field.2, field))).into_iter().filter_map(|same| {
            let (_, route, lines) = same.first()?;
            Some((same.iter().map(|field| field.0).collect::<Vec<_>>(), *route, lines))
        });
        let alike: Vec<_> = alike.collect();
        let variants = grouped(alike.iter().map(|field| (&field.0, field))).into_iter().filter_map(|fields| {
            Some(Variant {
                objects: fields.first()?.0.clone(),
                keys: fields.iter().filter_map(|field| field.1).flat_map(keys_of).collect(),
                lines: fields.iter().flat_map(|field| field.2).cloned().collect(),
            })
        });
        variants.collect()
    }

    /// Those to show and those to count. The widest come first, and an odd one out is not lost among a thousand alike.
    fn chosen<'a>(&self, mut variants: Vec<Variant<'a>>) -> (Vec<Variant<'a>>, Vec<Variant<'a>>) {
        variants.sort_by_key(|variant| std::cmp::Reverse(variant.objects.len()));
        if variants.len() <= self.detail.variants {
            return (variants, Vec::new());
        }
        let (mut seen, mut room) = (FxHashMap::<_, usize>::default(), self.detail.variants);
        variants.into_iter().partition(|variant| {
            let alike = seen.entry(variant.keys.clone()).or_default();
            *alike += 1;
            let is_shown = *alike <= EXAMPLES && room > 0;
            room -= usize::from(is_shown);
            is_shown
        })
    }

    pub(super) fn shortened(&self, mut lines: Vec<Line>) -> Vec<Line> {
        let cut = lines.len().saturating_sub(self.detail.lines);
        lines.truncate(self.detail.lines);
        for Line { text, .. } in &mut lines {
            if let Some((end, _)) = text.char_indices().nth(self.detail.width) {
                text.replace_range(end.., "…");
            }
        }
        lines.extend(more(cut, "more line"));
        lines
    }

    /// What an installed template renders is in the plan already, and its text is in the pull request.
    fn field_lines(&self, change: &Change, field: &FieldChange) -> Vec<Line> {
        let controller = controller_of(&change.object).filter(|_| change.instance.is_none());
        match controller {
            Some(it) if it.definition_spec(&change.object).template_at == field.path() => {
                vec![lines::of_template(field, self.mask)]
            }
            _ => lines::of_field(field, self.mask),
        }
    }

    pub(super) fn refusal(&self, change: &Change) -> Option<Line> {
        let refusal = change.refusal.as_ref()?;
        let reason = match &refusal.problem {
            Some(problem) if problem.kind == ProblemKind::Immutable => format!("{} is immutable", problem.path),
            Some(problem) => problem.message.clone(),
            None => refusal.message.clone(),
        };
        Some(Line::new(Sign::Refused, format!("the API server refuses this: {}", self.mask.text(&reason))))
    }
}

fn keys_of(route: &Route) -> impl Iterator<Item = &Hop> {
    route.0.iter().filter(|hop| matches!(hop, Hop::Key(_)))
}

fn more(count: usize, noun: &str) -> Option<Line> {
    (count > 0).then(|| Line::new(Sign::Plain, format!("… and {}", counted(count, noun))))
}

/// `None` where a snapshot has an object but not its instance.
fn definition_of(change: &Change) -> Option<ObjectId> {
    let instance = change.instance.as_ref()?;
    Some(controller_of(instance)?.definition_of(instance)).filter(|id| !id.name.is_empty())
}
