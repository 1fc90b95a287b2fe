//! The only reader of disk, archives and git: from a [`Request`] to a [`Project`].

mod chart;
mod deferred;
mod documents;
mod files;
mod folder;
mod loader;
mod manifest;
mod project;
mod reader;
mod settings;
mod snapshot;
mod suites;
mod target_cluster;
pub mod typography;

pub use documents::{MissingSeparator, documents};
pub use files::{Buffers, Disk, Files, Recorder, Recording, STANDARD_INPUT, git, normalized, real_path, relative_path};
pub use folder::SUITE_SUFFIX;
pub use loader::Loader;
pub use manifest::{Contents, Strictness};
pub use project::{InlineValues, InputChart, Project, Request};
pub use settings::{Level, LintSettings, Settings};
pub use suites::{enclosing_chart, find_suites};
