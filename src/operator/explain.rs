//! From a failure to a diagnostic that a person can act on.

use std::hash::Hash;
use std::sync::Arc;

use rayon::prelude::*;

use super::{
    DocumentFault, Failure, Instance, Outcome, ParameterFault, ReadFault, Unsettled, explain_parse_error,
    template_operator,
};
use crate::cluster::admission::Problem;
use crate::cluster::{Object, ObjectId};
use crate::gotemplate::{ExecError, ExecErrorKind};
use crate::grouping::grouped;
use crate::source::{Diagnostic, Span};
use crate::text::{counted, nearest, some_of};
use crate::value::{FieldPath, Map, Step, Str};
use crate::{path, yaml};

/// One failure of one instance.
#[derive(Clone, Copy)]
pub struct Fault<'a> {
    pub instance: &'a Instance,
    pub failure: &'a Failure,
}

/// Faults of one kind at one place in a file: one thing to fix.
pub struct Cause<'a> {
    /// The fault that stands for all.
    pub first: Fault<'a>,
    /// Each instance that it fails, once.
    pub instances: Vec<&'a Instance>,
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

impl Instance {
    /// Where a field of the instance was written, in its file or in its parent's output.
    pub fn span_of(&self, path: &[Step]) -> Span {
        self.written.span_of(path)
    }
}

impl Fault<'_> {
    /// The place to edit, not yet followed back to its file.
    pub fn span(&self) -> Span {
        let of_instance = |path: FieldPath| self.instance.span_of(&path);
        match self.failure {
            Failure::TemplateNotFound(_) => of_instance(path!["spec", "templateRef", "name"]),
            Failure::NamespaceNotPermitted { .. } => of_instance(path!["metadata", "namespace"]),
            Failure::ServiceAccountNotFound(_) => of_instance(path!["spec", "serviceAccountRef", "name"]),
            Failure::Parameter { at, .. } => self.instance.span_of(at),
            Failure::Syntax(error) => error.span.clone(),
            Failure::Execution(error) => error.span.clone(),
            Failure::Yaml(error) => error.culprit(),
            Failure::Document { span, .. } => span.clone(),
            Failure::Chart(error) => error.to_diagnostic().span().cloned().unwrap_or_else(|| self.chart_reference()),
            Failure::ChartUnavailable(error) => error.span().cloned().unwrap_or_else(|| self.chart_reference()),
            Failure::Preflight { object, path, .. } | Failure::DeletionPolicy { object, path } => object.span_of(path),
            Failure::Refused { object, problem, .. } => self.refused_field(object, problem),
            Failure::Unsettled(Unsettled::OverwritesAncestor(child)) => child.span_of(&path!["metadata", "name"]),
            Failure::TooManyObjects { .. } | Failure::Unsettled(_) => of_instance(path!["metadata", "name"]),
        }
    }

    fn chart_reference(&self) -> Span {
        let holder = self
            .instance
            .reconciliation
            .definition
            .as_ref()
            .map_or(&self.instance.written, |definition| &definition.object);
        holder.span_of(&path!["spec", "helm", "chart", "repository", "version"])
    }

    /// The operator writes the instance's name into labels, so a fault in one of those is a fault in the name.
    fn refused_field(&self, object: &Object, problem: &Problem) -> Span {
        if template_operator::is_ownership_label(&problem.path) {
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
        let groups = group_by_place(faults.collect(), |fault| (std::mem::discriminant(fault.failure), fault.span()));
        groups
            .into_iter()
            .filter_map(|faults| {
                let mut instances: Vec<_> = faults.iter().map(|fault| fault.instance).collect();
                instances.dedup_by_key(|instance| instance.id());
                Some(Cause { first: *faults.first()?, instances })
            })
            .collect()
    }

    /// Everything that [`Self::has_failures`] stands for, each cause once.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let of_instances: Vec<_> = self.causes().iter().map(|cause| self.explain(cause)).collect();
        [self.invalid_inputs(&of_instances), of_instances].concat()
    }

    /// Why it [is incomplete](Self::is_incomplete), each cause once.
    pub fn missing_charts(&self) -> Vec<Diagnostic> {
        let causes = if self.is_incomplete() { self.causes() } else { Vec::new() };
        causes
            .iter()
            .filter(|cause| cause.first.failure.prevents_an_answer())
            .map(|cause| self.explain(cause))
            .collect()
    }

    /// What the server refuses to install, and the invalid definitions, less those at the place of a `known` failure.
    pub fn invalid_inputs(&self, known: &[Diagnostic]) -> Vec<Diagnostic> {
        let definitions = self.definitions();
        let unparsed = definitions.iter().filter_map(|definition| {
            let error = definition.program.as_ref()?.parsed.as_ref().err()?;
            Some(explain_parse_error(error, definition.controller))
        });
        let of_definitions = unparsed.chain(self.invalid_definitions().iter().cloned());
        let is_new = |diagnostic: &Diagnostic| known.iter().all(|known| known.span() != diagnostic.span());
        let mut all: Vec<_> = self.refusals().iter().filter_map(Failure::explain_refusal).collect();
        all.extend(of_definitions.filter(is_new));
        all
    }

    /// What went wrong, where, for which instances, and what to write instead.
    pub fn explain(&self, cause: &Cause<'_>) -> Diagnostic {
        let Fault { instance, .. } = cause.first;
        let mut diagnostic = self.describe(cause.first);
        if diagnostic.primary.is_none() {
            diagnostic = diagnostic.at(&cause.first.span());
        }
        if instance.reconciliation.rendering.as_ref().is_some_and(|rendering| rendering.dot().origin().is_placeholder())
        {
            diagnostic =
                diagnostic.note("it read a placeholder, which the snapshot holds in place of a Secret's value");
        }
        if let [_, others @ ..] = &cause.instances[..]
            && !others.is_empty()
        {
            diagnostic.message += &format!(" (in {})", counted(cause.instances.len(), "instance"));
            let names = some_of(others.iter().map(|other| other.id().key()), 3);
            return diagnostic.note(format!("in {}, and likewise in {names}", self.chain(instance)));
        }
        diagnostic.note(format!("in {}", self.chain(instance)))
    }

    /// `ops/parent > ops/child`.
    pub fn chain(&self, instance: &Instance) -> String {
        const LONGEST: usize = 6;
        let mut names: Vec<_> = self.lineage(instance).map(|instance| instance.id().key().to_string()).collect();
        if names.len() > LONGEST {
            names.splice(LONGEST - 2..names.len() - 1, ["...".to_owned()]);
        }
        names.reverse();
        names.join(" > ")
    }

    fn describe(&self, fault: Fault<'_>) -> Diagnostic {
        let Fault { instance, failure } = fault;
        let plain = || Diagnostic::error(failure.to_string());
        match failure {
            Failure::TemplateNotFound(wanted) => self.missing_template(plain(), wanted),
            Failure::NamespaceNotPermitted { namespace, .. } => {
                plain().help(format!("add `{namespace}` to the Template's `spec.targetNamespaces.explicit.allow.literal`"))
            }
            Failure::ServiceAccountNotFound(query) => {
                plain().help(format!("install it, or add it to the snapshot: `{}`", query.kubectl(self.kinds())))
            }
            Failure::Parameter { name, fault, .. } => self.parameter(instance, name, fault),
            Failure::Syntax(error) => explain_parse_error(error, instance.reconciliation.controller),
            Failure::Execution(error) => execution(error, instance),
            Failure::Yaml(error) => broken_yaml(error, instance),
            Failure::Document { span, fault } => in_output(plain().at(span), span).help(match fault {
                DocumentFault::NotAString(_) => "pipe the value to `quote`",
                DocumentFault::NotAMapping(_) => "look for stray text between documents, or a wrong indentation",
                DocumentFault::Missing(_) => "every document needs apiVersion, kind and metadata.name; `generateName` and `kind: List` do not work",
            }),
            Failure::ChartUnavailable(diagnostic) => diagnostic.clone(),
            Failure::Chart(error) => error.to_diagnostic(),
            Failure::Preflight { .. } => plain().help("an ObjectTemplate stays in its own namespace; a ClusterObjectTemplate names each one"),
            Failure::DeletionPolicy { .. } => plain().help("write `Orphan` or `Delete`, with a capital"),
            Failure::Refused { object, problem, .. } => {
                let span = fault.span();
                let mut diagnostic = in_output(problem.to_diagnostic(object).at(&span), &span);
                if template_operator::is_ownership_label(&problem.path) {
                    diagnostic.help = vec!["the operator writes the instance's name into a label: keep it to 63 characters".into()];
                }
                diagnostic.note("the operator tries every object first, so none of this instance's objects is written")
            }
            Failure::TooManyObjects { most, .. } => plain()
                .note("the objects are applied, but the status is never written and the instance retries for ever")
                .help(format!("spread the objects over children or shards of at most {most} each")),
            Failure::Unsettled(Unsettled::Limit(exceeded)) => plain()
                .note("instances keep changing what they or each other read, or keep emitting children")
                .help(exceeded.help()),
            Failure::Unsettled(Unsettled::OverwritesAncestor(_)) => plain()
                .note("the operator would overwrite that instance with the child, and delete all that it rendered")
                .help("give children a prefix that no other instance's name starts with"),
        }
    }

    fn missing_template(&self, diagnostic: Diagnostic, wanted: &ObjectId) -> Diagnostic {
        if self.installed().iter().any(|object| object.id() == wanted) {
            return diagnostic.note("the input has that Template, but the API server would refuse it");
        }
        let shelf = self.of_kind(&wanted.kind);
        if let Some(elsewhere) = shelf.iter().find(|template| template.id().name == wanted.name) {
            return diagnostic.help(format!(
                "there is one of that name in the namespace `{}`; `-n` sets the namespace of input objects that name none",
                elsewhere.namespace()
            ));
        }
        match nearest(&wanted.name.to_str(), shelf.iter().map(|template| template.name())) {
            None => diagnostic.help("add the file that holds the Template to the paths, or to the snapshot"),
            near => diagnostic.suggest(near),
        }
    }

    fn parameter(&self, instance: &Instance, name: &Str, fault: &ParameterFault) -> Diagnostic {
        let reconciliation = &instance.reconciliation;
        let message = self.status_message(instance);
        let diagnostic = Diagnostic::error(message);
        match fault {
            ParameterFault::Undeclared => {
                let declared = reconciliation
                    .definition
                    .iter()
                    .flat_map(|definition| definition.object.spec()["parameters"].items());
                let near = nearest(&name.to_str(), declared.filter_map(|parameter| parameter["name"].as_str()));
                let diagnostic = Diagnostic::error(format!("{}: {name:?}", diagnostic.message)).suggest(near);
                diagnostic.help("declare it under the Template's `spec.parameters`, or remove it here")
            }
            ParameterFault::Locked => diagnostic.help("remove it here, or remove `disableOverride` from the Template"),
            ParameterFault::Required => diagnostic.help(format!("add `{name}` to the instance's `spec.parameters`")),
            ParameterFault::Empty => diagnostic
                .note("the operator takes an empty string for no value at all")
                .help("leave the parameter out when it is empty, or pass JSON such as \"[]\""),
            ParameterFault::WrongType { .. } => {
                diagnostic.note("`type` checks and never converts, and an instance's `value` is always a string")
            }
            ParameterFault::Read(fault) => self.failed_read(diagnostic, fault),
            ParameterFault::Malformed(_) => diagnostic,
        }
    }

    /// The message of the condition that failed, which each operator words in its own way.
    pub fn status_message(&self, instance: &Instance) -> String {
        instance.failure().map(|failure| instance.reconciliation.controller.message(failure)).unwrap_or_default()
    }

    fn failed_read(&self, diagnostic: Diagnostic, fault: &ReadFault) -> Diagnostic {
        if let Some(query) = fault.missing() {
            let stored = self.of_kind(&query.kind);
            let names =
                stored.iter().filter(|object| object.id().namespace == query.namespace).map(|object| object.name());
            let diagnostic = diagnostic.suggest(query.name.as_ref().and_then(|name| nearest(&name.to_str(), names)));
            let diagnostic = diagnostic
                .help(format!("if the cluster has it, add it to the snapshot: `{}`", query.kubectl(self.kinds())));
            return match fault {
                ReadFault::NoMatch { .. } => diagnostic.help("`.items` gives an empty list where a longer path fails"),
                _ => diagnostic,
            };
        }
        match fault {
            ReadFault::NoKey { object, key } => {
                let keys = || object.value()["data"].entries().iter().map(|(key, _)| key.to_str());
                diagnostic
                    .note(format!("its keys are: {}", some_of(keys(), 12)))
                    .suggest(nearest(&key.to_str(), keys()))
            }
            ReadFault::BadPath { help: Some(help), .. } => diagnostic.help(*help),
            ReadFault::NoNamespace => diagnostic.help("add `namespace`: the operator does not default it here"),
            ReadFault::NoMatch { .. } => {
                diagnostic.help(r"check the path (a dot inside a key is written `\.`), or add a `defaultValue`")
            }
            _ => diagnostic,
        }
    }
}

impl Failure {
    /// The diagnostic for one of [`Outcome::refusals`].
    pub fn explain_refusal(&self) -> Option<Diagnostic> {
        let Self::Refused { object, problem, .. } = self else { return None };
        Some(problem.to_diagnostic(object).at(&problem.span_in(object)))
    }
}

/// Shows the rendered line beside the template line that wrote it.
fn in_output(diagnostic: Diagnostic, span: &Span) -> Diagnostic {
    if span.source().is_file() { diagnostic } else { diagnostic.related(span.first_line(), "rendered as this") }
}

fn broken_yaml(error: &yaml::Error, instance: &Instance) -> Diagnostic {
    let culprit = error.culprit();
    let mut diagnostic = in_output(error.to_diagnostic(), &culprit);
    diagnostic.message = format!("the template rendered {}", diagnostic.message);
    let write = instance
        .reconciliation
        .rendering
        .as_ref()
        .and_then(|rendering| rendering.trace().write_at(culprit.range().start));
    match write.and_then(|write| write.printed.as_ref()) {
        Some(_) => diagnostic.help("if the action prints one value, end it with `| quote` or `| toJson`"),
        None => diagnostic,
    }
}

fn execution(error: &ExecError, instance: &Instance) -> Diagnostic {
    let diagnostic = error.to_diagnostic();
    let ExecErrorKind::MissingKey { read, map, .. } = &error.kind else { return diagnostic };
    match holder_of(map, instance) {
        Some((object, path)) => {
            let mut diagnostic = diagnostic;
            diagnostic.notes.insert(0, format!("{} has no {}", object.id(), path.child(&read.key).undotted()));
            diagnostic
        }
        None => diagnostic,
    }
}

/// The object, among those that an instance read, of which `map` is a part.
fn holder_of<'a>(map: &Map, instance: &'a Instance) -> Option<(&'a Arc<Object>, FieldPath)> {
    instance.reconciliation.reads.iter().flat_map(|read| &read.found.objects).find_map(|object| {
        let mut found = None;
        object.value().walk(&mut |path, value| {
            if value.as_map().is_some_and(|candidate| candidate.identity() == map.identity()) {
                found = Some((object, path.clone()));
            }
        });
        found
    })
}
