//! The insides of the `fanout` binary, exposed for its tests, benchmarks and fuzz targets only.
//!
//! `ARCHITECTURE.md` says what each module is for, and which may use which.

pub mod cli;
pub mod cluster;
pub mod compare;
pub mod diff;
pub mod gotemplate;
pub mod grouping;
pub mod helm;
pub mod input;
pub mod json;
pub mod jsonpath;
pub mod limits;
pub mod lint;
pub mod lsp;
pub mod memo;
pub mod migrate;
pub mod operator;
pub mod output;
pub mod report;
pub mod scaffold;
pub mod snapshot;
pub mod source;
pub mod sprig;
pub mod suite;
pub mod text;
#[cfg(test)]
#[path = "../tests/support/txtar.rs"]
mod txtar;
pub mod value;
pub mod yaml;
