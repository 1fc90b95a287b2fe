//! What a trial says of one fix.

use crate::lint::Finding;
use crate::lint::rules::probes::optional_key;
use crate::lint::rules::templates::{missing_key, render_failed};

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It mends its finding, and does no more than it was meant to.
    Works,
    /// It mends its finding, and changes what is rendered.
    Changes,
    Fails,
}

/// Whether a finding is of a render that stops.
pub fn stops(finding: &Finding) -> bool {
    [missing_key::RULE.id, optional_key::RULE.id, render_failed::RULE.id].contains(&finding.rule)
}
