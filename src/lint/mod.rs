//! Judging an outcome, and probing for the next one.
//!
//! A [`Rule`], one to a file in `rules/`, declares what it checks. [`lint`] runs the checks, and owns levels, comments
//! that allow a finding, overlap between rules and order. Formats belong to `report`.

mod allow_comment;
mod analysis;
mod baseline;
mod context;
mod defect;
mod failures;
mod finding;
mod fingerprint;
pub mod fix;
mod notices;
mod options;
mod overlap;
pub mod probe;
mod reach;
mod rule;
mod rules;
mod runner;
mod samples;

pub use analysis::Analysis;
pub use baseline::BaselineFile;
pub use context::Context;
pub use defect::{Defect, MissingGrant, Notation, Placement, Printer};
pub use finding::{Counterexample, Finding};
pub use fingerprint::fingerprint;
pub use notices::{notices, untried_fixes};
pub use options::Options;
pub use reach::Reach;
pub use rule::{Check, Claim, Rule};
pub use rules::{GROUPS, Group, all_rules, rule_named};
pub use runner::{Report, lint};
