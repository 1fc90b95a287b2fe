//! Why an instance failed.

use std::fmt;
use std::sync::Arc;

use super::Query;
use crate::cluster::admission::{Problem, Verdict};
use crate::cluster::rbac::Denial;
use crate::cluster::{Object, ObjectId, Selector};
use crate::gotemplate::{ExecError, ParseError};
use crate::limits::Exceeded;
use crate::source::{Diagnostic, Span};
use crate::value::{FieldPath, Str, Value};
use crate::{helm, json, yaml};

/// In the order of the steps that can fail. A `FieldPath` called `at` lies in the instance.
#[derive(Clone, Debug)]
pub enum Failure {
    TemplateNotFound(Box<ObjectId>),
    NamespaceNotPermitted {
        namespace: Str,
        template: Box<ObjectId>,
    },
    ServiceAccountNotFound(Box<Query>),
    /// A parameter, or whatever else an operator reads for its template.
    Parameter {
        name: Str,
        at: FieldPath,
        fault: ParameterFault,
    },
    /// Something that the definition itself refers to or declares, such as a `${NAME}` or the source of a copy.
    Reference {
        span: Span,
        subject: String,
        fault: ParameterFault,
    },
    /// The values that a definition gives its chart do not parse.
    Values(Diagnostic),
    Syntax(Arc<ParseError>),
    Execution(Arc<ExecError>),
    Yaml(Arc<yaml::Error>),
    Document {
        span: Span,
        fault: DocumentFault,
    },
    /// The chart is not on disk, or does not load. The run cannot say what the operator would do.
    ChartUnavailable(Diagnostic),
    Chart(Arc<helm::Error>),
    /// The operator itself would not write this object.
    Preflight {
        object: Arc<Object>,
        path: FieldPath,
        violation: String,
    },
    DeletionPolicy {
        object: Arc<Object>,
        path: FieldPath,
    },
    /// One fault that the API server finds; `response` is all that it says of the object.
    Refused {
        object: Arc<Object>,
        problem: Box<Problem>,
        response: Arc<str>,
    },
    /// The change takes away a permission that writing the objects, or reading as another account, needs.
    Forbidden {
        /// The object that needs it. `None` for the account that the instance names.
        object: Option<Arc<Object>>,
        denial: Box<Denial>,
    },
    /// The objects are applied, but the change takes away a permission that removing `object` needs.
    CannotCleanUp {
        object: Arc<Object>,
        denial: Box<Denial>,
        /// Whether the object is to be removed now, and not only when it is no longer rendered.
        is_due: bool,
    },
    /// The objects are applied, but the status cannot hold them.
    TooManyObjects {
        count: usize,
        most: usize,
    },
    Unsettled(Unsettled),
    /// Its status in the snapshot says this, and the operator does not try again.
    Reported(String),
}

#[derive(Clone, Debug)]
pub enum ParameterFault {
    Undeclared {
        template: Str,
    },
    Locked,
    Required,
    /// `value: ""`.
    Empty,
    WrongType {
        expected: Str,
        got: Value,
    },
    /// The value does not match the pattern that is declared for it.
    Mismatch {
        pattern: Str,
        got: Str,
    },
    Read(ReadFault),
    /// The operator refuses the way in which the source is written.
    Malformed(String),
}

#[derive(Clone, Debug)]
pub enum ReadFault {
    /// `resource` is the kind's plural, as the server's message has it.
    NotFound {
        query: Box<Query>,
        resource: String,
    },
    NoKey {
        object: Arc<Object>,
        key: Str,
    },
    NoField {
        object: Arc<Object>,
        path: FieldPath,
    },
    /// A GET of a namespaced kind that names no namespace.
    NoNamespace,
    /// `searched` is how many objects the path ran on.
    NoMatch {
        query: Box<Query>,
        path: Str,
        searched: usize,
    },
    BadPath {
        message: String,
        help: Option<&'static str>,
    },
    SelectorMatchedZero(Selector),
    BadSelector(String),
    /// The cluster has no such kind at that version.
    NotServed(Box<Problem>),
    /// The change takes away a permission that the read needs.
    Forbidden(Box<Denial>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DocumentFault {
    /// It is this instead, such as `a list`.
    NotAMapping(&'static str),
    Missing(&'static str),
    NotAString(&'static str),
}

#[derive(Clone, Debug)]
pub enum Unsettled {
    Limit(Exceeded),
    /// It renders an instance with the identity of itself or an ancestor, and another spec.
    OverwritesAncestor(Arc<Object>),
}

impl Failure {
    /// One for each reason that the server has to refuse `object`.
    pub(super) fn refusals(object: &Arc<Object>, verdict: &Verdict) -> Vec<Self> {
        let response: Arc<str> = verdict.server_message(object).into();
        let refused = verdict.problems.iter().filter(|problem| problem.is_refused()).cloned().map(Box::new);
        refused
            .map(|problem| Self::Refused { object: Arc::clone(object), problem, response: Arc::clone(&response) })
            .collect()
    }

    /// The read that failed, if that is what it is.
    pub const fn failed_read(&self) -> Option<&ReadFault> {
        match self {
            Self::Parameter { fault: ParameterFault::Read(fault), .. }
            | Self::Reference { fault: ParameterFault::Read(fault), .. } => Some(fault),
            _ => None,
        }
    }

    /// Whether the instance's objects are written in spite of it.
    pub const fn comes_after_writing(&self) -> bool {
        matches!(self, Self::CannotCleanUp { .. } | Self::TooManyObjects { .. } | Self::Unsettled(_))
    }

    /// Whether the fault lies with the files on this machine, not with the extension.
    pub fn prevents_an_answer(&self) -> bool {
        match self {
            Self::ChartUnavailable(_) => true,
            Self::Chart(error) => error.is_missing_dependency(),
            _ => false,
        }
    }
}

impl From<yaml::Error> for Failure {
    fn from(error: yaml::Error) -> Self {
        Self::Yaml(Arc::new(error))
    }
}

impl ReadFault {
    /// The query whose answer the snapshot may simply lack.
    pub fn missing(&self) -> Option<Query> {
        match self {
            Self::NotFound { query, .. } | Self::NoMatch { query, searched: 0, .. } => Some(Query::clone(query)),
            Self::SelectorMatchedZero(_) => Some(Query::list("v1", "Namespace", "")),
            _ => None,
        }
    }
}

/// In words that suit any operator. [`super::Controller::message`] has each one's own, where they are known.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TemplateNotFound(template) => write!(f, "{} {} not found", template.kind.kind, template.key()),
            Self::NamespaceNotPermitted { namespace, template } => {
                write!(f, "Namespace {namespace} is not permitted to instantiate {template}")
            }
            Self::ServiceAccountNotFound(query) => {
                write!(f, "ServiceAccount {}/{} not found", query.namespace, query.name.clone().unwrap_or_default())
            }
            Self::Parameter { name, fault, .. } => write!(f, "parameter {name:?}: {fault}"),
            Self::Reference { subject, fault, .. } => write!(f, "{subject}: {fault}"),
            Self::Values(diagnostic) => write!(f, "failed to read the chart's values: {}", diagnostic.message),
            Self::Reported(message) => f.write_str(message),
            Self::Syntax(error) => write!(f, "failed to parse template: {error}"),
            Self::Execution(error) => write!(f, "failed to execute template: {error}"),
            Self::Yaml(error) => write!(f, "failed to decode rendered YAML: {error}"),
            Self::Document { fault, .. } => write!(f, "a rendered document {fault}"),
            Self::ChartUnavailable(diagnostic) => f.write_str(&diagnostic.message),
            Self::Chart(error) => write!(f, "failed to render chart: {error}"),
            Self::Preflight { object, violation, .. } => {
                write!(f, "{} {}/{}: {violation}", object.kind(), object.namespace(), object.name())
            }
            Self::DeletionPolicy { object, path } => {
                let policy = object.value().at(path).map(json::to_string).unwrap_or_default();
                write!(f, "{} has the deletion policy {policy}, which is neither Delete nor Orphan", object.id())
            }
            Self::Refused { response, .. } => f.write_str(response),
            Self::Forbidden { denial, .. } => denial.fmt(f),
            Self::CannotCleanUp { object, denial, is_due: true } => {
                write!(f, "cannot remove {}: {denial}", object.id())
            }
            Self::CannotCleanUp { denial, .. } => write!(f, "the instance can no longer clean up: {denial}"),
            Self::TooManyObjects { count, most } => write!(f, "{count} objects are more than the {most} allowed"),
            Self::Unsettled(Unsettled::Limit(exceeded)) => write!(f, "the instances never settle: {exceeded}"),
            Self::Unsettled(Unsettled::OverwritesAncestor(child)) => {
                write!(f, "the child {} replaces the instance that it descends from", child.id().key())
            }
        }
    }
}

impl fmt::Display for ParameterFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Undeclared { .. } => f.write_str("not defined in template"),
            Self::Locked => f.write_str("cannot be overridden"),
            Self::Required => f.write_str("required"),
            Self::Empty => f.write_str("no value or valueFrom is set"),
            Self::WrongType { expected, got: got @ (Value::List(_) | Value::Map(_)) } => {
                write!(f, "expected {expected}, got {}", got.described())
            }
            Self::WrongType { expected, got } => write!(f, "expected {expected}, got {}", json::to_string(got)),
            Self::Mismatch { pattern, got } => write!(f, "{got:?} does not match {pattern}"),
            Self::Read(fault) => fault.fmt(f),
            Self::Malformed(message) => f.write_str(message),
        }
    }
}

impl fmt::Display for ReadFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound { query, resource } => {
                write!(f, "{resource} {:?} not found", query.name.clone().unwrap_or_default())
            }
            Self::NoKey { object, key } => write!(f, "key {key:?} not found in {}", object.id()),
            Self::NoField { object, path } => write!(f, "{} has no {}", object.id(), path.undotted()),
            Self::NoNamespace => f.write_str("a namespaced kind that is read by name needs a namespace"),
            Self::NoMatch { path, .. } => write!(f, "jsonPath {path:?} matched zero results"),
            Self::SelectorMatchedZero(selector) => write!(f, "namespaceSelector `{selector}` matched zero namespaces"),
            Self::BadPath { message, .. } | Self::BadSelector(message) => f.write_str(message),
            Self::NotServed(problem) => f.write_str(&problem.message),
            Self::Forbidden(denial) => denial.fmt(f),
        }
    }
}

impl fmt::Display for DocumentFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAMapping(found) => write!(f, "is {found}, not a mapping"),
            Self::Missing(field) => write!(f, "has no {field}"),
            Self::NotAString(field) => write!(f, "has a {field} that is not a string"),
        }
    }
}
