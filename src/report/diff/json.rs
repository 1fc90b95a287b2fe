//! A report for scripts. `docs/diff.md` lists its keys, none of which may change.

use rayon::prelude::*;
use serde::Serialize;

use super::{Report, lines};
use crate::cluster::ObjectId;
use crate::compare::FieldChange;
use crate::diff::{self, Action};
use crate::operator::Phase;
use crate::report::Mask;
use crate::report::json_document;
use crate::source::Diagnostic;
use crate::value::{Str, Value};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Document {
    changes: Vec<Change>,
    installed: Vec<Change>,
    instances: Vec<Transition>,
    still_failing: Vec<Reference>,
    errors: Vec<Error>,
    release_effects: Vec<ReleaseEffect>,
    warnings: Vec<Finding>,
    summary: Summary,
}

#[derive(Serialize)]
struct Reference {
    kind: Str,
    namespace: Str,
    name: Str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Change {
    #[serde(flatten)]
    object: Reference,
    api_version: String,
    action: &'static str,
    instance: Option<Reference>,
    fields: Vec<Field>,
    refused: Option<String>,
}

#[derive(Serialize)]
struct Field {
    path: String,
    change: &'static str,
    from: Option<Value>,
    to: Option<Value>,
}

#[derive(Serialize)]
struct Transition {
    #[serde(flatten)]
    instance: Reference,
    from: Option<&'static str>,
    to: &'static str,
    message: String,
}

/// The message of a diagnostic, and its place.
#[derive(Serialize)]
struct Finding {
    message: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
}

#[derive(Serialize)]
struct Error {
    #[serde(flatten)]
    finding: Finding,
    instances: Vec<Reference>,
}

#[derive(Serialize)]
struct ReleaseEffect {
    #[serde(flatten)]
    finding: Finding,
    behaviour: &'static str,
    instances: Vec<Reference>,
}

#[derive(Serialize)]
struct Summary {
    create: usize,
    update: usize,
    delete: usize,
    orphan: usize,
    failure: usize,
    unchanged: usize,
    installed: usize,
}

impl Report<'_> {
    pub fn json(&self) -> Vec<u8> {
        let (plan, explanation) = (self.plan, self.explanation);
        let errors = explanation.breakages.iter().map(|breakage| Error {
            finding: located(&breakage.diagnostic, self.mask),
            instances: self.references(&breakage.instances),
        });
        let effects = explanation.release_effects.iter().map(|effect| ReleaseEffect {
            finding: located(&effect.diagnostic, self.mask),
            behaviour: effect.behaviour,
            instances: self.references(&effect.instances),
        });
        let document = Document {
            changes: plan.changes.par_iter().map(|change| self.change(change)).collect(),
            installed: plan.installed.iter().map(|change| self.change(change)).collect(),
            instances: plan.transitions.iter().map(|transition| self.transition(transition)).collect(),
            still_failing: self.references(&plan.still_failing),
            errors: errors.collect(),
            release_effects: effects.collect(),
            warnings: explanation.warnings.iter().map(|warning| located(warning, self.mask)).collect(),
            summary: Summary {
                create: plan.count(Action::Create),
                update: plan.count(Action::Update),
                delete: plan.count(Action::Delete),
                orphan: plan.count(Action::Orphan),
                failure: plan.transitions_to(Phase::Failed).count(),
                unchanged: plan.unchanged,
                installed: plan.installed.len(),
            },
        };
        json_document(&document)
    }

    fn change(&self, change: &diff::Change) -> Change {
        Change {
            object: self.reference(change.object.id()),
            api_version: change.object.api_version().into(),
            action: change.action.name(),
            instance: change.instance_id().map(|id| self.reference(id)),
            fields: change.fields.iter().map(|field| self.field(field)).collect(),
            refused: change.refusal.as_ref().map(|refusal| self.mask.text(&refusal.message).into()),
        }
    }

    fn field(&self, field: &FieldChange) -> Field {
        let [from, to] = lines::masked_sides(field, self.mask);
        Field { path: lines::masked_path(field, self.mask), change: field.edit.name(), from, to }
    }

    fn transition(&self, diff::Transition { instance, from, to, message }: &diff::Transition) -> Transition {
        let message = self.mask.text(message).into();
        Transition { instance: self.reference(instance), from: from.map(Phase::name), to: to.name(), message }
    }

    fn references(&self, ids: &[ObjectId]) -> Vec<Reference> {
        ids.iter().map(|id| self.reference(id)).collect()
    }

    fn reference(&self, id: &ObjectId) -> Reference {
        let ObjectId { kind, namespace, name } = self.masked(id);
        Reference { kind: kind.kind, namespace, name }
    }
}

fn located(diagnostic: &Diagnostic, mask: &Mask) -> Finding {
    let span = diagnostic.span();
    Finding {
        message: mask.text(&diagnostic.message).into(),
        file: span.map(|span| span.source().name().into()),
        line: span.map(|span| span.start().line),
        column: span.map(|span| span.start().column),
    }
}
