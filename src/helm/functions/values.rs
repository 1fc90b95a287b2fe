//! The type of `.Values`, which is a map with a few methods.

use super::formats::plain_for_indenting;
use crate::gotemplate::{CallError, Context, Functions};
use crate::helm::version::HelmVersion;
use crate::value::{CollectionType, Map, Str, Value};
use crate::yaml;

/// A new map of Helm's own type, with the same entries.
pub fn as_values(map: &Map, helm: &'static HelmVersion) -> Map {
    Map::typed(&helm.types.values, map.entries().to_vec())
}

pub(super) fn register(functions: &mut Functions, helm: &HelmVersion) {
    let type_name = helm.types.values.name;
    functions
        .method(type_name, "AsMap", as_map)
        .method(type_name, "Table", table)
        .method(type_name, "PathValue", path_value)
        .method(type_name, "YAML", to_yaml);
}

/// `{{ dig "a" "b" "" .Values.AsMap }}`
fn as_map(context: &mut Context, values: &Map) -> Map {
    if context.len(values) == 0 { Map::default() } else { context.convert(values, CollectionType::MAP) }
}

/// `{{ .Values.Table "a.b" }}`
fn table(context: &mut Context, values: &Map, path: &Str) -> Result<Map, CallError> {
    let mut table = values.clone();
    for key in path.to_str().split('.') {
        let inner = context.get(&table, key.as_bytes()).and_then(Value::as_map).cloned();
        table = inner.ok_or_else(|| format!("{key:?} is not a table"))?;
    }
    Ok(context.convert(&table, values.collection_type()))
}

/// `{{ .Values.PathValue "a.b" }}`, for anything but a mapping.
fn path_value(context: &mut Context, values: &Map, path: &Str) -> Result<Value, CallError> {
    let path = path.to_str();
    let (parent, key) = match path.rsplit_once('.') {
        Some((parent, key)) => (table(context, values, &parent.into()).unwrap_or_default(), key),
        None if path.is_empty() => return Err("YAML path cannot be empty".into()),
        None => (values.clone(), path.as_ref()),
    };
    let found = context.get(&parent, key.as_bytes()).filter(|value| value.as_map().is_none());
    found.cloned().ok_or_else(|| format!("{key:?} is not a value").into())
}

fn to_yaml(context: &mut Context, values: &Value) -> Result<Vec<u8>, CallError> {
    yaml::marshal(&plain_for_indenting(context, values)?).map_err(CallError::other)
}
