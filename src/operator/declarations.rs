//! What definitions and instances declare, in terms that hold for every operator.
//!
//! Only a controller reads its objects' raw fields. Each `at` is a path in the object, to point at or to edit.

use super::{Parameter, Release};
use crate::cluster::rbac::ServiceAccount;
use crate::cluster::{GroupKind, Object, ObjectId};
use crate::helm::HelmVersion;
use crate::source::Span;
use crate::value::{FieldPath, Str, Value};

#[derive(Debug, Default)]
pub struct DefinitionSpec {
    /// The field that holds a Go template, if it is set.
    pub template_at: FieldPath,
    pub chart: Option<ChartReference>,
    /// What the template finds under `.parameters`. `None` where the operator has no such thing.
    pub parameters: Option<Vec<DeclaredParameter>>,
    /// `None` where the operator always keeps the objects up to date.
    pub sync: Option<SyncPolicy>,
    pub has_outputs: bool,
    /// The JSONPath templates in its outputs that are filled in from the template's own dot.
    pub output_templates: Vec<Str>,
    /// The field that lets instances live in other namespaces than its own.
    pub shared_at: Option<FieldPath>,
    pub unresolved: Vec<UnresolvedName>,
}

/// A `${NAME}` that stands for nothing, and so reaches the cluster as it is.
#[derive(Debug)]
pub struct UnresolvedName {
    pub name: String,
    pub span: Span,
    /// The known name that it may be a typo of.
    pub nearest: Option<String>,
}

/// A chart that the operator pulls and renders.
#[derive(Debug)]
pub struct ChartReference {
    pub url: String,
    pub name: String,
    pub version: String,
    pub version_at: FieldPath,
    /// `None` for the default of the operator release.
    pub helm: Option<&'static HelmVersion>,
    /// The name of a Secret in the definition's namespace, and the field that gives it.
    pub pull_secret: Option<(Str, FieldPath)>,
}

#[derive(Debug)]
pub struct DeclaredParameter {
    pub name: Str,
    pub name_at: FieldPath,
    pub default: Option<Value>,
    pub is_required: bool,
    pub is_overridable: bool,
    /// The field that has the value published in each instance's status.
    pub exposed_at: Option<FieldPath>,
}

#[derive(Debug)]
pub struct SyncPolicy {
    pub mode: SyncMode,
    /// Where the mode is set, or would be.
    pub mode_at: FieldPath,
    pub is_default: bool,
    /// The paths of the fields that may differ without the object being written again.
    pub ignored: Vec<Str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyncMode {
    Off,
    Revert,
    Strict,
}

impl SyncPolicy {
    /// Whether an instance stops rendering after its first clean reconciliation.
    pub fn freezes(&self, release: &Release) -> bool {
        self.mode == SyncMode::Off && release.off_freezes
    }
}

#[derive(Debug, Default)]
pub struct InstanceSpec {
    /// The field that names its definition.
    pub definition_at: FieldPath,
    pub parameters: Vec<GivenParameter>,
    /// The account that reads its parameters in the operator's place, and the field that names it.
    pub service_account: Option<(ServiceAccount, FieldPath)>,
    /// `None` where that is not the instance's to say.
    pub sync: Option<InstanceSync>,
}

/// Whether an instance follows changes once it has been reconciled.
#[derive(Debug)]
pub struct InstanceSync {
    pub is_on: bool,
    /// Where that is set, or would be.
    pub at: FieldPath,
    /// Whether it is tried again after a failure, even when it follows no change.
    pub retries: bool,
    /// Whether a stored object is one that it never updates.
    pub exempts: fn(&Object) -> bool,
}

/// A parameter that an instance sets.
#[derive(Debug)]
pub struct GivenParameter {
    pub name: Str,
    /// Its entry, as in [`Parameter::at`].
    pub at: FieldPath,
    pub source: ParameterSource,
}

#[derive(Debug)]
pub enum ParameterSource {
    Literal { value: Value, at: FieldPath },
    Read { api_version: Str, kind: GroupKind, is_list: bool, is_secret_data: bool },
}

/// What the status of an instance in a snapshot says. One with no status counts as ready.
#[derive(Debug, Default)]
pub struct ReportedStatus {
    pub has_failed: bool,
    /// Why it failed, where a later reconciliation will not find that out again.
    pub message: String,
    /// Whether it has had the clean reconciliation after which it can freeze.
    pub has_applied: bool,
    /// The `apiVersion` and `kind` of all that it has ever rendered.
    pub tracked_kinds: Vec<(String, String)>,
    /// Those whose value is published.
    pub parameters: Vec<Parameter>,
    /// The namespaces in which it has a part.
    pub parts: Vec<Str>,
    /// What it rendered last, where some of that may lack its marks.
    pub objects: Vec<ObjectId>,
    /// The fields that hold rendered objects in a form that no mask can read, each with a value free of secrets.
    pub without_secrets: Vec<(FieldPath, Value)>,
}
