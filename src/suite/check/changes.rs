//! `changes`: all that the operator does in a step.

use std::sync::Arc;

use super::head::AssertionHead;
use crate::diff::{Action, Change};
use crate::source::Span;
use crate::suite::failure::{CaseFailure, Evidence, Mismatch};
use crate::suite::node::{Node, Read};
use crate::suite::selector::{OBJECT_KEYS, Selectable, Selector};

pub(super) struct ExpectedChanges(Vec<Expected>);

/// Stands for one change or more.
struct Expected {
    action: Action,
    selector: Selector,
    span: Span,
}

impl ExpectedChanges {
    pub fn read(node: &Node) -> Read<Self> {
        node.allow(&[&Action::ALL.map(Action::name)])?;
        let mut all = Vec::new();
        for action in Action::ALL {
            all.extend(node.each(action.name(), |item| {
                item.allow(&[OBJECT_KEYS, &["instance"]])?;
                Ok(Expected { action, selector: Selector::read_keys(item)?, span: item.span() })
            })?);
        }
        Ok(Self(all))
    }

    pub fn judge(&self, assertion: &AssertionHead, changes: &[Change]) -> Result<(), CaseFailure> {
        let changes: Vec<_> = changes.iter().filter(|change| assertion.selector.matches(&selectable(change))).collect();
        let unlisted = changes.iter().filter(|change| !self.0.iter().any(|expected| expected.covers(change)));
        let mismatches: Vec<_> = unlisted.map(|change| unlisted_change(change)).collect();
        let unmet: Vec<_> = self.0.iter().filter(|it| !changes.iter().any(|change| it.covers(change))).collect();
        let message = match (mismatches.is_empty(), unmet.is_empty()) {
            (true, true) => return Ok(()),
            (false, true) => "the step changes more than is listed",
            (true, false) => "the step changes less than is listed",
            (false, false) => "the step's changes are not those that are listed",
        };
        let diagnostic = unmet.iter().fold(assertion.error(message), |error, expected| {
            error.related(expected.span.clone(), format!("there is no such {}", expected.action.name()))
        });
        Err(CaseFailure::of(diagnostic, mismatches))
    }
}

impl Expected {
    fn covers(&self, change: &Change) -> bool {
        self.action == change.action && self.selector.matches(&selectable(change))
    }
}

fn selectable(change: &Change) -> Selectable {
    Selectable { object: Arc::clone(&change.object), instance: change.instance_id().cloned() }
}

/// An update is shown from the object as it was, which the list expects it to stay.
fn unlisted_change(change: &Change) -> Mismatch {
    let evidence =
        if change.action == Action::Update { Evidence::Fields(change.fields.clone()) } else { Evidence::None };
    Mismatch::new(change.object.id(), format!("is not listed under `{}`", change.action.name()), evidence)
}
