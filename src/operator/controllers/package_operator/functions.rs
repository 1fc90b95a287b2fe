//! The functions of an ObjectTemplate: a part of Sprig, and four of the operator's own.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashSet;

use crate::gotemplate::{CallError, Context, Functions};
use crate::json::Numbers;
use crate::source::Source;
use crate::value::{Map, Str, Value};
use crate::{sprig, yaml};

/// The names of the Sprig functions that the operator lets through.
const ALLOWED: &str = include_str!("sprig-functions.txt");

const DEEPEST_INCLUDE: usize = 1000;

pub(super) static FUNCTIONS: LazyLock<Arc<Functions>> = LazyLock::new(|| {
    let mut functions = Functions::builtins();
    let allowed: FxHashSet<_> = functions.names().into_iter().chain(ALLOWED.split_whitespace()).collect();
    sprig::register(&mut functions);
    functions.retain(|name| allowed.contains(name));
    functions.add("include", include).add("toYAML", to_yaml).add("fromYAML", from_yaml).add("b64decMap", decode_map);
    Arc::new(functions)
});

/// `{{ include "labels" . | nindent 4 }}`
fn include(context: &mut Context, name: &Str, dot: &Value) -> Result<Vec<u8>, CallError> {
    if context.active_includes(name) > DEEPEST_INCLUDE {
        return Err(format!("including template with name {name}: exceeded max include recursion depth").into());
    }
    context.include(name, dot)
}

/// `{{ toYAML .config | nindent 2 }}`
fn to_yaml(context: &mut Context, value: &Value) -> Result<Vec<u8>, CallError> {
    let mut text = yaml::marshal(&context.plain(value)?).map_err(CallError::other)?;
    text.pop_if(|last| *last == b'\n');
    Ok(text)
}

/// `{{ (fromYAML .config.settings).size }}`
fn from_yaml(context: &mut Context, text: &Value) -> Result<Value, CallError> {
    let Value::Str(text) = text else {
        return Err(CallError::other("fromYAML requires string or []byte as input: invalid type"));
    };
    context.charge_steps(text.len())?;
    let options = yaml::Options { numbers: Numbers::Float, limits: *context.limits(), ..yaml::Options::default() };
    let value = yaml::read(&Source::file("", text.to_str()).whole(), &options);
    Ok(context.plain(&value.map_err(|error| format!("error converting YAML to JSON: {error}"))?)?)
}

/// `{{ (b64decMap .config.secret).password }}`
fn decode_map(context: &mut Context, map: &Map) -> Result<Map, CallError> {
    let map = context.current(map);
    let strings = map.entries().iter().filter_map(|(key, value)| Some((key, value.as_string()?)));
    let decode = |(key, encoded): (&Str, &Str)| match sprig::decode_base64(encoded) {
        Ok(plain) => Ok((key.clone(), plain)),
        Err(error) => Err(format!("decode base64 value at key {key}: {error}").into()),
    };
    strings.map(decode).collect()
}
