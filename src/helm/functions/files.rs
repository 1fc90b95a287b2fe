//! `.Files`.

use std::borrow::Cow;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::formats::to_yaml;
use crate::gotemplate::{CallError, Context, Functions};
use crate::helm::glob::{Dialect, Glob};
use crate::helm::load::{File, base_name};
use crate::value::{CollectionType, Element, List, Map, Native, Str, Value};

const FILES: &CollectionType = &CollectionType { name: "engine.files", element: Element::List(CollectionType::BYTES) };

/// A `[]byte` that nobody has looked into. As a list, each byte of each file would take a whole [`Value`].
#[derive(Debug)]
struct Contents(Str);

impl Native for Contents {
    fn type_name(&self) -> Cow<'static, str> {
        CollectionType::BYTES.name.into()
    }

    fn underlying(&self) -> Option<Value> {
        Some(List::of_bytes(&self.0).into())
    }

    fn to_json(&self) -> Option<Value> {
        Some(BASE64_STANDARD.encode(&self.0).into())
    }
}

pub fn files_object(files: &[File]) -> Map {
    let contents = |file: &File| Value::Native(Arc::new(Contents(file.bytes.clone())));
    Map::typed(FILES, files.iter().map(|file| (file.path.as_str().into(), contents(file))).collect())
}

pub(super) fn register(functions: &mut Functions) {
    functions
        .method(FILES.name, "Get", get)
        .method(FILES.name, "GetBytes", get_bytes)
        .method(FILES.name, "Lines", lines)
        .method(FILES.name, "Glob", glob)
        .method(FILES.name, "AsConfig", as_config)
        .method(FILES.name, "AsSecrets", as_secrets);
}

fn text_of(file: &Value) -> Str {
    file.as_native::<Contents>().map(|contents| contents.0.clone()).unwrap_or_default()
}

/// `{{ .Files.Get "files/a.txt" }}`, which is empty when there is no such file.
fn get(files: &Value, path: &[u8]) -> Str {
    files.get(path).map(text_of).unwrap_or_default()
}

fn get_bytes(context: &mut Context, files: &Value, path: &[u8]) -> Result<List, CallError> {
    let text = get(files, path);
    context.charge_bytes(text.len().saturating_mul(size_of::<Value>()))?;
    Ok(List::of_bytes(&text))
}

/// `{{ range .Files.Lines "files/a.txt" }}`
fn lines(files: &Value, path: &[u8]) -> Result<List, CallError> {
    let lines = match files.get(path).map(text_of) {
        None => Vec::new(),
        Some(text) if text.is_empty() => return Err("runtime error: index out of range [-1]".into()),
        Some(text) => text.strip_suffix(b"\n").unwrap_or(&text).split(|&byte| byte == b'\n').map(Value::from).collect(),
    };
    Ok(List::typed(CollectionType::STRINGS, lines))
}

/// `{{ range $path, $_ := .Files.Glob "files/**.txt" }}`. A malformed pattern matches every file.
fn glob(context: &mut Context, files: &Value, pattern: &Str) -> Result<Map, CallError> {
    context.charge_steps(files.entries().len().saturating_mul(pattern.len()))?;
    let glob = Glob::parse(&pattern.to_str(), Dialect::Files);
    let matching =
        files.entries().iter().filter(|(path, _)| glob.as_ref().is_none_or(|glob| glob.matches(&path.to_str())));
    Ok(Map::typed(FILES, matching.cloned().collect()))
}

/// `{{ (.Files.Glob "conf/*").AsConfig }}`: the `data` of a ConfigMap.
fn as_config(context: &mut Context, files: &Value) -> Result<Vec<u8>, CallError> {
    to_yaml(context, &by_base_name(files, Value::Str))
}

/// `{{ (.Files.Glob "keys/*").AsSecrets }}`: the `data` of a Secret.
fn as_secrets(context: &mut Context, files: &Value) -> Result<Vec<u8>, CallError> {
    to_yaml(context, &by_base_name(files, |text| BASE64_STANDARD.encode(text).into()))
}

fn by_base_name(files: &Value, encode: impl Fn(Str) -> Value) -> Value {
    let entries =
        files.entries().iter().map(|(path, file)| (Str::from(base_name(&path.to_str())), encode(text_of(file))));
    Value::Map(entries.collect())
}
