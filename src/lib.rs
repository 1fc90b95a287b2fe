//! The insides of the `fanout` binary, exposed for its tests, benchmarks and fuzz targets only.
//!
//! `ARCHITECTURE.md` says what each module is for, and which may use which.

pub mod cluster;
pub mod gotemplate;
pub mod helm;
pub mod json;
pub mod jsonpath;
pub mod limits;
pub mod source;
pub mod sprig;
pub mod value;
pub mod yaml;
