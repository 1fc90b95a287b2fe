//! One reconcile of one instance.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::environment::Environment;
use super::read::Reader;
use super::view::View;
use super::{Controller, Definition, Failure, Read, ReadFault, Rendering};
use crate::cluster::admission::{Effect, Problem, Verdict};
use crate::cluster::{GroupKind, Object};
use crate::helm::Manifests;
use crate::source::Span;
use crate::value::{FieldPath, Str, Value};

/// What an instance read and rendered, as far as it got.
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
    /// In render order, as the template wrote them plus the defaulted namespace. Refused ones are among them.
    pub objects: Arc<[Arc<Object>]>,
    /// Empty when all went well. Only the API server gives more than one.
    pub failures: Vec<Failure>,
    pub remarks: Vec<Remark>,
    pub(super) environment: Arc<Environment>,
    /// The kinds among `objects`, so that a search for one kind need not touch every object of a fleet.
    pub(super) kinds: FxHashSet<GroupKind>,
}

/// A resolved parameter.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Str,
    pub value: Value,
    /// Where the instance sets it. `None` when it has its Template's default.
    pub at: Option<FieldPath>,
    /// The failed read that its `defaultValue` hid.
    pub fallback: Option<ReadFault>,
}

/// Something that does not fail the instance, but that its author would want to know.
#[derive(Clone, Debug)]
pub enum Remark {
    /// The server would drop a field in silence, or has a rule that cannot be judged offline.
    Admission { object: Arc<Object>, problem: Problem },
    /// `targetNamespaces` has a selector, and the instance's Namespace is not in the snapshot. It is taken to match.
    NamespaceUnseen,
    /// The operator reads only the first document; this one is the second.
    IgnoredDocument(Span),
    /// This label is no string, so the operator drops all the object's labels.
    LabelsDropped { object: Arc<Object>, label: FieldPath },
}

impl Reconciliation {
    /// A pass that has done nothing.
    pub(super) fn idle(instance: Arc<Object>, controller: &'static dyn Controller, cluster: &View) -> Self {
        Self {
            instance,
            controller,
            definition: None,
            reads: Vec::new(),
            parameters: Vec::new(),
            rendering: None,
            chart: None,
            objects: Arc::default(),
            failures: Vec::new(),
            remarks: Vec::new(),
            kinds: FxHashSet::default(),
            environment: Arc::clone(&cluster.environment),
        }
    }

    pub(super) fn run(instance: Arc<Object>, controller: &'static dyn Controller, cluster: &View) -> Self {
        let (mut reconciliation, mut reader) = (Self::idle(instance, controller, cluster), Reader::new(cluster));
        if let Err(failure) = controller.reconcile(&mut reconciliation, &mut reader) {
            reconciliation.failures.push(failure);
        }
        reconciliation.reads = reader.into_reads();
        reconciliation.kinds = reconciliation
            .objects
            .chunk_by(|a, b| a.id().kind == b.id().kind)
            .map(|run| run[0].id().kind.clone())
            .collect();
        reconciliation
    }

    /// Whether reconciling `instance` against `cluster` would give this again.
    pub(super) fn is_current(&self, instance: &Object, cluster: &View) -> bool {
        let (before, now) = (self.instance.value(), instance.value());
        Arc::ptr_eq(&self.environment, &cluster.environment)
            && (before == now && before.origin() == now.origin())
            && self.reads.iter().all(|read| read.is_current(cluster))
    }

    /// Its objects of the kinds that are `wanted`.
    pub fn objects_of(&self, wanted: impl Fn(&GroupKind) -> bool) -> impl Iterator<Item = &Arc<Object>> {
        let objects = if self.kinds.iter().any(&wanted) { &self.objects[..] } else { &[] };
        objects.iter().filter(move |object| wanted(&object.id().kind))
    }

    /// Whether its objects reach the cluster.
    pub fn is_applied(&self) -> bool {
        self.failures.iter().all(|failure| matches!(failure, Failure::TooManyObjects { .. }))
    }

    /// Takes down what the API server says of one of its objects.
    pub(super) fn note_verdict(&mut self, object: &Arc<Object>, verdict: Verdict) {
        if verdict.is_refused() {
            self.failures.extend(Failure::refusals(object, &verdict));
        }
        let tolerated = verdict.problems.into_iter().filter(|problem| problem.effect != Effect::Refused);
        self.remarks.extend(tolerated.map(|problem| Remark::Admission { object: Arc::clone(object), problem }));
    }
}
