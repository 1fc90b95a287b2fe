//! What Multi Tenant Operator would do with the Tenants of a cluster.
//!
//! MTO is closed source. This follows its published CRDs and documentation, and comments mark what is inferred.

mod conversion;
mod namespaces;
mod sandbox;
mod template_instances;
#[cfg(test)]
mod tests;

pub use conversion::convert;
pub use namespaces::simulate;
pub use template_instances::{TenantEntry, template_instances};

use super::Object;
use crate::source::Diagnostic;
use crate::value::FieldPath;

pub const GROUP: &str = "tenantoperator.stakater.com";

/// The label by which a Namespace belongs to a Tenant.
pub const TENANT_LABEL: &str = "stakater.com/tenant";

/// A warning about one field of a Tenant.
fn warning(tenant: &Object, path: &FieldPath, message: String) -> Diagnostic {
    Diagnostic::warning(format!("{}: {message}", tenant.id())).at(&tenant.span_of(path))
}
