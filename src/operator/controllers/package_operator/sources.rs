//! From `spec.sources` to `.config`.

use std::sync::Arc;

use super::preflight;
use crate::cluster::{GroupKind, Object};
use crate::jsonpath::{JsonPath, MissingKeys};
use crate::operator::controllers::text;
use crate::operator::engine::Reader;
use crate::operator::{
    Failure, GivenParameter, Parameter, ParameterFault, ParameterSource, Query, ReadFault, Reconciliation,
};
use crate::path;
use crate::value::{FieldPath, Map, Step, Value};

pub(super) fn config(reconciliation: &mut Reconciliation, cluster: &mut Reader) -> Result<Value, Failure> {
    let instance = Arc::clone(&reconciliation.instance);
    let sources = instance.spec()["sources"].items().iter().enumerate();
    let sources: Vec<_> = sources.map(|(index, entry)| Source { entry, at: path!["spec", "sources", index] }).collect();
    for source in &sources {
        source.preflight(reconciliation, cluster)?;
    }
    let mut config = Value::from(Map::default());
    for source in &sources {
        config = source.copy_into(config, reconciliation, cluster)?;
    }
    Ok(config)
}

/// Each item of each source, named by its destination.
pub(super) fn declared(instance: &Object) -> Vec<GivenParameter> {
    let mut parameters = Vec::new();
    for (index, entry) in instance.spec()["sources"].items().iter().enumerate() {
        let source = Source { entry, at: path!["spec", "sources", index] };
        parameters.extend(entry["items"].items().iter().enumerate().map(|(index, item)| GivenParameter {
            name: text(&item["destination"]).into(),
            at: source.at.child("items").child(index),
            source: ParameterSource::Read {
                api_version: source.field("apiVersion").into(),
                kind: source.kind(),
                is_list: false,
                is_secret_data: source.kind().is("", "Secret") && text(&item["key"]).contains("data"),
            },
        }));
    }
    parameters
}

struct Source<'a> {
    entry: &'a Value,
    at: FieldPath,
}

impl Source<'_> {
    fn field(&self, name: &str) -> &str {
        text(&self.entry[name])
    }

    fn kind(&self) -> GroupKind {
        GroupKind::of(self.field("apiVersion"), self.field("kind"))
    }

    fn described(&self, namespace: &str) -> String {
        format!("{} {namespace}/{}", self.field("kind"), self.field("name"))
    }

    fn preflight(&self, reconciliation: &Reconciliation, cluster: &Reader) -> Result<(), Failure> {
        let query =
            Query::get(self.field("apiVersion"), self.field("kind"), self.field("namespace"), self.field("name"));
        let misplaced = || Some((path!["namespace"], preflight::misplaced(&query, reconciliation)?.into()));
        let Some((field, violation)) = preflight::unregistered(&query, cluster).or_else(misplaced) else {
            return Ok(());
        };
        let name = self.described(self.field("namespace"));
        let fault = ParameterFault::Malformed(format!("{name}: {violation}"));
        Err(Failure::Parameter { name: name.into(), at: self.at.join(&field), fault })
    }

    fn copy_into(
        &self,
        mut config: Value,
        reconciliation: &mut Reconciliation,
        cluster: &mut Reader,
    ) -> Result<Value, Failure> {
        let kinds = &reconciliation.environment.server.kinds;
        let namespace = match self.field("namespace") {
            _ if !kinds.is_namespaced(&self.kind()) => "",
            "" => reconciliation.instance.namespace(),
            named => named,
        };
        let name = self.described(namespace);
        let failure = |at, fault| Failure::Parameter { name: name.as_str().into(), at, fault };
        let query = Query::get(self.field("apiVersion"), self.field("kind"), namespace, self.field("name"));
        let found = cluster.read(query.clone(), &self.at);
        let found = found.map_err(|fault| failure(self.at.child("kind"), ParameterFault::Read(fault)))?;
        let Some(object) = found.objects.first() else {
            if self.entry["optional"].as_bool() == Some(true) {
                return Ok(config);
            }
            let fault = ReadFault::NotFound { resource: kinds.qualified_plural(&query.kind), query: query.into() };
            return Err(failure(self.at.child("name"), ParameterFault::Read(fault)));
        };
        for (index, item) in self.entry["items"].items().iter().enumerate() {
            let (at, destination) = (self.at.child("items").child(index), text(&item["destination"]));
            let value = select(text(&item["key"]), object.value())
                .map_err(|fault| failure(at.child("key"), ParameterFault::Read(fault)))?;
            config = store(&config, destination, value.clone())
                .map_err(|message| failure(at.child("destination"), ParameterFault::Malformed(message)))?;
            reconciliation.parameters.push(Parameter { name: destination.into(), value, at: Some(at), fallback: None });
        }
        Ok(config)
    }
}

/// The value at `key`. It passes through JSON, so its numbers become floats.
fn select(key: &str, object: &Value) -> Result<Value, ReadFault> {
    let bare = key.strip_prefix('{').and_then(|key| key.strip_suffix('}')).unwrap_or(key);
    let bare = bare.strip_prefix('.').unwrap_or(bare);
    if bare.is_empty() || bare.contains(['{', '}']) {
        let message = "path string, expected a 'name1.name2' or '.name1.name2' or '{name1.name2}' or '{.name1.name2}'";
        return Err(ReadFault::BadPath { message: message.into(), help: None });
    }
    let found = JsonPath::parse(&format!("{{.{bare}}}")).and_then(|path| path.find(object, MissingKeys::Fail));
    let value = match &found.map_err(|error| ReadFault::BadPath { message: error.to_string(), help: error.help() })?[..]
    {
        [only] => only.clone(),
        all => all.to_vec().into(),
    };
    Ok(value.map_scalars(&mut |scalar| scalar.as_f64().map_or_else(|| scalar.clone(), Value::Float)))
}

/// A destination is no JSONPath: it is split at every dot.
fn store(config: &Value, destination: &str, value: Value) -> Result<Value, String> {
    let Some(keys) = destination.strip_prefix('.') else {
        return Err(format!("path {destination} must be a JSONPath with a leading dot"));
    };
    let keys: Vec<_> = keys.split('.').collect();
    let path: Vec<_> = keys.iter().copied().map(Step::from).collect();
    match (1..path.len()).find(|&length| config.at(&path[..length]).is_some_and(|parent| parent.as_map().is_none())) {
        Some(length) => Err(format!(
            "setting nested field at {destination}: value cannot be set because .{} is not a map[string]interface{{}}",
            keys[..length].join(".")
        )),
        None => Ok(config.with_at(&path, value)),
    }
}
