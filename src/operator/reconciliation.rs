//! What one instance read and rendered, and why it failed.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::engine::Environment;
use super::{Controller, Definition, Failure, InstanceSpec, Read, ReadFault, Rendering};
use crate::cluster::admission::Problem;
use crate::cluster::{GroupKind, Object, ObjectId, Selector};
use crate::helm::Manifests;
use crate::source::Span;
use crate::value::{FieldPath, Str, Value};

/// One run of an operator over one instance, as far as it got.
pub struct Reconciliation {
    /// The instance as it is stored, with the labels of its parent.
    pub instance: Arc<Object>,
    pub controller: &'static dyn Controller,
    pub definition: Option<Arc<Definition>>,
    pub reads: Vec<Read>,
    pub parameters: Vec<Parameter>,
    /// The run of its Go template, which for a chart gives the values.
    pub rendering: Option<Rendering>,
    pub chart: Option<Manifests>,
    /// The strings with an origin that it wrote in place of a `${NAME}`, which no trace shows.
    pub substituted: Vec<(Str, Span)>,
    /// In render order, as the template wrote them plus the defaulted namespace. Refused ones are among them.
    pub objects: Arc<[Arc<Object>]>,
    /// The namespaces for each of which the instance is reconciled once more, as a part of its own.
    pub parts: Vec<Str>,
    /// Empty when all went well. Only the API server gives more than one.
    pub failures: Vec<Failure>,
    pub remarks: Vec<Remark>,
    pub(super) environment: Arc<Environment>,
    /// The kinds among `objects`, so that a search for one kind need not touch every object of a fleet.
    pub(super) kinds: FxHashSet<GroupKind>,
    /// How many of `objects` are written although it fails.
    pub(super) written_before_failing: usize,
    spec: OnceLock<Box<InstanceSpec>>,
}

/// A resolved parameter.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Str,
    pub value: Value,
    /// Where the instance sets it. `None` when it has its definition's default.
    pub at: Option<FieldPath>,
    /// The failed read that its `defaultValue` hid.
    pub fallback: Option<ReadFault>,
}

/// Something that does not fail the instance, but that its author would want to know.
#[derive(Clone, Debug)]
pub enum Remark {
    /// The server would drop a field in silence, or has a rule that cannot be judged offline.
    Admission { object: Arc<Object>, problem: Problem },
    /// Its definition selects namespaces by label, and the snapshot lacks its Namespace, which is taken to match.
    NamespaceUnseen,
    /// The operator reads only the first document; this one is the second.
    IgnoredDocument(Span),
    /// This label is no string, so the operator drops all the object's labels.
    LabelsDropped { object: Arc<Object>, label: FieldPath },
    /// The change deletes its definition, which stays for as long as an instance refers to it.
    DefinitionHeld,
    /// This selector of the instance matches no Namespace.
    NoTargets { selector: Selector, at: FieldPath },
    /// Its definition gives a range of chart versions or none, and this is the newest on disk that fits.
    ChartNotPinned { taken: String },
}

impl Reconciliation {
    /// One that has done nothing yet.
    pub(super) fn new(
        instance: Arc<Object>,
        controller: &'static dyn Controller,
        environment: &Arc<Environment>,
    ) -> Self {
        Self {
            instance,
            controller,
            definition: None,
            reads: Vec::new(),
            parameters: Vec::new(),
            rendering: None,
            chart: None,
            substituted: Vec::new(),
            objects: Arc::default(),
            parts: Vec::new(),
            written_before_failing: 0,
            failures: Vec::new(),
            remarks: Vec::new(),
            environment: Arc::clone(environment),
            kinds: FxHashSet::default(),
            spec: OnceLock::new(),
        }
    }

    /// What the instance declares.
    pub fn spec(&self) -> &InstanceSpec {
        self.spec.get_or_init(|| Box::new(self.controller.instance_spec(&self.instance)))
    }

    /// The definition that the instance names, whether or not it exists.
    pub fn definition_id(&self) -> ObjectId {
        match &self.definition {
            Some(found) => found.object.id().clone(),
            None => self.controller.definition_of(&self.instance),
        }
    }

    /// Its objects of the kinds that are `wanted`.
    pub fn objects_of(&self, wanted: impl Fn(&GroupKind) -> bool) -> impl Iterator<Item = &Arc<Object>> {
        let objects = if self.kinds.iter().any(&wanted) { &self.objects[..] } else { &[] };
        objects.iter().filter(move |object| wanted(&object.id().kind))
    }

    /// Those of its objects that reach the cluster.
    pub fn written(&self) -> &[Arc<Object>] {
        if self.is_applied() { &self.objects } else { &self.objects[..self.written_before_failing] }
    }

    /// Whether all its objects reach the cluster.
    pub fn is_applied(&self) -> bool {
        self.failures.iter().all(Failure::comes_after_writing)
    }
}
