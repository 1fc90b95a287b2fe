//! Leads from a failure, or from a place in the output, back to the chart's files and the user's values.

mod blame;
mod explain;
mod source_map;
mod violations;

pub use explain::explain;
pub use source_map::output_source;
