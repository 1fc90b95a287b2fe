//! Judging an outcome, and probing for the next one.
//!
//! A rule, one to a file in `rules/`, turns a [`Subject`] into findings. Levels, comments that allow a finding, overlap
//! between rules and order belong to [`lint`], and formats to `report`.

mod access;
mod allowance;
mod chart_values;
mod failures;
mod finding;
mod flow;
mod made_up;
mod options;
mod overlap;
mod printout;
mod probe;
mod rule;
mod rules;
mod runner;
mod script;
mod sighting;
mod subject;

pub use finding::{Counterexample, Finding};
pub use options::{Options, account_named};
pub use rule::{Check, Rule};
pub use rules::{GROUPS, Group, all_rules, rule_named};
pub use runner::{Report, lint};
pub use subject::Subject;
