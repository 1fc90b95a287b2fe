//! From a failure to a diagnostic that a person can act on.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Cause, Fault, explain_parse_error};
use crate::cluster::admission::{Problem, ProblemKind};
use crate::cluster::rbac::Denial;
use crate::cluster::{Object, ObjectId};
use crate::gotemplate::{ExecError, ExecErrorKind};
use crate::grouping::merge_repeated;
use crate::operator::{DocumentFault, Failure, Instance, Outcome, ParameterFault, ReadFault, Unsettled};
use crate::source::{Diagnostic, Span};
use crate::text::{counted, nearest, some_of};
use crate::value::{FieldPath, Map};
use crate::yaml;

/// Why an input is invalid, by which the same fault is known on both sides of a change.
#[derive(Debug, PartialEq)]
pub(in crate::operator) enum Invalid {
    Object(ObjectId, FieldPath, ProblemKind),
    /// A definition, and the field at fault. There is none for a template that does not parse.
    Definition(ObjectId, Option<FieldPath>),
}

impl Outcome {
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
            Some(
                explain_parse_error(error, definition.controller)
                    .caused_by(Invalid::Definition(definition.object.id().clone(), None)),
            )
        });
        let of_definitions = unparsed.chain(self.invalid_definitions().iter().cloned());
        let known: FxHashSet<_> = known.iter().map(Diagnostic::span).collect();
        let mut all = self.explain_refusals();
        all.extend(of_definitions.filter(|diagnostic| !known.contains(&diagnostic.span())));
        all
    }

    /// The diagnostics for [`Self::refusals`].
    pub fn explain_refusals(&self) -> Vec<Diagnostic> {
        let refusals = self.refusals().iter().filter_map(|failure| match failure {
            Failure::Refused { object, problem, .. } => Some(vec![(object.as_ref(), problem.as_ref())]),
            _ => None,
        });
        let groups = merge_repeated(refusals.collect(), |(object, problem)| {
            Some((&object.id().kind, &problem.path, problem.kind))
        });
        let explain = |group: Vec<(&Object, &Problem)>| {
            let ((object, problem), others) = group.split_first()?;
            let diagnostic = problem.explain(object);
            let names = some_of(others.iter().map(|(other, _)| other.id().key()), 3);
            Some(if others.is_empty() { diagnostic } else { diagnostic.note(format!("likewise {names}")) })
        };
        groups.into_iter().filter_map(explain).collect()
    }

    /// What went wrong, where, for which instances, and what to write instead.
    pub fn explain(&self, cause: &Cause<'_>) -> Diagnostic {
        let Fault { instance, .. } = cause.first;
        let mut diagnostic = instance.reconciliation.controller.advise(cause.first, self.describe(cause.first));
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
        let plain = || Diagnostic::error(instance.reconciliation.controller.message(failure));
        match failure {
            Failure::TemplateNotFound(wanted) => self.missing_template(plain(), wanted),
            Failure::ServiceAccountNotFound(query) => {
                plain().help(format!("install it, or add it to the snapshot: `{}`", query.kubectl(self.kinds())))
            }
            Failure::Parameter { fault: ParameterFault::Read(fault), .. } | Failure::Reference { fault: ParameterFault::Read(fault), .. } => self.failed_read(plain(), fault),
            Failure::Syntax(error) => explain_parse_error(error, instance.reconciliation.controller),
            Failure::Execution(error) => execution(error, instance),
            Failure::Yaml(error) => broken_yaml(error, instance),
            Failure::Document { span, fault } => in_output(plain().at(span), span).help(match fault {
                DocumentFault::NotAString(_) => "pipe the value to `quote`",
                DocumentFault::NotAMapping(_) => "look for stray text between documents, or a wrong indentation",
                DocumentFault::Missing(_) => {
                    "every document needs apiVersion, kind and metadata.name; `generateName` and `kind: List` do not work"
                }
            }),
            Failure::ChartUnavailable(diagnostic) | Failure::Values(diagnostic) => diagnostic.clone(),
            Failure::Chart(error) => error.to_diagnostic(),
            Failure::Preflight { .. } => Diagnostic::error(failure.to_string()),
            Failure::Refused { object, problem, .. } => {
                let span = fault.span();
                in_output(problem.to_diagnostic(object).at(&span), &span)
            }
            Failure::Forbidden { denial, .. } | Failure::CannotCleanUp { denial, .. } => revoked(plain(), denial),
            Failure::Unsettled(Unsettled::Limit(exceeded)) => plain()
                .note("instances keep changing what they or each other read, or keep emitting children")
                .help(exceeded.help()),
            Failure::Unsettled(Unsettled::OverwritesAncestor(_)) => plain()
                .note("the operator would overwrite that instance with the child, and delete all that it rendered")
                .help("give children a prefix that no other instance's name starts with"),
            Failure::Reported(_) => plain()
                .note("its status in the snapshot says so, and the operator leaves it alone")
                .help("turn its sync on, or delete it and create it again"),
            Failure::NamespaceNotPermitted { .. }
            | Failure::Parameter { .. }
            | Failure::Reference { .. }
            | Failure::DeletionPolicy { .. }
            | Failure::TooManyObjects { .. } => plain(),
        }
    }

    fn missing_template(&self, diagnostic: Diagnostic, wanted: &ObjectId) -> Diagnostic {
        if self.installed().iter().any(|object| object.id() == wanted) {
            return diagnostic.note("the input has that Template, but the API server would refuse it");
        }
        let stored = self.of_kind(&wanted.kind);
        if let Some(elsewhere) = stored.iter().find(|template| template.id().name == wanted.name) {
            return diagnostic.help(format!(
                "there is one of that name in the namespace `{}`; `-n` sets the namespace of input objects that name none",
                elsewhere.namespace()
            ));
        }
        match nearest(&wanted.name.to_str(), stored.iter().map(|template| template.name())) {
            None => diagnostic.help("add the file that holds the Template to the paths, or to the snapshot"),
            near => diagnostic.suggest(near),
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
            let command = query.kubectl(self.kinds());
            return diagnostic.help(format!("if the cluster has it, add it to the snapshot: `{command}`"));
        }
        match fault {
            ReadFault::NoKey { object, key } => {
                let keys = || object.value()["data"].entries().iter().map(|(key, _)| key.to_str());
                diagnostic
                    .note(format!("its keys are: {}", some_of(keys(), 12)))
                    .suggest(nearest(&key.to_str(), keys()))
            }
            ReadFault::BadPath { help: Some(help), .. } => diagnostic.help(*help),
            ReadFault::NotServed(problem) => diagnostic.help(&problem.help),
            ReadFault::Forbidden(denial) => revoked(diagnostic, denial),
            _ => diagnostic,
        }
    }
}

impl Problem {
    /// The diagnostic for a problem of an installed object.
    pub fn explain(&self, object: &Object) -> Diagnostic {
        let cause = Invalid::Object(object.id().clone(), self.path.clone(), self.kind);
        self.to_diagnostic(object).at(&self.span_in(object)).caused_by(cause)
    }
}

fn revoked(diagnostic: Diagnostic, denial: &Denial) -> Diagnostic {
    let Some(binding) = &denial.granted_by else { return diagnostic };
    diagnostic
        .note(format!("{} granted that before the change, through {}", binding.role, binding.object.id()))
        .help("keep the grant until the objects are gone; `helm.sh/resource-policy: keep` lets it outlive its chart")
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
