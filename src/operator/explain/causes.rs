//! Where each failure comes from, so that those with one cause are reported once.

use std::hash::Hash;
use std::mem::{Discriminant, discriminant};

use rayon::prelude::*;

use crate::cluster::admission::Problem;
use crate::cluster::{Object, ObjectId};
use crate::grouping::{grouped, merge_repeated};
use crate::operator::{Failure, Instance, Outcome, ParameterFault, Unsettled, is_ownership_label};
use crate::path;
use crate::source::Span;
use crate::value::{FieldPath, Str};

/// One failure of one instance.
#[derive(Clone, Copy)]
pub struct Fault<'a> {
    pub instance: &'a Instance,
    pub failure: &'a Failure,
}

/// One thing to fix: faults of one kind at one place in a file, or one mistake in many instances.
pub struct Cause<'a> {
    /// The fault that stands for all.
    pub first: Fault<'a>,
    /// Each instance that it fails, once.
    pub instances: Vec<&'a Instance>,
}

impl Cause<'_> {
    /// The same cause for only some of the instances that it fails, if there are any.
    pub fn narrowed(&self, is_wanted: impl Fn(&Instance) -> bool) -> Option<Self> {
        let instances: Vec<_> = self.instances.iter().copied().filter(|instance| is_wanted(instance)).collect();
        let (instance, kind) = (*instances.first()?, discriminant(self.first.failure));
        let failure = if instance.id() == self.first.instance.id() {
            self.first.failure
        } else {
            instance.failures().find(|failure| discriminant(*failure) == kind)?
        };
        Some(Self { first: Fault { instance, failure }, instances })
    }
}

/// Puts together the items that have the same key and come from the same place in a file, in order of appearance.
pub fn group_by_place<T: Send + Sync, K: Eq + Hash + Send>(
    items: Vec<T>,
    locate: impl Fn(&T) -> (K, Span) + Sync,
) -> Vec<Vec<T>> {
    // Following a span may replay a render, so it is done in parallel.
    let keys: Vec<_> = items.par_iter().map(&locate).map(|(key, span)| (key, span.in_file().to_string())).collect();
    grouped(keys.into_iter().zip(items))
}

/// What is wrong in an instance's own fields, whichever instance of the definition it is.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Mistake {
    definition: ObjectId,
    failure: Discriminant<Failure>,
    parameter: Option<(Str, Discriminant<ParameterFault>)>,
}

impl Fault<'_> {
    fn mistake(&self) -> Option<Mistake> {
        let parameter = match self.failure {
            Failure::Parameter { name, fault, .. } => Some((name.clone(), discriminant(fault))),
            Failure::TemplateNotFound(_)
            | Failure::NamespaceNotPermitted { .. }
            | Failure::ServiceAccountNotFound(_) => None,
            Failure::Refused { problem, .. } if is_ownership_label(&problem.path) => None,
            _ => return None,
        };
        let definition = self.instance.reconciliation.definition_id();
        Some(Mistake { definition, failure: discriminant(self.failure), parameter })
    }

    /// The place to edit, not yet followed back to its file.
    pub fn span(&self) -> Span {
        let of_instance = |path: FieldPath| self.instance.span_of(&path);
        let spec = || self.instance.reconciliation.spec();
        match self.failure {
            Failure::TemplateNotFound(_) => self.instance.span_of(&spec().definition_at),
            Failure::NamespaceNotPermitted { .. } => of_instance(path!["metadata", "namespace"]),
            Failure::ServiceAccountNotFound(_) | Failure::Forbidden { object: None, .. } => {
                of_instance(spec().service_account.clone().map(|(_, at)| at).unwrap_or_default())
            }
            Failure::Forbidden { object: Some(object), .. } | Failure::CannotCleanUp { object, .. } => {
                object.span_of(&path!["kind"])
            }
            Failure::Parameter { at, .. } => self.instance.span_of(at),
            Failure::Syntax(error) => error.span.clone(),
            Failure::Execution(error) => error.span.clone(),
            Failure::Yaml(error) => error.culprit(),
            Failure::Document { span, .. } | Failure::Reference { span, .. } => span.clone(),
            Failure::Chart(error) => error.to_diagnostic().span().cloned().unwrap_or_else(|| self.chart_reference()),
            Failure::ChartUnavailable(error) | Failure::Values(error) => {
                error.span().cloned().unwrap_or_else(|| self.chart_reference())
            }
            Failure::Preflight { object, path, .. } | Failure::DeletionPolicy { object, path } => object.span_of(path),
            Failure::Refused { object, problem, .. } => self.refused_field(object, problem),
            Failure::Unsettled(Unsettled::OverwritesAncestor(child)) => child.span_of(&path!["metadata", "name"]),
            Failure::TooManyObjects { .. } | Failure::Unsettled(_) | Failure::Reported(_) => {
                of_instance(path!["metadata", "name"])
            }
        }
    }

    fn chart_reference(&self) -> Span {
        let definition = self.instance.reconciliation.definition.as_ref();
        let version = definition.and_then(|it| Some(it.object.span_of(&it.spec.chart.as_ref()?.version_at)));
        version.unwrap_or_else(|| self.instance.span_of(&path!["metadata", "name"]))
    }

    /// An operator writes the instance's name into labels, so a fault in one of those is a fault in the name.
    fn refused_field(&self, object: &Object, problem: &Problem) -> Span {
        if is_ownership_label(&problem.path) {
            return self.instance.span_of(&path!["metadata", "name"]);
        }
        problem.span_in(object)
    }
}

impl Problem {
    /// The key or the value at fault, where `object` was written.
    pub fn span_in(&self, object: &Object) -> Span {
        let key = self.is_about_key().then(|| object.locate(&self.path).key).flatten();
        key.unwrap_or_else(|| object.span_of(&self.path))
    }
}

impl Outcome {
    /// The failures of all instances, with those of one cause together.
    pub fn causes(&self) -> Vec<Cause<'_>> {
        let faults = self
            .instances()
            .iter()
            .flat_map(|instance| instance.failures().map(move |failure| Fault { instance, failure }));
        let groups = group_by_place(faults.collect(), |fault| (discriminant(fault.failure), fault.span()));
        merge_repeated(groups, Fault::mistake)
            .into_iter()
            .filter_map(|faults| {
                let mut instances: Vec<_> = faults.iter().map(|fault| fault.instance).collect();
                instances.dedup_by_key(|instance| instance.id());
                Some(Cause { first: *faults.first()?, instances })
            })
            .collect()
    }
}
