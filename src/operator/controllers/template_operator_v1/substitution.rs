//! Replacing the placeholders in a value, for one target namespace.

use std::sync::Arc;

use super::api::TemplateFields;
use super::placeholder::{Meaning, Parsed, Piece, Placeholder, Region, parse};
use crate::cluster::Object;
use crate::limits::{Limit, Limits};
use crate::operator::engine::Reader;
use crate::operator::{Failure, Parameter, ParameterFault, Query, ReadFault};
use crate::path;
use crate::source::{Source, Span};
use crate::value::{FieldPath, List, Map, Origin, Step, Str, Value};
use crate::yaml;

pub(super) struct Substitution<'a, 'r> {
    template: &'a TemplateFields<'a>,
    parameters: &'a [Parameter],
    target: &'a Str,
    cluster: &'a mut Reader<'r>,
    limits: Limits,
    /// The target Namespace, once a placeholder has needed it.
    namespace: Option<Arc<Object>>,
    written_bytes: usize,
    /// The values with an origin that it has written, each with its placeholder.
    pub marked: Vec<(Str, Span)>,
}

impl<'a, 'r> Substitution<'a, 'r> {
    pub fn new(
        template: &'a TemplateFields<'a>,
        parameters: &'a [Parameter],
        target: &'a Str,
        cluster: &'a mut Reader<'r>,
        limits: Limits,
    ) -> Self {
        Self { template, parameters, target, cluster, limits, namespace: None, written_bytes: 0, marked: Vec::new() }
    }

    /// Visits each string once, and never a key. `region` is where `value` was written.
    pub fn apply(&mut self, value: &Value, region: &Region) -> Result<Value, Failure> {
        self.visit(value, &mut path![], region)
    }

    fn visit(&mut self, value: &Value, path: &mut FieldPath, region: &Region) -> Result<Value, Failure> {
        let mut visit_child = |step: Step, child: &Value| {
            path.0.push(step);
            let substituted = self.visit(child, path, region);
            path.0.pop();
            substituted
        };
        match value {
            Value::List(list) => {
                let items = list.iter().enumerate().map(|(index, item)| visit_child(index.into(), item));
                Ok(items.collect::<Result<List, _>>()?.into())
            }
            Value::Map(map) => {
                let entries = map.entries().iter();
                let entries = entries.map(|(key, entry)| Ok((key.clone(), visit_child(key.into(), entry)?)));
                Ok(entries.collect::<Result<Map, Failure>>()?.into())
            }
            _ => match value.as_str().filter(|text| text.contains("${")) {
                Some(text) => self.string(text, &|placeholder| placeholder.span(text, &region.scalar(path))),
                None => Ok(value.clone()),
            },
        }
    }

    fn string(&mut self, text: &str, locate: &impl Fn(&Placeholder) -> Span) -> Result<Value, Failure> {
        let limits = self.limits;
        let failure = |placeholder: &Placeholder, fault| {
            let subject = text[placeholder.range.clone()].to_owned();
            Failure::Reference { span: locate(placeholder), subject, fault }
        };
        let mut resolve = |placeholder: &Placeholder| {
            let value = self.resolve(placeholder).map_err(|fault| failure(placeholder, fault))?;
            let marked = value.iter().filter(|value| !value.origin().is_none());
            self.marked.extend(marked.map(|value| (value.clone(), locate(placeholder))));
            Ok::<_, Failure>(value)
        };
        let pieces = match parse(text) {
            Parsed::Joined(pieces) => pieces,
            Parsed::Typed(placeholder) => {
                let Some(value) = resolve(&placeholder)? else { return Ok(placeholder.unresolved().into()) };
                return read_yaml(&value, limits).map_err(|fault| failure(&placeholder, fault));
            }
        };
        let (mut joined, mut origin) = (Vec::new(), Origin::default());
        for piece in pieces {
            let part = match piece {
                Piece::Text(text) => text.into(),
                Piece::Placeholder(placeholder) => {
                    resolve(&placeholder)?.unwrap_or_else(|| placeholder.unresolved().into())
                }
            };
            joined.extend(part.as_bytes());
            origin = origin.join(part.origin());
        }
        Ok(Str::from(joined).marked(origin).into())
    }

    fn resolve(&mut self, placeholder: &Placeholder) -> Result<Option<Str>, ParameterFault> {
        let value = match placeholder.meaning(self.template) {
            Meaning::Namespace => Some(self.target.clone()),
            Meaning::NamespaceField(path) => Some(self.namespace_field(path).map_err(ParameterFault::Read)?),
            Meaning::Parameter => {
                let parameter = self.parameters.iter().find(|parameter| parameter.name == placeholder.name);
                parameter.and_then(|parameter| parameter.value.as_string()).cloned()
            }
            Meaning::Unknown => None,
        };
        self.written_bytes += value.as_ref().map_or(0, |text| text.len());
        let within_limit = self.limits.check(Limit::Bytes, self.written_bytes);
        within_limit.map_err(|exceeded| ParameterFault::Malformed(format!("{exceeded}; {}", exceeded.help())))?;
        Ok(value)
    }

    fn namespace_field(&mut self, path: FieldPath) -> Result<Str, ReadFault> {
        let namespace = match &self.namespace {
            Some(namespace) => Arc::clone(namespace),
            None => {
                let query = Query::get("v1", "Namespace", "", &self.target.to_str());
                Arc::clone(self.namespace.insert(self.cluster.require(query, &path!["spec", "template"])?))
            }
        };
        let value = namespace.value().at(&path).and_then(Value::as_string).cloned();
        value.ok_or(ReadFault::NoField { object: namespace, path })
    }
}

fn read_yaml(text: &Str, limits: Limits) -> Result<Value, ParameterFault> {
    let document = Source::file("value", text.to_str()).whole();
    match yaml::read_verbatim(&document, &yaml::Options { limits, ..yaml::Options::default() }) {
        Ok(value) => Ok(value.marked(text.origin())),
        Err(error) => Err(ParameterFault::Malformed(format!("the value {text:?} is not YAML: {error}"))),
    }
}
