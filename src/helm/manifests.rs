//! From the text that templates print to objects, in the order in which Helm installs them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use memchr::memmem;

use super::error::ErrorKind;
use super::functions::NO_VALUE;
use super::plan::Plan;
use super::render::Job;
use super::source_map;
use crate::gotemplate::Trace;
use crate::limits::Limits;
use crate::source::{Source, Span};
use crate::value::{FieldPath, Origin, Value};
use crate::{path, yaml};

/// Other kinds follow these, by name.
#[rustfmt::skip]
const INSTALL_ORDER: &[&str] = &[
    "PriorityClass", "Namespace", "NetworkPolicy", "ResourceQuota", "LimitRange", "PodSecurityPolicy",
    "PodDisruptionBudget", "ServiceAccount", "Secret", "SecretList", "ConfigMap", "StorageClass", "PersistentVolume",
    "PersistentVolumeClaim", "CustomResourceDefinition", "ClusterRole", "ClusterRoleList", "ClusterRoleBinding",
    "ClusterRoleBindingList", "Role", "RoleList", "RoleBinding", "RoleBindingList", "Service", "DaemonSet", "Pod",
    "ReplicationController", "ReplicaSet", "Deployment", "HorizontalPodAutoscaler", "StatefulSet", "Job", "CronJob",
    "IngressClass", "Ingress", "APIService",
];

/// What a chart installs.
#[derive(Clone)]
pub struct Manifests {
    /// Those of `crds/` first. Hooks, tests and empty documents are left out.
    pub documents: Vec<Document>,
    outputs: Vec<Arc<Source>>,
    job: Arc<Job>,
}

/// One YAML document. Helm does not ask that it be a Kubernetes object.
#[derive(Clone, Debug)]
pub struct Document {
    /// Its text, in a source that is named after the template. [`Span::in_file`] leads to the chart's own files.
    pub span: Span,
    pub value: Value,
}

impl Manifests {
    /// What each template file printed, with how it came to. The first call may render the chart again.
    pub fn traces(&self) -> impl Iterator<Item = (&Arc<Source>, &Trace)> {
        self.outputs.iter().zip(&self.job.recording().traces)
    }

    pub(super) fn read(job: &Arc<Job>, plan: &Plan, printed: Vec<Vec<u8>>) -> Result<Self, Box<ErrorKind>> {
        let (mut outputs, mut by_name, mut found) = (Vec::new(), BTreeMap::new(), Vec::new());
        for (index, (file, text)) in plan.runnable_files().zip(printed).enumerate() {
            let output = source_map::output_source(job, index, file, text)?;
            if !file.is_notes() {
                by_name.insert(&file.name, Printed::new(&output, job.origins(index)));
            }
            outputs.push(output);
        }
        for printed in by_name.values() {
            found.extend(printed.documents(&job.settings.limits)?);
        }
        found.sort_by_cached_key(|document| {
            let kind = document.value["kind"].as_string().cloned().unwrap_or_default();
            (INSTALL_ORDER.iter().position(|known| kind == *known).unwrap_or(usize::MAX), kind)
        });
        let crds = plan.crds(&job.settings.limits).map_err(ErrorKind::Yaml)?;
        Ok(Self { documents: crds.iter().cloned().chain(found).collect(), outputs, job: Arc::clone(job) })
    }
}

impl std::fmt::Debug for Manifests {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.documents.fmt(f)
    }
}

pub(super) fn read_crds<'a>(
    files: impl Iterator<Item = &'a Arc<Source>>,
    limits: &Limits,
) -> Result<Vec<Document>, yaml::Error> {
    let (options, mut documents) = (yaml::Options { limits: *limits, ..Default::default() }, Vec::new());
    for file in files {
        for span in yaml::split(&file.whole())? {
            let value = yaml::read(&span, &options)?;
            documents.extend((!value.is_nil()).then_some(Document { span, value }));
        }
    }
    Ok(documents)
}

/// The output of one file as Helm reads it: without any `<no value>`.
struct Printed {
    source: Arc<Source>,
    origins: Vec<(Range<usize>, Origin)>,
}

impl Printed {
    fn new(output: &Arc<Source>, origins: Vec<(Range<usize>, Origin)>) -> Self {
        let removed: Vec<_> = memmem::find_iter(output.text().as_bytes(), NO_VALUE).collect();
        if removed.is_empty() {
            return Self { source: Arc::clone(output), origins };
        }
        let forward = |offset: usize| {
            let before = &removed[..removed.partition_point(|&start| start < offset)];
            let overshoot = before.last().map_or(0, |start| (start + NO_VALUE.len()).saturating_sub(offset));
            offset + overshoot - before.len() * NO_VALUE.len()
        };
        let origins = origins.into_iter().map(|(range, origin)| (forward(range.start)..forward(range.end), origin));
        let (gaps, raw): (Vec<_>, _) = (removed.iter().copied().map(forward).collect(), Arc::clone(output));
        let back = move |at: &Span| {
            let Range { start, end } = at.range();
            let (before_start, before_end) =
                (gaps.partition_point(|&gap| gap <= start), gaps.partition_point(|&gap| gap < end));
            Some(raw.span(start + before_start * NO_VALUE.len()..end + before_end * NO_VALUE.len()))
        };
        Self {
            source: Source::derived(output.name(), output.text().replace(NO_VALUE, ""), back),
            origins: origins.collect(),
        }
    }

    fn documents(&self, limits: &Limits) -> Result<Vec<Document>, Box<ErrorKind>> {
        let options = yaml::Options { limits: *limits, origins: &self.origins, ..Default::default() };
        let mut documents = Vec::new();
        for range in split(self.source.text()) {
            let span = self.source.span(range);
            let value = yaml::read(&span, &options).map_err(ErrorKind::Yaml)?;
            if let Some((path, expected)) = mistyped_head(&value) {
                return Err(ErrorKind::Head { document: Document { span, value }, path, expected }.into());
            }
            if !value.is_nil() && value["metadata"]["annotations"].get("helm.sh/hook").is_none() {
                documents.push(Document { span, value });
            }
        }
        Ok(documents)
    }
}

/// Helm cuts at any `---` that starts a line, whatever follows it, and trims each piece at both ends.
fn split(text: &str) -> Vec<Range<usize>> {
    const SEPARATOR: &str = "---";
    let skip_blanks = |offset: usize| text.len() - text[offset..].trim_start().len();
    let mut start = skip_blanks(0);
    if text[start..].starts_with(SEPARATOR) {
        start = skip_blanks(start + SEPARATOR.len());
    }
    let mut pieces = Vec::new();
    while start < text.len() {
        let end = memmem::find(&text.as_bytes()[start..], b"\n---").map_or(text.len(), |length| start + length);
        pieces.push(start..start + text[start..end].trim_end().len());
        start = skip_blanks(text.len().min(end + 1 + SEPARATOR.len()));
    }
    pieces
}

/// The shape that Helm needs a part of a document to have, in order to sort it and to tell whether it is a hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Mapping,
    Scalar,
}

fn mistyped_head(document: &Value) -> Option<(FieldPath, Shape)> {
    let is_no_mapping = |value: &Value| !matches!(value, Value::Map(_) | Value::Nil);
    let is_no_scalar = |value: &Value| matches!(value, Value::Map(_) | Value::List(_));
    let (metadata, annotations) = (&document["metadata"], &document["metadata"]["annotations"]);
    Some(if is_no_mapping(document) {
        (path![], Shape::Mapping)
    } else if let Some(key) = ["apiVersion", "kind"].into_iter().find(|key| is_no_scalar(&document[key])) {
        (path![key], Shape::Scalar)
    } else if is_no_mapping(metadata) {
        (path!["metadata"], Shape::Mapping)
    } else if is_no_mapping(annotations) {
        (path!["metadata", "annotations"], Shape::Mapping)
    } else if let Some((key, _)) = annotations.entries().iter().find(|(_, value)| is_no_scalar(value)) {
        (path!["metadata", "annotations", key], Shape::Scalar)
    } else if is_no_scalar(&metadata["name"]) {
        (path!["metadata", "name"], Shape::Scalar)
    } else {
        return None;
    })
}
