//! `fanout test`: suites of cases that assert on what the operator would do.
//!
//! `format` reads a file into cases. Each case has one `state` of the cluster at its start and one after each step, on
//! which `check` judges its assertions. Nothing here prints or writes: [`run`] gives the results, and the goldens to write.

mod case;
mod check;
mod coverage;
mod equality;
mod failure;
mod format;
mod fuzz;
mod golden;
mod golden_targets;
mod mutation;
mod node;
mod options;
mod query;
mod result;
mod run;
mod selector;
mod setup;
mod state;

pub use coverage::{Coverage, FileCoverage, Share};
pub use failure::{CaseFailure, Evidence, Mismatch};
pub use format::{Defaults, Suite, read};
pub use golden::GoldenFile;
pub use mutation::{Mutant, Mutation};
pub use options::Options;
pub use result::{CaseResult, Counterexample, Results, SuiteResult, Verdict};
pub use run::run;
