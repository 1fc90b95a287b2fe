//! A report for scripts. `docs/diff.md` lists its keys, none of which may change.

use rayon::prelude::*;

use super::{Report, lines};
use crate::cluster::ObjectId;
use crate::diff::{Action, Change, FieldChange, Transition};
use crate::map;
use crate::operator::Phase;
use crate::report::Mask;
use crate::report::objects::Format;
use crate::source::Diagnostic;
use crate::value::{List, Map, Value};

impl Report<'_> {
    pub fn json(&self) -> Vec<u8> {
        let (plan, explanation) = (self.plan, self.explanation);
        let errors = explanation
            .breakages
            .iter()
            .map(|it| self.finding(&it.diagnostic).with("instances", self.references(&it.instances)));
        let effects = explanation.release_effects.iter().map(|effect| {
            let finding = self.finding(&effect.diagnostic).with("instances", self.references(&effect.instances));
            finding.with("behaviour", effect.behaviour)
        });
        let counts = Action::ALL.map(|action| (action.name(), plan.count(action)));
        let others = [("failure", plan.transitions_to(Phase::Failed).count()), ("unchanged", plan.unchanged)];
        let report = map! {
            "changes" => plan.changes.par_iter().map(|change| self.change(change).into()).collect::<Vec<Value>>(),
            "instances" => plan.transitions.iter().map(|transition| self.transition(transition)).collect::<List>(),
            "stillFailing" => self.references(&plan.still_failing),
            "errors" => errors.collect::<List>(),
            "releaseEffects" => effects.collect::<List>(),
            "warnings" => explanation.warnings.iter().map(|warning| self.finding(warning)).collect::<List>(),
            "summary" => counts.into_iter().chain(others).map(|(name, count)| (name, number(count))).collect::<Map>(),
        };
        Format::Json.single(&report.into())
    }

    fn change(&self, change: &Change) -> Map {
        let details = map! {
            "action" => change.action.name(),
            "apiVersion" => change.object.api_version(),
            "instance" => self.reference(change.instance.id()),
            "fields" => change.fields.iter().map(|field| self.field(field)).collect::<List>(),
            "refused" => or_null(change.refusal().map(|message| self.mask.text(&message).into_owned())),
        };
        self.reference(change.object.id()).with_all(details.entries().iter().cloned())
    }

    fn field(&self, field: &FieldChange) -> Map {
        let [from, to] = lines::masked_sides(field, self.mask).map(Option::unwrap_or_default);
        map! { "path" => lines::masked_path(field, self.mask), "change" => field.edit.name(), "from" => from, "to" => to }
    }

    fn transition(&self, Transition { instance, from, to, message }: &Transition) -> Map {
        let phases = self.reference(instance).with("from", or_null(from.map(Phase::name))).with("to", to.name());
        phases.with("message", self.mask.text(message))
    }

    fn finding(&self, diagnostic: &Diagnostic) -> Map {
        located(diagnostic, self.mask)
    }

    fn references(&self, ids: &[ObjectId]) -> List {
        ids.iter().map(|id| self.reference(id)).collect()
    }

    fn reference(&self, id: &ObjectId) -> Map {
        let ObjectId { kind, namespace, name } = self.masked(id);
        map! { "kind" => kind.kind, "namespace" => namespace, "name" => name }
    }
}

/// The message of a diagnostic, and its place.
pub(in crate::report) fn located(diagnostic: &Diagnostic, mask: &Mask) -> Map {
    let span = diagnostic.span();
    map! {
        "message" => mask.text(&diagnostic.message),
        "file" => or_null(span.map(|span| span.source().name())),
        "line" => or_null(span.map(|span| number(span.start().line))),
        "column" => or_null(span.map(|span| number(span.start().column))),
    }
}

fn or_null(value: Option<impl Into<Value>>) -> Value {
    value.map(Into::into).unwrap_or_default()
}

const fn number(count: usize) -> Value {
    Value::Uint64(count as u64)
}
