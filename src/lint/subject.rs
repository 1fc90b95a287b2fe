//! What the rules look at.

use crate::input::Project;
use crate::operator::Outcome;

/// An input, and what reconciling it gives.
pub struct Subject<'a> {
    pub project: &'a Project,
    pub outcome: &'a Outcome,
}
