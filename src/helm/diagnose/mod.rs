//! Leads from a failure, or from a place in the output, back to the chart's files and the user's values.

mod blame;
mod explain;
mod secret_values;
mod source_map;
mod violations;

pub use blame::Provenance;
pub use explain::explain;
pub use secret_values::{secret_values, surviving_documents};
pub use source_map::output_source;
