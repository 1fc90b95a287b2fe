//! What all the code about Tenants shares.

use crate::cluster::Object;
use crate::source::Diagnostic;
use crate::value::FieldPath;

pub const GROUP: &str = "tenantoperator.stakater.com";

/// The label by which a Namespace belongs to a Tenant.
pub const TENANT_LABEL: &str = "stakater.com/tenant";

/// A warning about one field of a Tenant.
pub(super) fn warning(tenant: &Object, path: &FieldPath, message: String) -> Diagnostic {
    Diagnostic::warning(format!("{}: {message}", tenant.id())).at(&tenant.span_of(path))
}
