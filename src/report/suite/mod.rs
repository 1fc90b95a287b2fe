//! The results of `fanout test`.

pub mod coverage;
pub mod human;
pub mod json;
pub mod junit;
pub mod lcov;
mod masking;
pub mod mutation;

pub use masking::mask;
