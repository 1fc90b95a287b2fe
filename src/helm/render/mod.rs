//! From a chart and values to the documents that its templates print.
//!
//! A [`Job`] lets the values choose the subcharts (`dependencies`), takes the parsed templates for that choice from the
//! [`Chart`] (`compiled`), lays the values over the defaults (`coalesce`) and runs the templates (`run`). `documents`
//! parses what they print.

mod chart;
mod chart_object;
mod coalesce;
mod compiled;
mod dependencies;
mod documents;
mod failure;
mod job;
mod release;
mod resolved;
mod run;

pub use chart::Chart;
pub use compiled::{CompiledChart, TemplateFile};
pub use documents::{Document, ExpectedType, Output, OutputError, read_outputs};
pub use failure::{ErrorKind, SchemaFailure};
pub use job::Job;
pub use release::{MAX_NAME_LENGTH, Release, TargetCluster};
pub use run::Recording;
