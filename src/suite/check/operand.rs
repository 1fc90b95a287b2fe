//! The fields that a check looks at: its `path`, and how to decode what is there.

use crate::cluster::secrets;
use crate::json;
use crate::suite::failure::Evidence;
use crate::suite::node::{Node, Read};
use crate::suite::query::FieldQuery;
use crate::value::{FieldPath, Value};

pub(super) struct Operand {
    path: FieldQuery,
    decodes_base64: bool,
    decodes_json: bool,
    /// The path inside the decoded JSON.
    inner: Option<FieldQuery>,
}

/// One field that was found.
pub(super) struct FoundField {
    pub path: FieldPath,
    pub value: Value,
    /// The object, with what was decoded in place of its text.
    pub holder: Value,
    /// Whether it was decoded from a secret.
    pub is_from_secret: bool,
}

impl FoundField {
    pub fn evidence(&self) -> Evidence {
        let value = self.value.clone();
        if self.is_from_secret { Evidence::FoundSecret(value) } else { Evidence::Found(value) }
    }
}

/// Why there is no field. The text continues a sentence that starts with the object.
pub(super) enum Miss {
    Absent(String),
    Undecodable(String),
}

impl Miss {
    pub fn into_problem(self) -> String {
        let (Self::Absent(problem) | Self::Undecodable(problem)) = self;
        problem
    }
}

impl Operand {
    pub const KEYS: &[&str] = &["path", "decodeBase64", "decodeJson"];

    /// `other_keys` are those of the check itself.
    pub fn read(node: &Node, other_keys: &[&str]) -> Read<Self> {
        node.allow(&[Self::KEYS, other_keys])?;
        Self::at(&node.required("path")?, node)
    }

    /// With the decoding that `check` asks for.
    pub fn at(path: &Node, check: &Node) -> Read<Self> {
        let inner = check.get("decodeJson").filter(|json| json.value().as_string().is_some());
        Ok(Self {
            path: FieldQuery::read(path)?,
            decodes_base64: check.flag("decodeBase64")?,
            decodes_json: inner.is_some() || check.flag("decodeJson")?,
            inner: inner.as_ref().map(FieldQuery::read).transpose()?,
        })
    }

    /// Never gives an empty list.
    pub fn fields(&self, object: &Value) -> Result<Vec<FoundField>, Miss> {
        let mut fields = Vec::new();
        for (path, value) in found(&self.path, object)? {
            if !(self.decodes_base64 || self.decodes_json) {
                fields.push(FoundField { path, value: value.clone(), holder: object.clone(), is_from_secret: false });
                continue;
            }
            let refuse = |format| Miss::Undecodable(format!("has no {format} at {}", path.undotted()));
            let is_from_secret = value.origin().is_secret();
            let value = self.decoded(value).map_err(refuse)?;
            let holder = object.with_at(&path, value.clone());
            let inside = self.inner.as_ref().map(|inner| found(inner, &value)).transpose()?;
            fields.extend(inside.unwrap_or_else(|| vec![(FieldPath::default(), &value)]).into_iter().map(
                |(inner, value)| FoundField {
                    path: path.join(&inner),
                    value: value.clone(),
                    holder: holder.clone(),
                    is_from_secret,
                },
            ));
        }
        Ok(fields)
    }

    /// The error names the format that the value lacks.
    fn decoded(&self, value: &Value) -> Result<Value, &'static str> {
        let mut text = value.as_string().ok_or("string")?.clone();
        if self.decodes_base64 {
            text = secrets::decoded(&text).ok_or("base64")?;
        }
        if !self.decodes_json {
            return Ok(text.into());
        }
        Ok(json::parse(&text, json::Numbers::Kubernetes).map_err(|_| "JSON")?.marked(text.origin()))
    }
}

fn found<'a>(path: &FieldQuery, value: &'a Value) -> Result<Vec<(FieldPath, &'a Value)>, Miss> {
    Some(path.find(value)).filter(|fields| !fields.is_empty()).ok_or_else(|| Miss::Absent(path.explain_miss(value)))
}
