//! Counting the lines and branches that run.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::file_map::FileMap;
use super::totals::{Coverage, FileCoverage};
use crate::gotemplate::{Template, Trace, coverage};
use crate::helm::{self, Manifests};
use crate::input::Project;
use crate::operator::{Definition, Failure, Outcome, Reconciliation};

/// The position of a case among all those that run.
pub type CaseId = usize;

/// Who runs a template. A gotemplate that stands in a chart's template is in both layers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Layer {
    Helm,
    Operator,
}

/// Tells templates apart across cases, each of which may parse its own copy.
#[derive(PartialEq, Eq, Hash)]
struct TemplateKey {
    layer: Layer,
    start: String,
    text: String,
}

/// What all the cases ran of one template.
pub struct CountedTemplate {
    pub template: Template,
    /// The cases that have it, whether or not they ran it.
    pub cases: BTreeSet<CaseId>,
    /// The cases that ran each line, by its number in the template.
    pub cases_by_line: BTreeMap<usize, BTreeSet<CaseId>>,
    layer: Layer,
    counts: coverage::Coverage,
}

/// The counts so far. Following lines back to their files is slow, so that is left to [`by_file`].
#[derive(Default)]
pub struct Counter(Mutex<FxHashMap<TemplateKey, CountedTemplate>>);

impl Counter {
    pub fn record(&self, case: CaseId, project: &Project, outcome: &Outcome) {
        let reconciliations: Vec<_> =
            outcome.instances().iter().map(|instance| instance.reconciliation.as_ref()).collect();
        self.record_charts(case, project, &reconciliations);
        self.record_definitions(case, outcome, &reconciliations);
    }

    /// The templates of the input's charts, and the files that ran in their subcharts and in those of `spec.helm`.
    fn record_charts(&self, case: CaseId, project: &Project, reconciliations: &[&Reconciliation]) {
        let installs = project.charts.iter().map(|input| input.manifests.as_ref().map_err(Arc::as_ref));
        let mut traces: Vec<_> = reconciliations
            .par_iter()
            .filter_map(|reconciliation| chart_result(reconciliation))
            .flat_map_iter(traces_of)
            .collect();
        traces.extend(installs.flat_map(traces_of));
        let visited = traces.iter().flat_map(|trace| &trace.visits).map(|visit| visit.span.source());
        let files = project.charts.iter().flat_map(|input| input.chart.templates()).chain(visited);
        let files: FxHashMap<_, _> = files.filter(|source| source.is_file()).map(|it| (Arc::as_ptr(it), it)).collect();
        for template in files.into_values().filter_map(|file| Template::parse("", file, helm::functions()).ok()) {
            self.add(case, Layer::Helm, &template, &traces);
        }
    }

    fn record_definitions(&self, case: CaseId, outcome: &Outcome, reconciliations: &[&Reconciliation]) {
        let traced = reconciliations.par_iter().filter_map(|reconciliation| {
            Some((reconciliation.definition.as_ref()?, reconciliation.rendering.as_ref()?.trace()))
        });
        let mut by_definition: FxHashMap<_, Vec<&Trace>> = FxHashMap::default();
        for (definition, trace) in traced.collect::<Vec<_>>() {
            by_definition.entry(Arc::as_ptr(definition)).or_default().push(trace);
        }
        for definition in outcome.definitions() {
            let traces = by_definition.remove(&Arc::as_ptr(&definition)).unwrap_or_default();
            if let Some(template) = template_of(&definition) {
                self.add(case, Layer::Operator, template, &traces);
            }
        }
    }

    fn add(&self, case: CaseId, layer: Layer, template: &Template, traces: &[&Trace]) {
        let mut counts = coverage::Coverage::of(template);
        traces.iter().for_each(|trace| counts.record(trace));
        let lines_run = counts.lines().into_iter().filter(|line| line.runs > 0);
        let source = template.source();
        let start = source.whole().first_line().in_file().to_string();
        let key = TemplateKey { layer, start, text: source.text().into() };

        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let counted = all.entry(key).or_insert_with(|| CountedTemplate {
            template: template.clone(),
            cases: BTreeSet::new(),
            cases_by_line: BTreeMap::new(),
            layer,
            counts: coverage::Coverage::of(template),
        });
        counted.counts.merge(&counts);
        counted.cases.insert(case);
        for line in lines_run {
            counted.cases_by_line.entry(line.span.line()).or_default().insert(case);
        }
    }

    pub fn take_templates(&self) -> Vec<CountedTemplate> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).drain().map(|(_, counted)| counted).collect()
    }
}

pub fn by_file(templates: &[CountedTemplate]) -> Coverage {
    let mut files = in_files(templates, Layer::Helm);
    for (name, embedded) in in_files(templates, Layer::Operator) {
        let file = files.entry(name).or_default();
        // That Helm printed a line of a gotemplate says nothing of whether the operator ran it.
        file.lines.extend(embedded.lines);
        file.branches.extend(embedded.branches);
    }
    Coverage(files)
}

/// Leaves out the files that nobody can edit, such as those of a packed chart.
fn in_files(templates: &[CountedTemplate], layer: Layer) -> BTreeMap<String, FileCoverage> {
    let mut files: BTreeMap<String, FileCoverage> = BTreeMap::new();
    for CountedTemplate { template, counts, .. } in templates.iter().filter(|counted| counted.layer == layer) {
        let map = FileMap::of(template.source());
        let editable = |span| Some(map.in_file(&span)).filter(|place| place.source().id().is_some());
        for line in counts.lines() {
            let Some(place) = editable(line.span) else { continue };
            let file = files.entry(place.source().name().into()).or_default();
            *file.lines.entry(place.line()).or_default() += line.runs;
        }
        for branch in counts.branches() {
            let Some(place) = editable(branch.span.first_line()) else { continue };
            let file = files.entry(place.source().name().into()).or_default();
            let counts = file.branches.entry(place.start()).or_default();
            counts.taken += branch.taken;
            counts.skipped += branch.skipped;
        }
    }
    files
}

fn template_of(definition: &Definition) -> Option<&Template> {
    definition.program.as_ref()?.parsed.as_deref().ok()
}

/// The render of a `spec.helm` chart, if the reconciliation got that far.
fn chart_result(reconciliation: &Reconciliation) -> Option<Result<&Manifests, &helm::Error>> {
    match reconciliation.failures.first() {
        Some(Failure::Chart(error)) => Some(Err(error)),
        _ => reconciliation.chart.as_ref().map(Ok),
    }
}

/// A failed render counts too: that is how a `fail` guard is covered.
fn traces_of<'a>(result: Result<&'a Manifests, &'a helm::Error>) -> Vec<&'a Trace> {
    match result {
        Ok(manifests) => manifests.traces().map(|(_, trace)| trace).collect(),
        Err(error) => error.traces().iter().collect(),
    }
}
