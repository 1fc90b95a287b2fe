//! A values file: a chart's `values.yaml`, or one given with `-f`.

use super::merge::{Nulls, merge};
use crate::helm::version::HelmVersion;
use crate::limits::Limits;
use crate::source::{Diagnostic, Span};
use crate::value::{Map, Step, Value};
use crate::yaml;

/// A values file as one version of Helm reads it.
#[derive(Clone, Debug)]
pub struct ValuesFile {
    pub text: Span,
    /// Its documents, merged.
    pub values: Map,
    documents: Vec<(Span, Value)>,
}

impl ValuesFile {
    pub fn read(text: &Span, helm: &HelmVersion, limits: &Limits) -> Result<Self, Diagnostic> {
        let mut file = Self { text: text.clone(), values: Map::default(), documents: Vec::new() };
        for (document, value) in read_documents(text, helm, limits).map_err(|error| error.to_diagnostic())? {
            let values = match value {
                Value::Nil => continue,
                Value::Map(values) => as_helm_values(&values),
                other => {
                    let message = format!("values must be a mapping, but this is {}", other.described());
                    return Err(Diagnostic::error(message)
                        .at(&key_span(&document, &[]))
                        .help("write each value as `key: value`"));
                }
            };
            file.values = merge(&values, &file.values, Nulls::Keep);
            file.documents.push((document, values.into()));
        }
        Ok(file)
    }

    /// Says so if the file has a document with values that this Helm does not read.
    pub fn unread(&self, helm: &HelmVersion, limits: &Limits) -> Option<Diagnostic> {
        let merging = helm.others().find(|other| other.merges_value_documents && !helm.merges_value_documents)?;
        if !self.text.text().contains("\n---") {
            return None;
        }
        let whole = Self::read(&self.text, merging, limits).ok()?;
        let (document, values) = whole.documents.get(self.documents.len())?;
        let (key, _) = values.entries().first()?;
        let warning = Diagnostic::warning(format!("{helm} reads only the first document of a values file"));
        let warning = warning.labelled(&key_span(document, &[key.into()]), "not read");
        Some(warning.help(format!("remove the `---` above this; only {merging} merges the documents")))
    }

    /// The key that sets `path`, in the last document that has it.
    pub fn place_of(&self, path: &[Step]) -> Option<Span> {
        let (document, _) = self.documents.iter().rfind(|(_, values)| values.at(path).is_some())?;
        Some(key_span(document, path))
    }
}

fn read_documents(text: &Span, helm: &HelmVersion, limits: &Limits) -> Result<Vec<(Span, Value)>, yaml::Error> {
    let options = yaml::Options { limits: *limits, ..Default::default() };
    if !helm.merges_value_documents {
        return Ok(vec![(text.clone(), yaml::read_verbatim(text, &options)?)]);
    }
    let read = |document: Span| yaml::read(&document, &options).map(|value| (document, value));
    yaml::split(text)?.into_iter().map(read).collect()
}

/// The key at `path` in a YAML or JSON document, or the value if it has no key.
pub fn key_span(document: &Span, path: &[Step]) -> Span {
    let located = yaml::locate(document, path);
    located.key.unwrap_or(located.value).first_line()
}

/// A deep copy, so that YAML aliases share nothing, in which every number is a `float64`.
pub(super) fn as_helm_values(values: &Map) -> Map {
    values.map_values(|value| {
        value.map_scalars(&mut |scalar| scalar.as_f64().map_or_else(|| scalar.clone(), Value::Float))
    })
}
