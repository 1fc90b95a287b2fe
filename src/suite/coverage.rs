//! The lines and branches that a run reached, in the files that a person edits.

use std::collections::BTreeMap;
use std::ops::Add;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::gotemplate::coverage::{self, Branch};
use crate::gotemplate::{Template, Trace};
use crate::helm::{self, Manifests};
use crate::input::Project;
use crate::operator::{Definition, Failure, Outcome, Reconciliation};
use crate::source::Position;

/// By the file's path.
pub struct Coverage(pub BTreeMap<String, FileCoverage>);

#[derive(Default)]
pub struct FileCoverage {
    /// How often each line ran, by its number.
    pub lines: BTreeMap<usize, usize>,
    /// By where each `if`, `with` and `range` starts.
    pub branches: BTreeMap<Position, BranchCoverage>,
}

#[derive(Clone, Copy, Default)]
pub struct BranchCoverage {
    pub taken: usize,
    pub skipped: usize,
}

#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Share {
    pub covered: usize,
    pub total: usize,
}

impl Share {
    fn of(counts: impl Iterator<Item = usize>) -> Self {
        counts.map(|count| Self { covered: usize::from(count > 0), total: 1 }).fold(Self::default(), Add::add)
    }

    /// All of nothing is covered.
    pub fn percent(self) -> f64 {
        if self.total == 0 { 100.0 } else { 100.0 * self.covered as f64 / self.total as f64 }
    }
}

impl Add for Share {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { covered: self.covered + other.covered, total: self.total + other.total }
    }
}

impl BranchCoverage {
    pub const fn arms(&self) -> [usize; Branch::ARMS] {
        [self.taken, self.skipped]
    }
}

impl FileCoverage {
    pub fn line_share(&self) -> Share {
        Share::of(self.lines.values().copied())
    }

    pub fn branch_share(&self) -> Share {
        Share::of(self.branches.values().flat_map(BranchCoverage::arms))
    }
}

impl Coverage {
    pub fn line_share(&self) -> Share {
        self.0.values().map(FileCoverage::line_share).fold(Share::default(), Add::add)
    }

    pub fn branch_share(&self) -> Share {
        self.0.values().map(FileCoverage::branch_share).fold(Share::default(), Add::add)
    }
}

/// Who runs a template. A gotemplate that stands in a chart's template is in both layers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Layer {
    Helm,
    Operator,
}

/// Tells templates apart across cases, each of which may parse its own copy.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    layer: Layer,
    start: String,
    text: String,
}

/// The counts so far. Following each line back to its file is slow, so that is done once, at the end.
#[derive(Default)]
pub(super) struct Tally(Mutex<FxHashMap<Key, coverage::Coverage>>);

impl Tally {
    pub fn record(&self, project: &Project, outcome: &Outcome) {
        let passes: Vec<_> = outcome.instances().iter().map(|instance| instance.reconciliation.as_ref()).collect();
        self.record_charts(project, &passes);
        self.record_definitions(outcome, &passes);
    }

    /// The templates of the input's charts, and the files that ran in their subcharts and in those of `spec.helm`.
    fn record_charts(&self, project: &Project, passes: &[&Reconciliation]) {
        let installs = project.charts.iter().map(|input| input.manifests.as_ref().map_err(Arc::as_ref));
        let mut traces: Vec<_> = passes
            .par_iter()
            .filter_map(|reconciliation| chart_result(reconciliation))
            .flat_map_iter(traces_of)
            .collect();
        traces.extend(installs.flat_map(traces_of));
        let visited = traces.iter().flat_map(|trace| &trace.visits).map(|visit| visit.span.source());
        let files = project.charts.iter().flat_map(|input| input.chart.templates()).chain(visited);
        let files: FxHashMap<_, _> = files.filter(|source| source.is_file()).map(|it| (Arc::as_ptr(it), it)).collect();
        for template in files.into_values().filter_map(|file| Template::parse("", file, helm::functions()).ok()) {
            self.add(Layer::Helm, &template, &traces);
        }
    }

    fn record_definitions(&self, outcome: &Outcome, passes: &[&Reconciliation]) {
        let traced = passes.par_iter().filter_map(|reconciliation| {
            Some((reconciliation.definition.as_ref()?, reconciliation.rendering.as_ref()?.trace()))
        });
        let mut by_definition: FxHashMap<_, Vec<&Trace>> = FxHashMap::default();
        for (definition, trace) in traced.collect::<Vec<_>>() {
            by_definition.entry(Arc::as_ptr(definition)).or_default().push(trace);
        }
        for definition in outcome.definitions() {
            let traces = by_definition.remove(&Arc::as_ptr(&definition)).unwrap_or_default();
            if let Some(template) = template_of(&definition) {
                self.add(Layer::Operator, template, &traces);
            }
        }
    }

    fn add(&self, layer: Layer, template: &Template, traces: &[&Trace]) {
        let mut counts = coverage::Coverage::of(template);
        traces.iter().for_each(|trace| counts.record(trace));
        let source = template.source();
        let key = Key { layer, start: source.whole().first_line().in_file().to_string(), text: source.text().into() };
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.entry(key).and_modify(|known| known.merge(&counts)).or_insert(counts);
    }

    pub fn by_file(self) -> Coverage {
        let templates = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let [mut files, of_operator] = [Layer::Helm, Layer::Operator].map(|layer| {
            let of_layer = templates.iter().filter(|(key, _)| key.layer == layer);
            in_files(of_layer.map(|(_, counts)| counts))
        });
        for (name, embedded) in of_operator {
            let file = files.entry(name).or_default();
            // That Helm printed a line of a gotemplate says nothing of whether the operator ran it.
            file.lines.extend(embedded.lines);
            file.branches.extend(embedded.branches);
        }
        // The files of a packed chart are nobody's to edit.
        files.retain(|name, _| Path::new(name).exists());
        Coverage(files)
    }
}

fn in_files<'a>(templates: impl Iterator<Item = &'a coverage::Coverage>) -> BTreeMap<String, FileCoverage> {
    let mut files: BTreeMap<String, FileCoverage> = BTreeMap::new();
    for template in templates {
        for line in template.lines() {
            let place = line.span.in_file();
            *files.entry(place.source().name().into()).or_default().lines.entry(place.line()).or_default() += line.runs;
        }
        for branch in template.branches() {
            let place = branch.span.first_line().in_file();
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

/// The render of a `spec.helm` chart, if the pass got that far.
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
