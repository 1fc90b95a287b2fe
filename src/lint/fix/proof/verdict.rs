//! What a trial says of one fix.

use crate::lint::rules::probes::optional_key;
use crate::lint::rules::templates::{missing_key, render_failed};
use crate::lint::{Defect, Finding};

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It mends its finding, and does no more than it was meant to.
    Works,
    /// It mends its finding, and changes what is rendered.
    Changes,
    Fails,
}

impl Verdict {
    /// On the fix for `mended`, given that lint now reports `found` at its place.
    pub fn where_found(mended: &Finding, found: &Finding) -> Self {
        // Quotes would only make the API server take Go's notation.
        let is_garbled = matches!(
            (mended.defect(), found.defect()),
            (Some(Defect::Unquoted { .. }), Some(Defect::Unformatted { .. }))
        );
        if found.rule == mended.rule || (stops(found) && stops(mended)) || is_garbled {
            Self::Fails
        } else if stops(found) && may_fail(mended) {
            // Text that is absent passed in silence, and now stops the render.
            Self::Changes
        } else {
            Self::Works
        }
    }
}

/// Making a call strict is meant to fail the instances that give it bad input.
pub fn may_fail(mended: &Finding) -> bool {
    matches!(mended.defect(), Some(Defect::LenientCall { .. }))
}

/// Whether a finding is of a render that stops.
pub fn stops(finding: &Finding) -> bool {
    [missing_key::RULE.id, optional_key::RULE.id, render_failed::RULE.id].contains(&finding.rule)
}
