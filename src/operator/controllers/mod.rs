//! The operators that fanout knows. A new one is a folder here, and an entry in [`CONTROLLERS`].

mod documents;
mod package_operator;
#[cfg(test)]
mod schema_tests;
mod template_operator;
mod template_operator_v1;

use std::sync::{Arc, LazyLock};

use package_operator::PackageOperator;
use template_operator::TemplateOperator;
pub use template_operator::{Release, ReleaseEffect, default_account, release_effects};
use template_operator_v1::TemplateOperatorV1;

use super::engine::derived_uid;
use super::{Controller, Owner};
use crate::cluster::rbac::{Grants, ServiceAccount, bound_accounts};
use crate::cluster::schema::CodedKind;
use crate::cluster::{GroupKind, Object, ObjectId};
use crate::gotemplate::Functions;
use crate::source::Diagnostic;
use crate::text::some_of;
use crate::value::{FieldPath, Map, Step, Str, Value};
use crate::{map, path, sprig};

/// The v1alpha1 API, for `migrate`.
pub mod v1alpha1 {
    pub use super::template_operator_v1::api::*;
    pub use super::template_operator_v1::placeholder::{Meaning, Parsed, Piece, Placeholder, each_in, escaped, parse};
}

static CONTROLLERS: [&dyn Controller; 3] = [&TemplateOperator, &PackageOperator, &TemplateOperatorV1];

/// Go's built-in functions and Sprig's, less those that read the environment or the network.
static SPRIG: LazyLock<Arc<Functions>> = LazyLock::new(|| {
    let mut functions = Functions::builtins();
    sprig::register(&mut functions);
    Arc::new(functions)
});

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
    if object.is_deferred() {
        return None;
    }
    CONTROLLERS.into_iter().find_map(|controller| Some((controller.owner_of(object)?, controller)))
}

/// The instance of which this one is the part for one namespace.
pub fn whole_of(part: &ObjectId) -> Option<ObjectId> {
    let is_part = !part.namespace.is_empty() && CONTROLLERS.iter().any(|it| it.profile().splits(&part.kind));
    is_part.then(|| ObjectId { namespace: Str::EMPTY, ..part.clone() })
}

/// The object in the cluster that stands for an instance or for a part.
pub fn stored_id(instance: &ObjectId) -> ObjectId {
    whole_of(instance).unwrap_or_else(|| instance.clone())
}

/// The same instance or definition in its operator's other group.
pub fn twin_of(id: &ObjectId) -> Option<ObjectId> {
    let kind = CONTROLLERS.iter().find_map(|controller| controller.profile().twin(&id.kind))?;
    Some(ObjectId { kind, ..id.clone() })
}

/// Whether it is an operator's kind in the group that the operator had first.
pub(super) fn is_former(kind: &GroupKind) -> bool {
    let profiles = CONTROLLERS.iter().map(|controller| controller.profile());
    profiles.filter(|profile| kind.group != profile.group).any(|profile| profile.twin(kind).is_some())
}

/// Whether a stored object is one that `instance` wrote, by its marks or else by the status of the instance.
pub fn is_owned_by(object: &Object, instance: &Object) -> bool {
    let id = instance.id();
    match owner_of(object) {
        Some((owner, _)) => {
            let names = [Some(id.clone()), whole_of(id)].into_iter().flatten();
            names.flat_map(|id| [twin_of(&id), Some(id)]).flatten().any(|id| id == owner.instance)
        }
        None => controller_of(instance).is_some_and(|it| it.reported_status(instance).objects.contains(object.id())),
    }
}

/// The instance of another operator than `except` that a stored object names in its `ownerReferences`.
pub(super) fn referenced_owner(object: &Object, except: &dyn Controller) -> Option<ObjectId> {
    let others =
        CONTROLLERS.iter().filter(|it| it.profile().owns_by_reference && it.profile().name != except.profile().name);
    others.filter_map(|controller| controller.owner_of(object)).map(|owner| owner.instance).next()
}

/// Whether an operator, and not a template, writes this field.
pub fn is_ownership_label(path: &FieldPath) -> bool {
    let [_, Step::Key(labels), Step::Key(key)] = &path[..] else { return false };
    *labels == "labels"
        && CONTROLLERS.iter().filter_map(|it| it.profile().label).any(|label| key.starts_with(label.as_bytes()))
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

fn condition(name: &str, holds: bool, reason: &str, message: &str) -> Map {
    map! { "type" => name, "status" => if holds { "True" } else { "False" }, "reason" => reason, "message" => message }
}

/// The `ownerReference` that makes `owner` the controller of an object.
fn controller_reference(owner: &Object) -> Map {
    // A snapshot that was written by hand may have none.
    let uid = owner.metadata()["uid"].as_str().map_or_else(|| derived_uid(owner.id()), str::to_owned);
    map! {
        "apiVersion" => owner.api_version(),
        "kind" => owner.kind(),
        "name" => owner.name(),
        "uid" => uid,
        "controller" => true,
        "blockOwnerDeletion" => true,
    }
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
        Some("template.openshift.io") => "OpenShift's Template API",
        _ => "an API that fanout does not know",
    };
    let known = CONTROLLERS.map(|it| format!("{}/{}", it.profile().group, it.profile().version));
    let mut warning =
        Diagnostic::warning(format!("{} is not reconciled: {} is {product}", object.id(), object.api_version()))
            .at(&object.span_of(&path!["apiVersion"]))
            .help(format!("fanout reconciles {}", some_of(known, CONTROLLERS.len())));
    warning.code = Some("unsupported-api");
    Some(warning)
}
