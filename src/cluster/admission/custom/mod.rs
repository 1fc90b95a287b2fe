//! The validation of a custom resource by its CRD.

mod constraints;
mod formats;
mod rules;

use super::field::{ObjectField, Problems};
use super::problem::{Problem, ProblemKind};
use crate::cluster::Method;
use crate::cluster::admission::cel::MAX_OBJECT_COST;
use crate::cluster::schema::CustomKind;
use crate::cluster::schema::within_turns;
use crate::cluster::storage::{Nulls, normalised};
use crate::value::Value;

pub(super) use rules::check_transitions;

pub(super) fn check(object: &Value, kind: &CustomKind, method: Method, problems: &Problems) {
    // Apply validates nulls that a create would have dropped by now.
    let nulls = if method.is_apply() { Nulls::Keep } else { Nulls::Drop };
    let written = if kind.ignores_status { object.without_at(&crate::path!["status"]) } else { object.clone() };
    let value = normalised(&written, &kind.schema, nulls);
    let root = ObjectField::root(&value, problems);
    constraints::check(&root, &kind.schema);
    if kind.has_rules && !problems.borrow().iter().any(keeps_rules_from_running) {
        within_turns(MAX_OBJECT_COST, || rules::check(&root, &kind.schema));
    }
}

/// Rules are type-checked and costed by the schema, so they do not run on an object that breaks it in these ways.
pub(super) fn keeps_rules_from_running(problem: &Problem) -> bool {
    use ProblemKind::{Missing, TooLarge, UnsupportedValue, WrongType};
    problem.is_refused() && matches!(problem.kind, Missing | TooLarge | UnsupportedValue | WrongType)
}
