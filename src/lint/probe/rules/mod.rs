//! The rules that probing checks. Each is a list of probes and a verdict.

mod empty_parameter;
mod name_collision;
mod optional_key;
mod parent_blast_radius;
mod terminating_namespace;
mod unquoted_value;

use super::comparison::Comparison;
use super::edit::Edit;
use super::reading::Baseline;
use super::stage::Stage;
use crate::lint::Rule;
use crate::source::Diagnostic;

pub const RULES: [Rule; 6] = [
    optional_key::RULE,
    unquoted_value::RULE,
    parent_blast_radius::RULE,
    name_collision::RULE,
    terminating_namespace::RULE,
    empty_parameter::RULE,
];

/// Those with few probes come first, so that a cap cuts only the many probes of strings.
pub(super) static METHODS: [Method; 6] = [
    terminating_namespace::METHOD,
    name_collision::METHOD,
    optional_key::METHOD,
    empty_parameter::METHOD,
    parent_blast_radius::METHOD,
    unquoted_value::METHOD,
];

/// How a rule is checked.
pub(super) struct Method {
    pub rule: &'static Rule,
    /// An edit that no cluster could hold is dropped later, so a rule need not ask.
    pub probes: fn(&Baseline, &Stage) -> Vec<Probe>,
    pub verdict: fn(&Comparison) -> Vec<Diagnostic>,
}

pub(super) struct Probe {
    pub edit: Edit,
    /// The part of the new text that is meant to do harm, for a verdict that looks for it in the output.
    bait: Option<unquoted_value::Bait>,
}

impl From<Edit> for Probe {
    fn from(edit: Edit) -> Self {
        Self { edit, bait: None }
    }
}
