//! Which values led to a failure, and where they were set.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::gotemplate::ast::{ExpressionKind, Node, Pipeline};
use crate::gotemplate::trace::Lookup;
use crate::gotemplate::{ExecError, ExecErrorKind, Template};
use crate::helm::functions::functions;
use crate::helm::render::{CompiledChart, Job, Recording};
use crate::json;
use crate::source::{Diagnostic, Span};
use crate::text::nearest;
use crate::value::{FieldPath, Identity, Step, Value};

/// Where a value came from.
pub enum Provenance {
    /// The key in a values file, or in an argument. If the value is missing, this is the null that removed it.
    User(Span),
    Default(Span),
    Unset,
}

impl Provenance {
    /// `path` is from the top chart's values.
    pub fn of(path: &FieldPath, job: &Job, chart: &CompiledChart) -> Self {
        let paths = with_inherited(path, chart);
        let in_defaults = |path: &FieldPath| {
            chart.scopes.iter().find_map(|scope| {
                let own = path.strip_prefix(&scope.values_path[..]).filter(|own| !own.is_empty())?;
                scope.package.values_file(job.release.helm)?.place_of(own)
            })
        };
        match paths.iter().filter(|path| !path.is_empty()).find_map(|path| job.values.place_of(path)) {
            Some(place) => Self::User(place),
            None => paths.iter().find_map(in_defaults).map_or(Self::Unset, Self::Default),
        }
    }

    /// Says in `diagnostic` what the value at `path` is, and where it was set.
    pub fn add_to(self, diagnostic: Diagnostic, path: &FieldPath, value: Option<&Value>) -> Diagnostic {
        let state = format!("`{}` is {}", path.undotted(), value.map_or_else(|| "not set".into(), shown));
        match self {
            Self::User(place) if !place.in_file().source().is_file() => {
                diagnostic.note(format!("{state}, by `{} {}=...`", place.source().name(), place.text()))
            }
            Self::User(place) => diagnostic.related(place.in_file(), format!("{state}, from here")),
            Self::Default(place) => diagnostic.related(place, format!("{state}, by default")),
            Self::Unset => diagnostic.note(state),
        }
    }

    /// The place, if it is in a file.
    pub fn in_file(&self) -> Option<Span> {
        match self {
            Self::User(place) | Self::Default(place) => Some(place.in_file()).filter(|place| place.source().is_file()),
            Self::Unset => None,
        }
    }
}

/// A value as JSON, or just its type if it is long or secret.
fn shown(value: &Value) -> String {
    const MAX_LENGTH: usize = 60;
    let text = json::to_string(value);
    if text.len() <= MAX_LENGTH && !value.origin().is_secret() { text } else { value.described().into() }
}

/// For a subchart's global, the same global of each chart above it, from the top down; then `path` itself.
fn with_inherited(path: &FieldPath, chart: &CompiledChart) -> Vec<FieldPath> {
    let above: Vec<_> =
        chart.scopes.iter().map(|scope| &scope.values_path).filter(|top| path.starts_with(top)).collect();
    match above.last().map(|owner| &path[owner.len()..]) {
        Some(own) if own.first() == Some(&"global".into()) => above.iter().map(|top| top.join(own)).collect(),
        _ => vec![path.clone()],
    }
}

/// A likely misspelling of the unset key at `path`: a similar key that the user set and the chart has no default for.
pub(super) fn misspelling(path: &FieldPath, job: &Job, chart: &CompiledChart) -> Option<(FieldPath, Span)> {
    let (Step::Key(wanted), parent) = path.split_last()? else { return None };
    let given = Value::from(job.values.merged().clone());
    let defaults = Value::from(chart.top.defaults.clone());
    let siblings = given.at(parent).filter(|siblings| siblings.get(wanted).is_none())?;
    let keys = siblings.entries().iter().filter_map(|(key, _)| key.as_str());
    let path_of = |key: &str| FieldPath(parent.to_vec()).child(key);
    let typed = path_of(nearest(&wanted.to_str(), keys.filter(|key| defaults.at(&path_of(key)).is_none()))?);
    job.values.place_of(&typed).map(|place| (typed, place))
}

/// The values that the failing action read or, if it read none, those of the nearest action that called it.
pub(super) fn values_behind(error: &ExecError, job: &Job, chart: &CompiledChart) -> Vec<FieldPath> {
    /// Recursion makes for a long list of callers, of which only the nearest can matter.
    const MAX_FRAMES: usize = 8;
    if error.exceeded().is_some() {
        return Vec::new();
    }
    let recording = job.recording();
    let Some(trace) = recording.traces.last() else { return Vec::new() };
    let paths = paths_of_maps(recording, chart);
    // The cause of a `fail` is in the conditions around it. That of any other failure is in its own arguments.
    let is_fail = matches!(error.kind, ExecErrorKind::Call { function: "fail", .. });
    let frames = std::iter::once(&error.span).chain(&error.callers).take(MAX_FRAMES);
    let mut found = frames.map(|frame| read_in(&deciding_places(frame, is_fail), &trace.lookups, &paths));
    found.find(|values| !values.is_empty()).unwrap_or_default()
}

fn paths_of_maps(recording: &Recording, chart: &CompiledChart) -> FxHashMap<Identity, FieldPath> {
    let mut paths = FxHashMap::default();
    for (scope, values) in chart.scopes.iter().zip(&recording.values) {
        Value::from(values.clone()).walk(&mut |path, value| {
            paths.extend(value.as_map().map(|map| (map.identity(), scope.values_path.join(path))));
        });
    }
    paths
}

/// The values that were last read at these places. Of `a` and `a.b`, only `a.b` is kept.
fn read_in(places: &[Span], lookups: &[Lookup], paths: &FxHashMap<Identity, FieldPath>) -> Vec<FieldPath> {
    let mut read: Vec<FieldPath> = Vec::new();
    for place in places {
        let mut latest = std::collections::BTreeMap::new();
        for lookup in lookups.iter().filter(|lookup| encloses(place, &lookup.span)) {
            let path = paths.get(&lookup.map.identity()).map(|map| map.child(&lookup.key));
            latest.insert(lookup.span.range().start, path);
        }
        for path in latest.into_values().flatten() {
            if !read.iter().any(|known| known.starts_with(&path)) {
                read.retain(|known| !path.starts_with(known));
                read.push(path);
            }
        }
    }
    read
}

fn encloses(outer: &Span, inner: &Span) -> bool {
    Arc::ptr_eq(outer.source(), inner.source())
        && outer.range().start <= inner.range().start
        && inner.range().end <= outer.range().end
}

/// The action that holds `fault`, the conditions around it if asked for, and the actions that set their variables.
fn deciding_places(fault: &Span, with_conditions: bool) -> Vec<Span> {
    let Ok(template) = Template::parse("", fault.source(), functions()) else { return Vec::new() };
    let holds_fault = |node: &&Node| encloses(&node.span, fault);
    let Some(definition) = template.definitions().find(|definition| definition.nodes().any(|node| holds_fault(&node)))
    else {
        return Vec::new();
    };
    let earlier: Vec<_> =
        definition.nodes().take_while(|node| node.span.range().start <= fault.range().start).collect();
    let mut deciding: Vec<_> = earlier.iter().copied().filter(holds_fault).collect();
    let mut next = 0;
    while let Some(node) = deciding.get(next).copied() {
        let is_cause =
            |other: &Node| sets_variable_of(other, node) || (with_conditions && is_branch_around(other, node));
        let is_new = |other: &Node| deciding.iter().all(|known| !std::ptr::eq(*known, other));
        let causes: Vec<_> = earlier.iter().rev().copied().filter(|other| is_cause(other) && is_new(other)).collect();
        deciding.extend(causes);
        next += 1;
    }
    deciding.into_iter().map(|node| node.span.clone()).collect()
}

/// Whether `inner` lies in an arm of the branch `outer`.
fn is_branch_around(outer: &Node, inner: &Node) -> bool {
    let extent = |end: &Span| outer.span.range().end..end.range().start;
    outer.branch().is_some_and(|branch| extent(&branch.end_tag).contains(&inner.span.range().start))
}

/// Whether `writer` sets a variable that `reader` uses.
fn sets_variable_of(writer: &Node, reader: &Node) -> bool {
    let commands =
        || reader.pipeline().into_iter().flat_map(Pipeline::with_nested).flat_map(|pipeline| &pipeline.commands);
    writer.pipeline().into_iter().flat_map(|pipeline| &pipeline.variables).any(|written| {
        commands().flat_map(|command| command.words()).any(|word| {
            matches!(&word.receiver().kind, ExpressionKind::Variable(used) if used.span.text() == written.span.text())
        })
    })
}
