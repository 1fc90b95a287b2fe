//! Small clusters, and the objects and edits that a real API server could hold. Nothing here reconciles.

mod constraints;
mod edit;
mod field;
pub mod synthetic;
mod test_cluster;

pub use constraints::{Constraints, StringConstraint};
pub use edit::{Changed, ClusterEdit, EditKey};
pub use field::ObjectField;
pub use test_cluster::TestCluster;
