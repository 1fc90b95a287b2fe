//! The validation of a custom resource by its CRD.

mod cel_runtime;
mod constraints;
mod formats;
mod rules;

use super::field::{Field, Problems};
use super::stored::{Nulls, pruned};
use super::{Problem, ProblemKind, Write};
use crate::cluster::Object;
use crate::cluster::schema::{CustomKind, Definition};

pub use cel_runtime::cel_functions;
pub(super) use rules::check_transitions;

pub(super) struct Checked {
    pub skips_rules: bool,
}

pub(super) fn check(object: &Object, kind: &CustomKind, write: Write, problems: &Problems) -> Checked {
    // Apply validates nulls that a create would have dropped by now.
    let nulls = if write == Write::Apply { Nulls::Keep } else { Nulls::Drop };
    let value = pruned(object.value(), Definition::Custom(kind), nulls);
    let root = Field::root(&value, problems);
    constraints::check(&root, &kind.schema);
    let skips_rules = kind.has_rules && problems.borrow().iter().any(keeps_rules_from_running);
    if kind.has_rules && !skips_rules {
        rules::check(&root, &kind.schema);
    }
    Checked { skips_rules }
}

/// Rules are type-checked and costed by the schema, so they do not run on an object that breaks it in these ways.
fn keeps_rules_from_running(problem: &Problem) -> bool {
    use ProblemKind::{Missing, TooLarge, UnsupportedValue, WrongType};
    problem.is_refused() && matches!(problem.kind, Missing | TooLarge | UnsupportedValue | WrongType)
}
