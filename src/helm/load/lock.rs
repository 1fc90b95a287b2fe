//! `Chart.lock` and `requirements.lock`. Rendering takes nothing from them, but Helm loads no chart with a broken one.

use super::decode::{YamlField, read_document};
use crate::limits::Limits;
use crate::source::{Diagnostic, Span};

pub const FILE_NAMES: [&str; 2] = ["Chart.lock", "requirements.lock"];

pub fn check(document: &Span, limits: &Limits) -> Result<(), Diagnostic> {
    check_fields(document, limits)
        .map_err(|fault| fault.help("`helm dependency update` writes this file anew, once it is deleted"))
}

fn check_fields(document: &Span, limits: &Limits) -> Result<(), Diagnostic> {
    let value = read_document(document, limits)?;
    let top = YamlField::top(document, &value)?;
    top.get("digest").text()?;
    top.get("dependencies").list(|entry| {
        let entry = entry.mapping()?;
        ["name", "version", "repository"].into_iter().try_for_each(|key| entry.get(key).text().map(drop))
    })?;
    let generated = top.get("generated");
    if generated.value.is_nil() || generated.value.as_str().is_some_and(|text| text.parse::<jiff::Timestamp>().is_ok())
    {
        return Ok(());
    }
    Err(generated.error("`generated` must be a time such as 2025-01-31T12:00:00Z".into()))
}
