//! The templates that hold a place in a file.
//!
//! One place can be in several: text that Helm only copies is also the operator's template, and a parent may print it
//! into many Templates. Spans lead only from a template to its file, so the way there is to look for the text around
//! the cursor in each template, and ask where each match came from.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::gotemplate::{Functions, Template};
use crate::grouping::grouped;
use crate::helm::{Package, Replay};
use crate::input::Project;
use crate::lsp::position::is_same_file;
use crate::operator::{Definition, Failure, Instance, Outcome};
use crate::source::{FileId, Source, Span, find_embedded};

/// A place in the text of a template.
pub struct Site<'a> {
    pub offset: usize,
    /// `None` if it does not parse.
    pub template: Option<Template>,
    pub layer: Layer<'a>,
    pub file: FileId,
}

/// Who runs a template, and for whom.
pub enum Layer<'a> {
    /// The definitions have one text.
    Operator { definitions: Vec<Arc<Definition>>, instances: Vec<&'a Instance> },
    /// The renders of a chart. That of the input's own chart has no instance.
    Helm(Vec<(Option<&'a Instance>, Replay<'a>)>),
}

impl<'a> Site<'a> {
    /// The operator's come first.
    pub fn all_at(cursor: &Span, project: &'a Project, outcome: &'a Outcome) -> Vec<Self> {
        let Some(file) = cursor.source().id() else { return Vec::new() };
        let mut sites = in_definitions(cursor, file, outcome);
        sites.extend(in_chart(cursor, file, project, outcome));
        sites
    }

    pub fn functions(&self) -> Option<&'static Arc<Functions>> {
        match &self.layer {
            Layer::Operator { definitions, .. } => Some(definitions.first()?.controller.profile().functions),
            Layer::Helm(renders) => Some(renders.first()?.1.functions()),
        }
    }

    /// The templates whose `define`s it can use, its own first.
    pub fn template_set(&self) -> Vec<Template> {
        let mut set: Vec<_> = self.template.iter().cloned().collect();
        if let Layer::Helm(renders) = &self.layer
            && let Some((_, replay)) = renders.first()
        {
            let mut charts = vec![replay.chart()];
            while let Some(chart) = charts.pop() {
                let others = chart.templates().filter(|source| source.id() != Some(&self.file));
                set.extend(others.filter_map(|source| Template::parse("", source, replay.functions()).ok()));
                charts.extend(chart.subcharts().into_iter().map(|(_, subchart)| subchart.as_ref()));
            }
        }
        set
    }
}

fn in_definitions<'a>(cursor: &Span, file: &FileId, outcome: &'a Outcome) -> Vec<Site<'a>> {
    let mut instances: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for instance in outcome.instances() {
        instances.entry(instance.reconciliation.definition_id()).or_default().push(instance);
    }
    let locate =
        |definition: Arc<Definition>| Some((offset_in(&definition.program.as_ref()?.source, cursor)?, definition));
    let located: Vec<_> = outcome.definitions().into_par_iter().filter_map(locate).collect();
    let by_text = located.iter().map(|it| ((it.0, it.1.program.as_ref().map(|program| program.source.text())), it));
    let site = |group: Vec<&(usize, Arc<Definition>)>| {
        let (offset, first) = group.first()?;
        let program = first.program.as_ref()?;
        let definitions: Vec<_> = group.iter().map(|(_, definition)| Arc::clone(definition)).collect();
        let instances = definitions.iter().filter_map(|it| instances.get(it.object.id())).flatten().copied().collect();
        Some(Site {
            offset: *offset,
            template: program.parsed.as_deref().ok().cloned(),
            layer: Layer::Operator { definitions, instances },
            file: file.clone(),
        })
    };
    grouped(by_text).into_iter().filter_map(site).collect()
}

fn in_chart<'a>(cursor: &Span, file: &FileId, project: &'a Project, outcome: &'a Outcome) -> Option<Site<'a>> {
    let installed = project.charts.iter().map(|chart| match &chart.manifests {
        Ok(manifests) => (None, manifests.replay()),
        Err(error) => (None, error.replay()),
    });
    let pulled = outcome.instances().iter().filter_map(|instance| Some((Some(instance), replay_of(instance)?)));
    let has_file = |replay: &Replay| replay.chart().sources().iter().any(|source| source.id() == Some(file));
    let renders: Vec<_> = installed.chain(pulled).filter(|(_, replay)| has_file(replay)).collect();
    let (_, first) = *renders.first()?;
    let (source, offset) = if is_template_of(first.chart(), file) {
        (Arc::clone(cursor.source()), cursor.range().start)
    } else {
        given_to_tpl(first, cursor)?
    };
    let template = Template::parse("", &source, first.functions()).ok();
    Some(Site { offset, template, layer: Layer::Helm(renders), file: file.clone() })
}

fn replay_of(instance: &Instance) -> Option<Replay<'_>> {
    let failed = instance.failures().find_map(|failure| match failure {
        Failure::Chart(error) => Some(error.replay()),
        _ => None,
    });
    failed.or_else(|| Some(instance.reconciliation.chart.as_ref()?.replay()))
}

fn is_template_of(chart: &Package, file: &FileId) -> bool {
    chart.templates().any(|source| source.id() == Some(file))
        || chart.subcharts().iter().any(|(_, subchart)| is_template_of(subchart, file))
}

/// The text that `tpl` ran, where that is the cursor's file or a part of it.
fn given_to_tpl(replay: Replay, cursor: &Span) -> Option<(Arc<Source>, usize)> {
    let run = replay.traces().iter().flat_map(|trace| &trace.visits).map(|visit| visit.span.source());
    let mut seen = FxHashSet::default();
    run.filter(|source| !source.is_file() && seen.insert(Arc::as_ptr(source))).find_map(|evaluated| {
        let (file, length) = (Arc::clone(cursor.source()), evaluated.text().len());
        let mut copies = file.text().match_indices(evaluated.text()).map(|(start, _)| start);
        let copy = copies.find(|&start| (start..=start + length).contains(&cursor.range().start));
        // A block scalar is no plain copy, as it is indented.
        let origin = move |span: &Span| match copy {
            Some(start) => Some(file.span(start..start + length).part(span.range())),
            None => find_embedded(span, [&file]),
        };
        let part = Source::derived("tpl", evaluated.text(), origin);
        offset_in(&part, cursor).map(|offset| (part, offset))
    })
}

/// Where the cursor is in a text that was made from its file.
fn offset_in(text: &Arc<Source>, cursor: &Span) -> Option<usize> {
    // The longest has the fewest false matches. The others are for lines that were escaped, or put together by Helm.
    let anchors = [|it| it != '\n' && it != '\r', |it: char| !it.is_whitespace(), is_word_character];
    anchors.into_iter().find_map(|belongs| {
        let anchor = around(cursor, belongs)?;
        let is_anchor = |start: &usize| {
            let origin = text.span(*start..start + anchor.text().len()).in_file();
            is_same_file(&origin, &anchor) && origin.start() == anchor.start()
        };
        let start = text.text().match_indices(anchor.text()).map(|(start, _)| start).find(is_anchor)?;
        Some(start + cursor.range().start.saturating_sub(anchor.range().start).min(anchor.text().len()))
    })
}

/// The run of characters at the cursor, less the white space at its ends. `None` if that leaves nothing.
fn around(cursor: &Span, belongs: fn(char) -> bool) -> Option<Span> {
    let text = cursor.source().text();
    let (before, after) = text.split_at(cursor.range().start);
    let (start, end) = (before.trim_end_matches(belongs).len(), text.len() - after.trim_start_matches(belongs).len());
    let run = &text[start..end];
    let start = end - run.trim_start().len();
    Some(cursor.source().span(start..start + run.trim().len())).filter(|run| !run.text().is_empty())
}

/// Of a name in a template.
pub fn is_word_character(character: char) -> bool {
    character == '_' || character.is_alphanumeric()
}
