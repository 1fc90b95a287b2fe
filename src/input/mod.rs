//! The only reader of disk, archives and git: from a [`Request`] to a [`Project`].

mod catalogue;
mod chart;
mod consulted;
mod files;
mod folder;
pub mod git;
mod loader;
mod manifest;
mod project;
mod settings;
mod suites;
pub mod typography;

pub use consulted::Consulted;
pub use files::{Disk, Files, STANDARD_INPUT, normalized};
pub use folder::SUITE_SUFFIX;
pub use loader::Loader;
pub use manifest::{Contents, Strictness, documents};
pub use project::{InlineValues, InputChart, Project, Request};
pub use settings::{Level, LintSettings, Settings};
pub use suites::{enclosing_chart, find_suites, real_path};
