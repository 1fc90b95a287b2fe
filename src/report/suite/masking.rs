//! Hiding secrets in test results.

use crate::report::{MASKED, Mask};
use crate::suite::{Evidence, Results};
use crate::value::Value;

/// Hides the secrets of every case.
pub fn mask(results: &Results) -> Mask {
    Mask::hiding(results.cases().flat_map(|case| case.secrets.iter().cloned()))
}

/// The value that was found, safe to show.
pub(super) fn found(evidence: &Evidence, mask: &Mask) -> Option<Value> {
    match evidence {
        Evidence::FoundSecret(value) if !mask.is_off() => Some(mask.value(value).map_scalars(&mut |_| MASKED.into())),
        Evidence::Found(value) | Evidence::FoundSecret(value) => Some(mask.value(value)),
        Evidence::None | Evidence::Fields(_) => None,
    }
}
