//! From the output of a template to its one object.

use std::sync::Arc;

use crate::cluster::{Object, Place};
use crate::operator::{DocumentFault, Failure, Reconciliation, Remark, Rendering};
use crate::source::Span;
use crate::value::Value;
use crate::{path, yaml};

/// The one object of the output, and the start of a second document if there is one.
pub(super) fn first(rendering: &Rendering) -> Result<(Object, Option<Span>), Failure> {
    let output = rendering.text()?;
    let (first, rest) = split_off_first(&output);
    let value = rendering.reader(yaml::read_verbatim)(&first)?;
    let object = Object::new(value, Some(Place::new(first)));
    let fault = match object.value() {
        Value::Nil => {
            let violation = "/, Kind= not registered on the api server.".into();
            return Err(Failure::Preflight { object: Arc::new(object), path: path![], violation });
        }
        Value::Map(_) if object.api_version().is_empty() => DocumentFault::Missing("apiVersion"),
        Value::Map(_) if object.kind().is_empty() => DocumentFault::Missing("kind"),
        Value::Map(_) if object.name().is_empty() => DocumentFault::Missing("metadata.name"),
        Value::Map(_) => return Ok((object, rest)),
        other => DocumentFault::NotAMapping(other.described()),
    };
    Err(Failure::Document { span: object.span_of(&[]), fault })
}

/// Cuts where YAML's first document ends. Also gives the first line with content after that.
fn split_off_first(output: &Span) -> (Span, Option<Span>) {
    let is_marker = |line: &Span| {
        line.text().strip_prefix("---").is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
    };
    let is_blank = |line: &Span| matches!(line.text().trim_start().chars().next(), None | Some('#' | '%'));
    let mut lines = (1..).map_while(|number| output.source().line(number)).filter(|line| !is_blank(line)).skip(1);
    match lines.find(is_marker) {
        Some(marker) => (output.part(0..marker.range().start), lines.find(|line| !is_marker(line))),
        None => (output.clone(), None),
    }
}

/// The operator reads the labels as a map of strings, and takes a failure for no labels.
pub(super) fn without_mistyped_labels(object: Object, reconciliation: &mut Reconciliation) -> Object {
    let is_mistyped = |value: &Value| !matches!(value, Value::Str(_) | Value::Nil);
    let Some((key, _)) = object.labels().entries().iter().find(|(_, value)| is_mistyped(value)) else { return object };
    let (label, unlabelled) =
        (path!["metadata", "labels", key], object.value().without_at(&path!["metadata", "labels"]));
    let unlabelled = object.with_value(unlabelled);
    reconciliation.remarks.push(Remark::LabelsDropped { object: Arc::new(object), label });
    reconciliation.environment.placed(unlabelled, "")
}
