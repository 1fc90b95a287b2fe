//! `helm template`, as Helm 3.19 does it without a cluster. Nothing here reads the disk.
//!
//! A [`FileTree`] is loaded into a [`Chart`] once. Each [`render`] then lets the values choose the subcharts
//! (`dependencies`), takes the parsed templates for that choice from a cache (`plan`), lays the values over the defaults
//! (`coalesce`), runs the templates and reads their output (`manifests`). Places in the chart's files are worked out
//! only when something is reported, by rendering again with a trace (`source_map`, `blame`).

mod archive;
mod blame;
mod capabilities;
#[cfg(test)]
mod cases;
mod chart;
mod chart_object;
mod coalesce;
mod dependencies;
mod error;
mod explain;
mod field;
mod functions;
mod glob;
mod ignore;
mod lock;
mod manifests;
mod metadata;
mod package;
mod plan;
mod record;
mod release;
mod render;
mod schema;
mod set;
mod source_map;
#[cfg(test)]
mod testing;
mod tree;
mod values;

pub use archive::unpack;
pub use capabilities::KubeVersion;
pub use chart::Chart;
pub use error::Error;
pub use functions::functions;
pub use ignore::Ignore;
pub use manifests::{Document, Manifests};
pub use package::Package;
pub use release::Release;
pub use render::render;
pub use set::{LARGEST_INDEX, SetFlag};
pub use tree::FileTree;
pub use values::UserValues;
