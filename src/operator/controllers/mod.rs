//! The operators that fanout knows. A new one is a folder here, and an entry in [`CONTROLLERS`].

mod package_operator;
#[cfg(test)]
mod schema_tests;
mod template_operator;

use std::sync::Arc;

use package_operator::PackageOperator;
use template_operator::TemplateOperator;
pub use template_operator::{Release, ReleaseEffect, release_effects};

use super::{Controller, Owner};
use crate::cluster::rbac::{Grants, ServiceAccount, bound_accounts};
use crate::cluster::schema::CodedKind;
use crate::cluster::{GroupKind, Object};
use crate::path;
use crate::source::Diagnostic;
use crate::value::{FieldPath, Step, Value};

static CONTROLLERS: [&dyn Controller; 2] = [&TemplateOperator, &PackageOperator];

/// The one that runs a template which belongs to no definition.
pub static DEFAULT_CONTROLLER: &dyn Controller = &TemplateOperator;

/// The operator whose instance or definition this is.
pub fn controller_of(object: &Object) -> Option<&'static dyn Controller> {
    let kind = &object.id().kind;
    CONTROLLERS.into_iter().find(|it| it.profile().reconciles(kind) || it.profile().is_defined_by(kind))
}

pub fn is_instance(kind: &GroupKind) -> bool {
    CONTROLLERS.iter().any(|controller| controller.profile().reconciles(kind))
}

pub fn is_definition(kind: &GroupKind) -> bool {
    CONTROLLERS.iter().any(|controller| controller.profile().is_defined_by(kind))
}

/// The instance, of any operator, that the marks on a stored object name.
pub fn owner_of(object: &Object) -> Option<(Owner, &'static dyn Controller)> {
    CONTROLLERS.into_iter().find_map(|controller| Some((controller.owner_of(object)?, controller)))
}

/// Whether an operator, and not a template, writes this field.
pub fn is_ownership_label(path: &FieldPath) -> bool {
    let [_, Step::Key(labels), Step::Key(key)] = &path[..] else { return false };
    *labels == "labels" && CONTROLLERS.iter().any(|it| key.starts_with(it.profile().label.as_bytes()))
}

/// Whichever of the operator's usual ServiceAccounts a binding among `objects` names.
pub fn usual_account<'a>(objects: impl IntoIterator<Item = &'a Arc<Object>>) -> Option<ServiceAccount> {
    let accounts: Vec<_> = bound_accounts(objects).map(|(account, ..)| account).collect();
    CONTROLLERS.iter().find_map(|controller| (controller.profile().account.as_ref()?.recognise)(&accounts))
}

/// The grants of the operator's account, with those of its own chart.
pub(super) fn with_own_grants(grants: Grants) -> Grants {
    let accounts = CONTROLLERS.iter().filter_map(|controller| controller.profile().account.as_ref());
    accounts.fold(grants, |grants, account| (account.add_own_grants)(grants))
}

pub(super) fn coded_kinds(release: &Release) -> impl Iterator<Item = CodedKind> {
    CONTROLLERS.iter().flat_map(|controller| controller.schemas(release))
}

/// A string field, or the empty string.
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A warning for an object that shares a kind name with those that are reconciled, and is not one of them.
pub fn unsupported_api(object: &Object) -> Option<Diagnostic> {
    const KINDS: [&str; 6] = [
        "Template",
        "TemplateInstance",
        "TemplateGroupInstance",
        "ClusterTemplateInstance",
        "ObjectTemplate",
        "ClusterObjectTemplate",
    ];
    if !KINDS.contains(&object.kind()) || controller_of(object).is_some() {
        return None;
    }
    let product = match object.id().kind.group.as_str() {
        Some("templates.stakater.com" | "tenantoperator.stakater.com") => "Stakater's earlier Template API",
        Some("template.openshift.io") => "OpenShift's Template API",
        _ => "an API that fanout does not know",
    };
    let mut warning =
        Diagnostic::warning(format!("{} is not reconciled: {} is {product}", object.id(), object.api_version()))
            .at(&object.span_of(&path!["apiVersion"]))
            .help("fanout reconciles templates.v2.stakater.com/v2alpha1 and package-operator.run/v1alpha1");
    warning.code = Some("unsupported-api");
    Some(warning)
}
