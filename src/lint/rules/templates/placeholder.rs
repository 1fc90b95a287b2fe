//! Failures that may be due to the placeholder which a snapshot holds in place of a Secret's value.

use crate::lint::Claim;
use crate::operator::Instance;
use crate::value::Value;

/// The claim on a failure that `value` took part in.
pub fn claim_with(value: &Value) -> Claim {
    if value.origin().is_placeholder() {
        Claim::Uncertain("the Secret's real value may not fail")
    } else {
        Claim::Certain
    }
}

/// The claim on a failure of an instance's render, in which any of its parameters may have taken part.
pub fn claim_on_render(instance: &Instance) -> Claim {
    instance.reconciliation.rendering.as_ref().map_or(Claim::Certain, |rendering| claim_with(rendering.dot()))
}
