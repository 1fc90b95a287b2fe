//! The one interface behind which the operators differ.

use std::sync::{Arc, LazyLock};

use super::ReportedStatus;
use super::engine::{Environment, Reader, View};
use super::{Definition, DefinitionSpec, Failure, Fault, Instance, InstanceSpec, Reconciliation, Release};
use crate::cluster::rbac::{Grants, ServiceAccount};
use crate::cluster::schema::CodedKind;
use crate::cluster::{GroupKind, Method, Object, ObjectId};
use crate::gotemplate::Functions;
use crate::source::Diagnostic;
use crate::value::{FieldPath, Value};

/// An operator. An *instance* is an object that it reconciles, and a *definition* one that holds a template.
pub trait Controller: Sync {
    fn profile(&self) -> &'static Profile;

    /// The schemas of its own kinds.
    fn schemas(&self, release: &Release) -> Vec<CodedKind>;

    /// The definition that an instance renders, which may be the instance itself.
    fn definition_of(&self, instance: &Object) -> ObjectId;

    fn definition_spec(&self, definition: &Object) -> DefinitionSpec;

    fn instance_spec(&self, instance: &Object) -> InstanceSpec;

    /// Reads the status of an instance in a snapshot.
    fn reported_status(&self, instance: &Object) -> ReportedStatus;

    /// What makes the operator mark a definition invalid, beyond a template that does not parse.
    fn validate(&self, definition: &Definition, environment: &Environment) -> Vec<Diagnostic>;

    /// Resolves the parameters and renders the objects into `reconciliation`, as far as it gets.
    fn render(
        &self,
        definition: &Definition,
        reconciliation: &mut Reconciliation,
        cluster: &mut Reader,
    ) -> Result<(), Failure>;

    /// A rendered object as the operator sends it: with its marks of ownership, and what it keeps of `existing`.
    fn stamp(&self, instance: &Object, object: &Value, existing: Option<&Object>) -> Value;

    /// The instance that the marks on a stored object name.
    fn owner_of(&self, object: &Object) -> Option<Owner>;

    /// What becomes of an object that is no longer rendered.
    fn disposal(&self, object: &Object, reason: RemovalReason, release: &Release) -> Disposal;

    /// What the operator says of a failure, in the status or in its log.
    fn message(&self, failure: &Failure) -> String;

    /// Adds the notes and the help that speak of this operator's fields.
    fn advise(&self, fault: Fault, diagnostic: Diagnostic) -> Diagnostic;

    fn status(&self, instance: &Instance, cluster: &View) -> Status;
}

/// The facts about an operator that depend on no object.
pub struct Profile {
    /// What messages call it.
    pub name: &'static str,
    pub group: &'static str,
    pub former: Option<FormerGroup>,
    pub version: &'static str,
    pub instance_kinds: &'static [&'static str],
    /// The cluster-scoped instance kinds that are reconciled in parts, one for each target namespace.
    pub split_kinds: &'static [&'static str],
    pub definition_kinds: &'static [&'static str],
    /// The name that Go's messages give a template.
    pub template_name: &'static str,
    pub functions: &'static LazyLock<Arc<Functions>>,
    pub method: Method,
    /// Whether it writes without a dry run, so that the objects before a refused one reach the cluster.
    pub writes_one_by_one: bool,
    /// Whether each instance, and not its definition, says if it follows changes.
    pub syncs_by_instance: bool,
    /// A label that every stamped object has. The names of its other labels start with this one.
    pub label: Option<&'static str>,
    /// Whether its objects have an `ownerReference`, by which Kubernetes deletes them along with their instance.
    pub owns_by_reference: bool,
    /// The annotation, with its value, that keeps it from deleting an object.
    pub keep_annotation: Option<&'static str>,
    /// How many objects the status of an instance can list.
    pub max_objects: Option<usize>,
    /// `None` where its permissions are not modelled.
    pub account: Option<AccountProfile>,
}

/// A group under which an operator also serves its kinds. Two objects of one name in the two groups are *twins*, and
/// count as one.
pub struct FormerGroup {
    pub group: &'static str,
    /// Each of its kinds, and the name that it has today.
    pub kinds: &'static [(&'static str, &'static str)],
}

/// The ServiceAccount that an operator runs as.
pub struct AccountProfile {
    /// Picks it out of some accounts, by the names that it is usually installed under.
    pub recognise: fn(&[ServiceAccount]) -> Option<ServiceAccount>,
    /// Those names, for a message.
    pub usual_names: &'static str,
    /// What the name of an account that is meant for it has in it.
    pub name_part: &'static str,
    /// Adds what the operator's own chart grants, which a snapshot rarely holds.
    pub add_own_grants: fn(Grants) -> Grants,
}

impl Profile {
    pub fn reconciles(&self, kind: &GroupKind) -> bool {
        self.has_kind(self.instance_kinds, kind)
    }

    pub fn is_defined_by(&self, kind: &GroupKind) -> bool {
        self.has_kind(self.definition_kinds, kind)
    }

    fn has_kind(&self, names: &[&str], kind: &GroupKind) -> bool {
        self.current_kind(kind).is_some_and(|current| names.contains(&current))
    }

    pub fn splits(&self, kind: &GroupKind) -> bool {
        self.has_kind(self.split_kinds, kind)
    }

    /// Today's name for one of its kinds.
    pub fn current_kind(&self, kind: &GroupKind) -> Option<&'static str> {
        if kind.group == self.group {
            return self.instance_kinds.iter().chain(self.definition_kinds).copied().find(|name| kind.kind == *name);
        }
        let former = self.former.as_ref().filter(|former| kind.group == former.group)?;
        former.kinds.iter().find(|(name, _)| kind.kind == *name).map(|(_, current)| *current)
    }

    /// The same kind in its other group.
    pub fn twin(&self, kind: &GroupKind) -> Option<GroupKind> {
        let (former, current) = (self.former.as_ref()?, self.current_kind(kind)?);
        if kind.group == former.group {
            return Some(GroupKind::new(self.group, current));
        }
        former.kinds.iter().find(|(_, name)| *name == current).map(|(name, _)| GroupKind::new(former.group, name))
    }

    /// The `apiVersion` of one of its kinds.
    pub fn api_version(&self, kind: &GroupKind) -> String {
        format!("{}/{}", kind.group, self.version)
    }
}

pub struct Owner {
    pub instance: ObjectId,
    /// False where another controller may have copied the marks from an object that the operator did write.
    pub is_proven: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemovalReason {
    /// Its instance renders other objects now.
    Pruned,
    InstanceDeleted,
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
