//! What Multi Tenant Operator would do with the Tenants of a cluster.
//!
//! MTO is closed source. This follows its published CRDs and documentation, and comments mark what is inferred.

mod conversion;
mod namespaces;
mod sandbox;
mod template_instances;
mod tenant;
#[cfg(test)]
mod tests;

pub use conversion::convert;
pub use namespaces::simulate;
pub use template_instances::{TenantEntry, template_instances};
pub use tenant::{GROUP, TENANT_LABEL};
