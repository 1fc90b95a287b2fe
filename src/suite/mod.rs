//! `fanout test`: suites of cases that assert on what the operator would do.
//!
//! `format` reads a file into cases. Each case goes through one `stage` for its start and one for each step, on which
//! `check` judges its assertions. Nothing here prints or writes: [`run`] gives the results, and the goldens to write.

mod case;
mod check;
mod comparison;
mod coverage;
mod edit;
mod format;
mod golden;
mod path;
mod result;
mod run;
mod selector;
mod stage;

pub use coverage::{Coverage, FileCoverage, Share};
pub use format::{Defaults, Suite, read};
pub use golden::GoldenFile;
pub use result::{CaseResult, Evidence, Failure, Mismatch, Results, SuiteResult, Verdict};
pub use run::{Options, run};
