//! `helm template` and `helm install`, as far as they decide the objects. Nothing here reads the disk.
//!
//! Each module uses only those above it:
//!
//! - `version`: what differs between the versions of Helm.
//! - `values`: values files, `--set`, and `values.schema.json`.
//! - `load`: from a [`FileTree`] to a [`Package`].
//! - `functions`: what templates can call.
//! - `render`: chooses the subcharts, merges the values, runs the templates and parses their output.
//! - `diagnose`: finds places in the chart's files, by rendering again with a trace. It runs only for a report.
//! - `manifests` and `error`: the two results of [`render`].
//! - `replay`: what an editor asks about either.

#[cfg(test)]
mod cases;
mod diagnose;
mod error;
mod functions;
mod glob;
mod load;
mod manifests;
mod render;
mod replay;
#[cfg(test)]
mod testing;
mod values;
mod version;

use std::sync::Arc;

pub use error::Error;
pub use functions::{KubeVersion, functions};
pub use load::{FileTree, Ignore, Package, unpack};
pub use manifests::Manifests;
pub use render::{Chart, Document, Release, TargetCluster};
pub use replay::Replay;
pub use values::{LARGEST_INDEX, SetFlag, UserValues};
pub use version::HelmVersion;

use crate::gotemplate::Settings;

/// The objects that a release installs, with CRDs and without hooks. Of `settings`, the limits, clock and seed count.
pub fn render(
    chart: &Arc<Chart>,
    values: &UserValues,
    release: &Release,
    settings: &Settings,
) -> Result<Manifests, Error> {
    let job = render::Job::new(chart, values.clone(), release.clone(), settings);
    Manifests::render(&job).map_err(|kind| Error::new(kind, job))
}
