//! The results of `fanout test`.

pub mod coverage;
pub mod human;
pub mod json;
pub mod junit;
pub mod lcov;

use super::Mask;
use crate::suite::Results;

/// Hides the secrets of every case.
pub fn mask(results: &Results) -> Mask {
    Mask::hiding(results.cases().flat_map(|case| case.secrets.iter().cloned()))
}
