//! The one interface behind which the operators differ.

use std::sync::Arc;

use super::environment::Environment;
use super::package_operator::PackageOperator;
use super::read::Reader;
use super::template_operator::TemplateOperator;
use super::view::View;
use super::{Definition, Failure, Instance, Reconciliation, Release};
use crate::cluster::{GroupKind, Object, ObjectId};
use crate::gotemplate::Functions;
use crate::source::Diagnostic;
use crate::value::{FieldPath, Value};

/// An operator. An *instance* is an object that it reconciles, and a *definition* one that holds a template.
pub trait Controller: Sync {
    /// What messages call it.
    fn name(&self) -> &'static str;

    fn reconciles(&self, kind: &GroupKind) -> bool;

    fn is_defined_by(&self, kind: &GroupKind) -> bool;

    /// The definition that an instance renders, which may be the instance itself.
    fn definition_of(&self, instance: &Object) -> ObjectId;

    /// The kind of the instances that a definition can have.
    fn instance_kind<'a>(&self, definition: &'a Object) -> &'a str;

    /// The field of a definition that holds its template.
    fn template_field(&self, definition: &Object) -> FieldPath;

    /// The name of the chart that a definition pulls and renders.
    fn chart_of<'a>(&self, definition: &'a Object) -> Option<&'a str>;

    /// The name that Go's messages give the template.
    fn template_name(&self) -> &'static str;

    fn functions(&self) -> &'static Arc<Functions>;

    /// What makes the operator mark a definition invalid, beyond a template that does not parse.
    fn validate(&self, definition: &Definition, environment: &Environment) -> Vec<Diagnostic>;

    /// Fills in `pass`, as far as it gets.
    fn reconcile(&self, reconciliation: &mut Reconciliation, cluster: &mut Reader) -> Result<(), Failure>;

    /// A rendered object as the operator sends it, with its marks of ownership.
    fn stamp(&self, instance: &Object, object: &Value) -> Value;

    /// The result of writing a stamped object over one that exists.
    fn overwrite(&self, live: &Object, stamped: &Value) -> Value;

    /// Whether a field of `written` stays in the cluster when the next render omits it.
    fn leaves_behind(&self, written: &Object, field: &FieldPath) -> bool;

    /// The `fieldsV1` in which the server has noted what this operator applied to a stored object.
    fn managed_fields<'a>(&self, object: &'a Object) -> Option<&'a Value>;

    /// The paths of the fields that may differ without the object being written again.
    fn exempt_from_drift<'a>(&self, definition: &'a Object) -> &'a [Value];

    /// The instance that the marks on a stored object name.
    fn owner_of(&self, object: &Object) -> Option<ObjectId>;

    /// A label that every stamped object has.
    fn label(&self) -> &'static str;

    /// The `apiVersion` and `kind` of what a stored instance has rendered, according to its status.
    fn tracked_kinds(&self, instance: &Object) -> Vec<(String, String)>;

    /// What becomes of an object that its instance no longer renders.
    fn disposal(&self, object: &Object, release: &Release) -> Disposal;

    /// What becomes of an object whose instance is deleted.
    fn teardown(&self, object: &Object, release: &Release) -> Disposal;

    /// Whether an instance of this definition stops rendering after its first clean pass.
    fn freezes(&self, definition: Option<&Object>, release: &Release) -> bool;

    /// Whether a stored instance has had that pass.
    fn is_frozen(&self, instance: &Object) -> bool;

    /// Whether the status of a stored instance reports a failure.
    fn has_failed(&self, instance: &Object) -> bool;

    /// What the operator says of a failure, in the status or in its log.
    fn message(&self, failure: &Failure) -> String;

    fn status(&self, instance: &Instance, cluster: &View) -> Status;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disposal {
    Delete,
    /// It stays, and is no longer kept up to date.
    Orphan,
}

/// An instance's `status`, in its operator's own shape.
#[derive(Clone, Debug)]
pub struct Status {
    pub value: Value,
    pub unresolved_outputs: Vec<OutputProblem>,
}

/// Why an output did not resolve.
#[derive(Clone, Debug)]
pub struct OutputProblem {
    /// The output or its field, in the definition.
    pub at: FieldPath,
    pub message: String,
    /// False where the value would come from another controller, which has not run.
    pub is_certain: bool,
}

static CONTROLLERS: [&dyn Controller; 2] = [&TemplateOperator, &PackageOperator];

/// The operator whose instance or definition this is.
pub fn controller_of(object: &Object) -> Option<&'static dyn Controller> {
    let kind = &object.id().kind;
    CONTROLLERS.into_iter().find(|controller| controller.reconciles(kind) || controller.is_defined_by(kind))
}

pub fn is_instance(kind: &GroupKind) -> bool {
    CONTROLLERS.iter().any(|controller| controller.reconciles(kind))
}

pub fn is_definition(kind: &GroupKind) -> bool {
    CONTROLLERS.iter().any(|controller| controller.is_defined_by(kind))
}

/// The instance, of any operator, that the marks on a stored object name.
pub fn owner_of(object: &Object) -> Option<(ObjectId, &'static dyn Controller)> {
    CONTROLLERS.into_iter().find_map(|controller| Some((controller.owner_of(object)?, controller)))
}
