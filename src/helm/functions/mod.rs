//! The functions of chart templates: Go's, Sprig's, and what Helm adds or replaces.

mod capabilities;
mod files;
mod formats;
mod go_struct;
mod kube_version;
mod toml;
mod values;

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

pub use capabilities::{capabilities, known_api_versions};
pub use files::files_object;
pub use formats::{MISTYPED_YAML, NOT_YAML, json_kind};
pub use go_struct::{GoStruct, slice};
pub use kube_version::{KubeVersion, ServerVersion};
use memchr::memmem;
pub use values::as_values;

use super::version::{HelmVersion, PerHelm};
use crate::gotemplate::{CallError, Context, Functions, fmt};
use crate::sprig;
use crate::value::{Map, Str, Value};

/// What Go prints for a missing value, and Helm then removes from the output.
pub(super) const NO_VALUE: &str = "<no value>";

/// What Helm's messages call the set of all templates, and any text that `tpl` runs.
pub(super) const SET_NAME: &str = "gotpl";

/// How often Helm lets one template be included within itself.
const MAX_INCLUDE_DEPTH: usize = 1000;

/// The functions of the newest Helm, with which any chart's templates parse.
pub fn functions() -> &'static Arc<Functions> {
    functions_of(HelmVersion::V4)
}

pub(super) fn functions_of(helm: &HelmVersion) -> &'static Arc<Functions> {
    static TABLES: LazyLock<PerHelm<Arc<Functions>>> = LazyLock::new(|| PerHelm::new(build_table));
    TABLES.get(helm)
}

fn build_table(helm: &'static HelmVersion) -> Arc<Functions> {
    let mut table = Functions::builtins();
    sprig::register(&mut table);
    table.add("include", include).add("tpl", tpl).add("required", required);
    table.add("lookup", lookup).add("getHostByName", get_host_by_name);
    files::register(&mut table);
    formats::register(&mut table, helm);
    toml::register(&mut table, helm);
    values::register(&mut table, helm);
    capabilities::register(&mut table, helm);
    Arc::new(table)
}

/// `{{ include "chart.labels" . | nindent 4 }}`
fn include(context: &mut Context, name: &Str, dot: &Value) -> Result<Vec<u8>, CallError> {
    if context.active_includes(name) > MAX_INCLUDE_DEPTH {
        return Err(
            format!("rendering template has a nested reference name: {name}: unable to execute template").into()
        );
    }
    context.include(name, dot)
}

/// `{{ tpl .Values.text . }}`
fn tpl(context: &mut Context, text: &Str, dot: &Value) -> Result<Value, CallError> {
    // Most texts that charts pass through `tpl` hold no action.
    if memmem::find(text, b"{{").is_none() {
        return Ok(Str::from(without_no_value(text)).marked(text.origin()).into());
    }
    let explained = |doing: &str, cause: CallError| cause.prefixed(format!("{doing} {}", fmt::quote(text)));
    let template = context.parse(SET_NAME, text).map_err(|cause| explained("cannot parse template", cause))?;
    let output =
        context.run(&template, dot).map_err(|cause| explained("error during tpl function execution for", cause))?;
    Ok(without_no_value(&output).into())
}

fn without_no_value(text: &[u8]) -> Cow<'_, [u8]> {
    let mut kept = Vec::new();
    let mut start = 0;
    for found in memmem::find_iter(text, NO_VALUE) {
        kept.extend_from_slice(&text[start..found]);
        start = found + NO_VALUE.len();
    }
    if start == 0 { text.into() } else { [&kept, &text[start..]].concat().into() }
}

/// `{{ required "set a domain" .Values.domain }}`. Only null and the empty string fail: `0` and `false` pass.
fn required(message: &Str, value: &Value) -> Result<Value, CallError> {
    if value.is_nil() || value.as_string().is_some_and(|text| text.is_empty()) {
        return Err(CallError::Failed(message.to_string()));
    }
    Ok(value.clone())
}

/// Rendering is client-side, so there is never anything to find.
fn lookup(_api_version: &Str, _kind: &Str, _namespace: &Str, _name: &Str) -> Map {
    Map::default()
}

/// Helm asks no name server unless it is told to.
const fn get_host_by_name(_name: &Str) -> &'static str {
    ""
}
