//! From the text of a YAML or JSON file to its documents, as people and their tools really save them.

use std::sync::Arc;

use memchr::memmem;
use rayon::prelude::*;

use super::deferred;
use crate::cluster::Place;
use crate::json::pieces::ItemHook;
use crate::limits::Limits;
use crate::source::{Diagnostic, Source, Span};
use crate::value::{Step, Value};
use crate::{json, path, yaml};

/// Each document of a file of YAML, or of JSON values one after another.
pub fn documents(source: &Arc<Source>, limits: &Limits) -> Vec<Result<(Span, Value), Diagnostic>> {
    read(source, limits, false)
}

/// As [`documents`]. In a large file, the objects that are seldom read are [`deferred`].
pub(super) fn manifests(source: &Arc<Source>, limits: &Limits) -> Vec<Result<(Span, Value), Diagnostic>> {
    read(source, limits, source.text().len() > deferred::SMALLEST_FILE)
}

fn read(source: &Arc<Source>, limits: &Limits, defers: bool) -> Vec<Result<(Span, Value), Diagnostic>> {
    outside_pod_logs(source).iter().flat_map(|part| documents_in(part, limits, defers)).collect()
}

fn documents_in(text: &Span, limits: &Limits, defers: bool) -> Vec<Result<(Span, Value), Diagnostic>> {
    let (start, is_json) = (text.text().trim_start(), text.source().name().ends_with(".json"));
    // A comment at the top of a JSON file would get advice about YAML.
    if start.starts_with(['{', '[']) || (is_json && start.starts_with('/')) {
        let on_item: ItemHook = &|item, range| deferred::of(item, || Place::new(text.part(range)));
        match json::parse_stream(text.text(), defers.then_some(on_item)) {
            Ok(values) => return values.into_iter().map(|(range, value)| Ok((text.part(range), value))).collect(),
            Err(error) if is_json => return vec![Err(error.to_diagnostic(text))],
            // YAML's flow style starts in the same way.
            Err(_) => {}
        }
    }
    let on_item: ItemHook =
        &|item, range| deferred::of(item, || Place::new(text.source().span(range)).inside(&path![0]));
    let options = yaml::Options { limits: *limits, on_item: defers.then_some(on_item), ..yaml::Options::default() };
    let read = |span: Span| {
        let value = yaml::read(&span, &options).map_err(|error| error.to_diagnostic())?;
        Ok((span.clone(), if defers { deferred::of(value, || Place::new(span)) } else { value }))
    };
    match yaml::split(text) {
        Ok(spans) => spans.into_par_iter().with_min_len(16).map(read).collect(),
        Err(error) => vec![Err(error.to_diagnostic())],
    }
}

/// The text around the logs that `kubectl cluster-info dump` prints between its Lists.
fn outside_pod_logs(source: &Arc<Source>) -> Vec<Span> {
    let find =
        |needle: &str, from: usize| Some(from + memmem::find(&source.text().as_bytes()[from..], needle.as_bytes())?);
    let (mut parts, mut start) = (Vec::new(), 0);
    while let Some(logs) = find("\n==== START logs for container ", start)
        && let Some(last_line) = find("==== END logs for container ", logs)
    {
        parts.push(source.span(start..logs + 1));
        start = find("\n", last_line).unwrap_or(source.text().len());
    }
    parts.push(source.span(start..usize::MAX));
    parts
}

/// The cause of the warning that [`missing_separator`] gives.
#[derive(Debug, PartialEq, Eq)]
pub struct MissingSeparator;

/// The warning for objects that were appended to each other with no `---`. They read as one mapping, in which the
/// last one's keys win.
pub(super) fn missing_separator(document: &Span) -> Option<Diagnostic> {
    // JSON needs no separator.
    let text = Some(document.text()).filter(|text| !text.starts_with('{'))?;
    let kinds = usize::from(text.starts_with("kind:")) + memmem::find_iter(text.as_bytes(), "\nkind:").take(2).count();
    if kinds < 2 {
        return None;
    }
    let mut repeated = yaml::Outline::of(document).duplicate_keys();
    repeated.retain(|(path, ..)| path.len() == 1);
    let count = |key: &str| repeated.iter().filter(|(path, ..)| path[0] == Step::from(key)).count();
    let (_, _, second) = repeated.first().filter(|_| count("apiVersion") > 0)?;
    let lost = match count("kind") {
        0 => return None,
        1 => "the one above it is lost".into(),
        more => format!("all but the last of {} are lost", more + 1),
    };
    let mut warning = Diagnostic::warning(format!("another object starts here with no `---` before it, so {lost}"));
    warning.code = Some("duplicate-key");
    Some(warning.at(second).caused_by(MissingSeparator).help("put a line `---` between the objects"))
}

/// Takes out what kubectl and Helm print beside YAML and happens to be valid YAML, such as `Warning: ...`.
pub(super) fn without_pasted_lines(mut document: Value, span: &Span, warnings: &mut Vec<Diagnostic>) -> Value {
    for (key, value) in document.clone().entries() {
        let Some(text) = value.as_string().filter(|_| key != "apiVersion" && key != "kind") else { continue };
        if let Some((what, help)) = yaml::pasted(&format!("{key}: {text}")) {
            let at = [Step::Key(key.clone())];
            let line = yaml::locate(span, &at).key.unwrap_or_else(|| span.first_line());
            warnings.push(Diagnostic::warning(format!("{what} is passed over")).at(&line).help(help));
            document = document.without_at(&at);
        }
    }
    document
}
