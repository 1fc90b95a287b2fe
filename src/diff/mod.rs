//! What a change would do to a settled cluster.
//!
//! The operators' writes and removals are on the [`Outcome`](crate::operator::Outcome). [`plan`] compares each object
//! before and after, and [`explain`] says why the plan is what it is, with places in files.

mod caveat;
mod explain;
mod plan;
mod unjudged;
mod update;

pub use explain::{Breakage, Explanation, Sides, explain};
pub use plan::{Action, Change, Options, Plan, Transition, plan};
