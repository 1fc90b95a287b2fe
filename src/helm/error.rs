//! Why a chart did not render, in Helm's words. `explain` has ours.

use std::fmt;
use std::sync::Arc;

use super::coalesce::NotAMapping;
use super::explain::explain;
use super::functions::formats::{MISTYPED_YAML, NOT_YAML, json_kind};
use super::manifests::{Document, Shape};
use super::metadata::Dependency;
use super::release::LONGEST_NAME;
use super::render::Job;
use super::schema::Violation;
use crate::gotemplate::{CallError, ExecError, ExecErrorKind, ParseError, Trace};
use crate::limits::Exceeded;
use crate::source::{Diagnostic, Span};
use crate::value::{FieldPath, Value};
use crate::yaml;

const NAME_PATTERN: &str = r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$";

/// A failed render. It displays as Helm's message.
#[derive(Clone)]
pub struct Error {
    kind: Box<ErrorKind>,
    job: Arc<Job>,
}

#[derive(Clone, Debug)]
pub(super) enum ErrorKind {
    Library,
    MissingDependencies(Vec<Dependency>),
    ReleaseName(String),
    SubchartValues(NotAMapping),
    InvalidSchema(Diagnostic),
    Schema(Vec<Offence>),
    KubeVersion {
        required: String,
        actual: String,
    },
    Parse(ParseError),
    Execute(ExecError),
    /// The first byte of the output that is not UTF-8.
    NotText(Span),
    Yaml(yaml::Error),
    /// The part of a document at `path` lacks the shape that Helm needs.
    Head {
        document: Document,
        path: FieldPath,
        expected: Shape,
    },
}

/// The violations of one chart's schema.
#[derive(Clone, Debug)]
pub(super) struct Offence {
    pub scope: usize,
    pub chart: String,
    pub violations: Vec<Violation>,
}

impl Error {
    pub(super) const fn new(kind: Box<ErrorKind>, job: Arc<Job>) -> Self {
        Self { kind, job }
    }

    /// Points into the chart, and at the values that led there. It may render the chart again to find them.
    pub fn to_diagnostic(&self) -> Diagnostic {
        explain(&self.kind, &self.job)
    }

    /// Whether the chart is incomplete on disk, rather than wrong.
    pub fn is_missing_dependency(&self) -> bool {
        matches!(*self.kind, ErrorKind::MissingDependencies(_))
    }

    /// Whether the templates ran, and the fault lies in what they printed.
    pub fn is_in_output(&self) -> bool {
        matches!(*self.kind, ErrorKind::NotText(_) | ErrorKind::Yaml(_) | ErrorKind::Head { .. })
    }

    /// The failure of a template, if that is what happened.
    pub fn execution(&self) -> Option<&ExecError> {
        if let ErrorKind::Execute(error) = self.kind.as_ref() { Some(error) } else { None }
    }

    /// What is wrong with the YAML that the chart printed, if anything.
    pub fn yaml(&self) -> Option<&yaml::Error> {
        if let ErrorKind::Yaml(error) = self.kind.as_ref() { Some(error) } else { None }
    }

    /// How each template file ran, up to the failure. The first call may render the chart again.
    pub fn traces(&self) -> &[Trace] {
        &self.job.recording().traces
    }

    pub fn exceeded(&self) -> Option<Exceeded> {
        match self.kind.as_ref() {
            ErrorKind::Execute(error) => error.exceeded(),
            ErrorKind::Yaml(error) => error.exceeded(),
            _ => None,
        }
    }
}

impl std::error::Error for Error {}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.kind, f)
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Library => f.write_str("library charts are not installable"),
            Self::MissingDependencies(missing) => {
                let names: Vec<_> = missing.iter().map(|entry| entry.name.as_str()).collect();
                write!(f, "found in Chart.yaml, but missing in charts/ directory: {}", names.join(", "))
            }
            Self::ReleaseName(name) => write!(
                f,
                "release name {name:?}: invalid release name, must match regex {NAME_PATTERN} and the length must not \
                 be longer than {LONGEST_NAME}"
            ),
            Self::SubchartValues(NotAMapping { path, found }) => write_type_mismatch(f, path, found),
            Self::InvalidSchema(diagnostic) => f.write_str(&diagnostic.message),
            Self::Schema(offences) => {
                f.write_str("values don't meet the specifications of the schema(s) in the following chart(s):")?;
                offences.iter().try_for_each(|offence| {
                    write!(f, "\n{}:", offence.chart)?;
                    offence.violations.iter().try_for_each(|violation| write!(f, "{violation}"))
                })
            }
            Self::KubeVersion { required, actual } => {
                write!(f, "chart requires kubeVersion: {required} which is incompatible with Kubernetes {actual}")
            }
            Self::Parse(error) => {
                let problem = error.kind.to_string();
                write!(
                    f,
                    "parse error at ({}): {}",
                    location_in(error),
                    problem.rsplit(": ").next().unwrap_or(&problem)
                )
            }
            Self::Execute(error) => match &error.kind {
                ExecErrorKind::Call { cause: CallError::Failed(message), .. } => {
                    write!(f, "execution error at ({}): {message}", location_in(error))
                }
                _ => write!(f, "{error}"),
            },
            Self::NotText(at) => write!(f, "{}{NOT_YAML}yaml: invalid leading UTF-8 octet", yaml_error_on(at)),
            Self::Yaml(error) => write!(f, "{}{NOT_YAML}{error}", yaml_error_on(&error.span)),
            Self::Head { document, path, expected } => {
                let found = json_kind(document.value.at(path).unwrap_or(&Value::Nil));
                let target = go_target(path, *expected);
                write!(
                    f,
                    "{}{MISTYPED_YAML}json: cannot unmarshal {found} into Go {target}",
                    yaml_error_on(&document.span)
                )
            }
        }
    }
}

/// Helm takes whatever follows `template: ` in Go's message, and so names the outermost call.
fn location_in(go_error: &impl fmt::Display) -> String {
    go_error.to_string().split(": ").nth(1).unwrap_or_default().to_owned()
}

fn yaml_error_on(output: &Span) -> String {
    format!("YAML parse error on {}: ", output.source().name())
}

/// Helm prints the value with `%t`, which suits only a boolean.
fn write_type_mismatch(f: &mut fmt::Formatter<'_>, path: &FieldPath, found: &Value) -> fmt::Result {
    let subchart = FieldPath(path.last().cloned().into_iter().collect()).undotted();
    let printed = crate::gotemplate::fmt::to_string(found);
    match found {
        Value::Bool(_) => write!(f, "type mismatch on {subchart}: {printed}"),
        Value::Nil => write!(f, "type mismatch on {subchart}: %!t({printed})"),
        _ => write!(f, "type mismatch on {subchart}: %!t({}={printed})", found.type_name()),
    }
}

/// The part of Helm's own struct that a part of a document is decoded into.
fn go_target(path: &FieldPath, expected: Shape) -> String {
    const METADATA: &str =
        r#"struct { Name string "json:\"name\""; Annotations map[string]string "json:\"annotations\"" }"#;
    let go_type = match (expected, path.len()) {
        (Shape::Scalar, _) => "string",
        (Shape::Mapping, 1) => METADATA,
        (Shape::Mapping, _) => "map[string]string",
    };
    match &path[..] {
        [] => "value of type releaseutil.SimpleHead".into(),
        [_] => format!("struct field SimpleHead{path} of type {go_type}"),
        [outer, inner, ..] => {
            format!("struct field {} of type {go_type}", FieldPath(vec![outer.clone(), inner.clone()]))
        }
    }
}
