//! From the text that templates print to objects, in the order in which Helm installs them.

use std::ops::Range;
use std::sync::Arc;

use memchr::memmem;

use super::release::Release;
use crate::helm::functions::NO_VALUE;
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

/// One YAML document. Helm does not ask that it be a Kubernetes object.
#[derive(Clone, Debug)]
pub struct Document {
    /// Its text, in a source that is named after the template. [`Span::in_file`] leads to the chart's own files.
    pub span: Span,
    pub value: Value,
}

impl Document {
    pub fn is_hook(&self) -> bool {
        self.value["metadata"]["annotations"].get("helm.sh/hook").is_some()
    }
}

/// Why Helm refuses what the templates printed.
#[derive(Clone, Debug)]
pub enum OutputError {
    /// The first byte of the output that is not UTF-8.
    NotText(Span),
    Yaml(yaml::Error),
    /// A field that Helm reads, to sort a document and to tell whether it is a hook, has the wrong type.
    MistypedField {
        document: Document,
        path: FieldPath,
        expected: ExpectedType,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExpectedType {
    Mapping,
    Scalar,
}

/// The documents of all the outputs, but for hooks and empty ones, in the order in which Helm installs them.
pub fn read_outputs(
    mut outputs: Vec<Output>,
    release: &Release,
    limits: &Limits,
) -> Result<Vec<Document>, OutputError> {
    outputs.sort_by(|a, b| a.source.name().cmp(b.source.name()));
    let mut found = Vec::new();
    for output in &outputs {
        let documents = output.documents(limits)?.into_iter();
        found.extend(
            documents.filter(|document| release.keeps_hooks || !document.is_hook()).map(|document| (document, output)),
        );
    }
    found.sort_by_cached_key(|(document, _)| {
        let kind = document.value["kind"].as_string().cloned().unwrap_or_default();
        let rank = INSTALL_ORDER.iter().chain(release.helm.late_kinds).position(|known| kind == *known);
        (rank.unwrap_or(usize::MAX), kind)
    });
    if release.helm.keeps_trailing_space {
        // `helm template` still trims the end of all that it prints.
        let untrimmed = found.len().saturating_sub(release.cluster.is_none().into());
        for (document, output) in &mut found[..untrimmed] {
            output.restore_trailing_space(document, limits)?;
        }
    }
    Ok(found.into_iter().map(|(document, _)| document).filter(|document| !document.value.is_nil()).collect())
}

pub fn read_crds<'a>(
    files: impl Iterator<Item = &'a Arc<Source>>,
    limits: &Limits,
) -> Result<Vec<Document>, OutputError> {
    let options = yaml::Options { limits: *limits, ..Default::default() };
    let mut documents = Vec::new();
    for file in files {
        for span in yaml::split(&file.whole()).map_err(OutputError::Yaml)? {
            let value = yaml::read(&span, &options).map_err(OutputError::Yaml)?;
            if !value.is_nil() {
                documents.push(Document { span, value });
            }
        }
    }
    Ok(documents)
}

/// The output of one template file as Helm reads it: without any `<no value>`.
pub struct Output {
    source: Arc<Source>,
    origins: Vec<(Range<usize>, Origin)>,
}

impl Output {
    pub fn new(printed: &Arc<Source>, origins: Vec<(Range<usize>, Origin)>) -> Self {
        let removed: Vec<_> = memmem::find_iter(printed.text().as_bytes(), NO_VALUE).collect();
        if removed.is_empty() {
            return Self { source: Arc::clone(printed), origins };
        }
        let after_removal = |offset: usize| {
            let before = &removed[..removed.partition_point(|&start| start < offset)];
            let overshoot = before.last().map_or(0, |start| (start + NO_VALUE.len()).saturating_sub(offset));
            offset + overshoot - before.len() * NO_VALUE.len()
        };
        let origins =
            origins.into_iter().map(|(range, origin)| (after_removal(range.start)..after_removal(range.end), origin));
        let gaps: Vec<_> = removed.iter().copied().map(after_removal).collect();
        let original = Arc::clone(printed);
        let in_original = move |at: &Span| {
            let Range { start, end } = at.range();
            let start = start + NO_VALUE.len() * gaps.partition_point(|&gap| gap <= start);
            let end = end + NO_VALUE.len() * gaps.partition_point(|&gap| gap < end);
            Some(original.span(start..end))
        };
        let source = Source::derived(printed.name(), printed.text().replace(NO_VALUE, ""), in_original);
        Self { source, origins: origins.collect() }
    }

    /// Its documents, each trimmed at both ends.
    fn documents(&self, limits: &Limits) -> Result<Vec<Document>, OutputError> {
        let mut documents = Vec::new();
        for range in split(self.source.text()) {
            let span = self.source.span(range);
            let document = Document { value: self.read(&span, limits)?, span };
            if let Some((path, expected)) = mistyped_field(&document.value) {
                return Err(OutputError::MistypedField { document, path, expected });
            }
            documents.push(document);
        }
        Ok(documents)
    }

    fn read(&self, document: &Span, limits: &Limits) -> Result<Value, OutputError> {
        let options = yaml::Options { limits: *limits, origins: &self.origins, ..Default::default() };
        yaml::read(document, &options).map_err(OutputError::Yaml)
    }

    /// Reads the output's last document again, with the white space after it and the line end that Helm adds.
    fn restore_trailing_space(&self, document: &mut Document, limits: &Limits) -> Result<(), OutputError> {
        let Range { start, end } = document.span.range();
        let rest = &self.source.text()[end..];
        let is_last = rest.trim().is_empty();
        // Bare line ends count only in a block scalar such as `|+`.
        if is_last && (rest.contains([' ', '\t']) || document.span.text().contains('+')) {
            let original = Arc::clone(&self.source);
            let text = format!("{}\n", original.text());
            let ended = Source::derived(self.source.name(), text, move |at: &Span| Some(original.span(at.range())));
            document.value = self.read(&ended.span(start..ended.text().len()), limits)?;
        }
        Ok(())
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

fn mistyped_field(document: &Value) -> Option<(FieldPath, ExpectedType)> {
    let is_no_mapping = |value: &Value| !matches!(value, Value::Map(_) | Value::Nil);
    let is_no_scalar = |value: &Value| matches!(value, Value::Map(_) | Value::List(_));
    let metadata = &document["metadata"];
    let annotations = &metadata["annotations"];
    Some(if is_no_mapping(document) {
        (path![], ExpectedType::Mapping)
    } else if let Some(key) = ["apiVersion", "kind"].into_iter().find(|key| is_no_scalar(&document[key])) {
        (path![key], ExpectedType::Scalar)
    } else if is_no_mapping(metadata) {
        (path!["metadata"], ExpectedType::Mapping)
    } else if is_no_mapping(annotations) {
        (path!["metadata", "annotations"], ExpectedType::Mapping)
    } else if let Some((key, _)) = annotations.entries().iter().find(|(_, value)| is_no_scalar(value)) {
        (path!["metadata", "annotations", key], ExpectedType::Scalar)
    } else if is_no_scalar(&metadata["name"]) {
        (path!["metadata", "name"], ExpectedType::Scalar)
    } else {
        return None;
    })
}
