//! Why a chart did not render, and what Helm says about it. `diagnose` has our own wording.

use std::fmt::Write;

use super::coalesce::NotAMapping;
use super::documents::{ExpectedType, OutputError};
use super::release::MAX_NAME_LENGTH;
use crate::gotemplate::{CallError, ExecError, ExecErrorKind, ParseError};
use crate::helm::functions::{MISTYPED_YAML, NOT_YAML, json_kind};
use crate::helm::load::Dependency;
use crate::helm::values::Violation;
use crate::helm::version::HelmVersion;
use crate::source::Diagnostic;
use crate::value::{FieldPath, Value};

const NAME_PATTERN: &str = r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$";

#[derive(Clone, Debug)]
pub enum ErrorKind {
    /// The chart's `apiVersion`, which this Helm does not install.
    ChartApiVersion(String),
    /// A `values.yaml` or a `values.schema.json` that this Helm cannot read.
    InvalidFile(Diagnostic),
    Library,
    MissingDependencies(Vec<Dependency>),
    ReleaseName(String),
    SubchartValues(NotAMapping),
    Schema(Vec<SchemaFailure>),
    KubeVersion {
        required: String,
        actual: String,
    },
    Parse(ParseError),
    Execute(ExecError),
    Output(OutputError),
}

/// The violations of one chart's schema.
#[derive(Clone, Debug)]
pub struct SchemaFailure {
    pub scope: usize,
    pub chart: String,
    pub violations: Vec<Violation>,
}

impl From<OutputError> for Box<ErrorKind> {
    fn from(error: OutputError) -> Self {
        Self::new(ErrorKind::Output(error))
    }
}

impl ErrorKind {
    /// In the words of that version of Helm.
    pub fn message(&self, helm: &HelmVersion) -> String {
        match self {
            // Helm loads a v3 chart, and refuses it only when it is to be installed.
            Self::ChartApiVersion(version) if version == "v3" => "invalid chart apiVersion".into(),
            Self::ChartApiVersion(_) => "unsupported chart version".into(),
            Self::InvalidFile(diagnostic) => diagnostic.message.clone(),
            Self::Library => "library charts are not installable".into(),
            Self::MissingDependencies(missing) => {
                let names: Vec<_> = missing.iter().map(|entry| entry.name.as_str()).collect();
                format!("found in Chart.yaml, but missing in charts/ directory: {}", names.join(", "))
            }
            Self::ReleaseName(name) => format!(
                "release name {name:?}: invalid release name, must match regex {NAME_PATTERN} and the length must not \
                 be longer than {MAX_NAME_LENGTH}"
            ),
            Self::SubchartValues(fault) => type_mismatch(fault),
            Self::Schema(failures) => schema_message(failures),
            Self::KubeVersion { required, actual } => {
                format!("chart requires kubeVersion: {required} which is incompatible with Kubernetes {actual}")
            }
            Self::Parse(error) => {
                let problem = error.kind.to_string();
                let last_part = problem.rsplit(": ").next().unwrap_or(&problem);
                format!("parse error at ({}): {last_part}", location_in(&error.to_string()))
            }
            Self::Execute(error) => execution_message(error, helm),
            Self::Output(error) => output_message(error, helm),
        }
    }
}

/// Helm prints the value with `%t`, which suits only a boolean.
fn type_mismatch(NotAMapping { path, found }: &NotAMapping) -> String {
    let subchart = FieldPath(path.last().cloned().into_iter().collect()).undotted();
    let printed = crate::gotemplate::fmt::to_string(found);
    match found {
        Value::Bool(_) => format!("type mismatch on {subchart}: {printed}"),
        Value::Nil => format!("type mismatch on {subchart}: %!t({printed})"),
        _ => format!("type mismatch on {subchart}: %!t({}={printed})", found.type_name()),
    }
}

fn schema_message(failures: &[SchemaFailure]) -> String {
    let mut message = String::from("values don't meet the specifications of the schema(s) in the following chart(s):");
    for failure in failures {
        _ = write!(message, "\n{}:", failure.chart);
        message.extend(failure.violations.iter().map(ToString::to_string));
    }
    message
}

/// Helm takes whatever follows `template: ` in Go's message, and so names the outermost call.
fn location_in(go_message: &str) -> &str {
    go_message.split(": ").nth(1).unwrap_or_default()
}

fn execution_message(error: &ExecError, helm: &HelmVersion) -> String {
    let go_message = error.to_string();
    match &error.kind {
        ExecErrorKind::Call { cause: CallError::Failed(message), .. } => {
            format!("execution error at ({}): {message}", location_in(&go_message))
        }
        // Helm cannot lay out a function's own error.
        ExecErrorKind::Call { cause: CallError::Other(_) | CallError::Exceeded(_), .. } => go_message,
        _ if helm.has_multiline_errors => on_several_lines(&go_message).unwrap_or(go_message),
        _ => go_message,
    }
}

/// Three lines for each template in Go's message: the place, the action and the problem. `None` if `tpl` was called.
fn on_several_lines(go_message: &str) -> Option<String> {
    let mut lines = Vec::new();
    for frame in go_message.strip_prefix("template: ")?.split(" template: ") {
        if frame.starts_with("no template ") {
            lines.push(format!("template: {frame}"));
            continue;
        }
        let (place, rest) = frame.split_once(": executing ")?;
        let (action, problem) = rest.split_once(">: ")?;
        if problem.starts_with("error calling tpl: ") {
            return None;
        }
        lines.push(format!("{place}\n  executing {action}>:\n    {problem}"));
    }
    // A template that includes itself repeats its frame.
    lines.dedup();
    Some(lines.join("\n"))
}

fn output_message(error: &OutputError, helm: &HelmVersion) -> String {
    let (place, problem) = match error {
        OutputError::NotText(at) => (at, format!("{NOT_YAML}yaml: invalid leading UTF-8 octet")),
        OutputError::Yaml(error) => (&error.span, format!("{NOT_YAML}{error}")),
        OutputError::MistypedField { document, path, expected } => {
            let found = json_kind(document.value.at(path).unwrap_or(&Value::Nil));
            let target = go_target(path, *expected, helm);
            (&document.span, format!("{MISTYPED_YAML}json: cannot unmarshal {found} into Go {target}"))
        }
    };
    format!("YAML parse error on {}: {problem}", place.source().name())
}

/// The part of Helm's own struct that a part of a document is decoded into.
fn go_target(path: &FieldPath, expected: ExpectedType, helm: &HelmVersion) -> String {
    const METADATA: &str =
        r#"struct { Name string "json:\"name\""; Annotations map[string]string "json:\"annotations\"" }"#;
    let go_type = match (expected, path.len()) {
        (ExpectedType::Scalar, _) => "string",
        (ExpectedType::Mapping, 1) => METADATA,
        (ExpectedType::Mapping, _) => "map[string]string",
    };
    match &path[..] {
        [] => format!("value of type {}", helm.types.document_head),
        [_] => format!("struct field SimpleHead{path} of type {go_type}"),
        [outer, inner, ..] => {
            format!("struct field {} of type {go_type}", FieldPath(vec![outer.clone(), inner.clone()]))
        }
    }
}
