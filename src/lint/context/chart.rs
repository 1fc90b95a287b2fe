//! A chart, and what the syntax trees of its own templates show. Its subcharts are other people's.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::flow::{self, Facts};
use crate::gotemplate::Template;
use crate::helm::{self, Chart};
use crate::input::Project;
use crate::operator::{ChartReference, Outcome};

pub struct ParsedChart {
    pub name: String,
    /// Whether it is among the paths, and not pulled by an operator.
    pub is_installed: bool,
    /// Those that parse. The render reports the others.
    pub templates: Vec<Template>,
    pub facts: Vec<Facts>,
}

impl ParsedChart {
    pub fn all(project: &Project, outcome: &Outcome) -> Vec<Self> {
        let pulled = outcome.definitions().into_iter().filter_map(|definition| {
            let ChartReference { url, name, version, .. } = definition.spec.chart.as_ref()?;
            Some((outcome.inputs().charts.find(url, name, version).ok()?, false))
        });
        let installed = project.charts.iter().map(|input| (Arc::clone(&input.chart), true));
        let mut seen = FxHashSet::default();
        let distinct = installed.chain(pulled).filter(|(chart, _)| seen.insert(chart.path().to_owned()));
        distinct.map(|(chart, is_installed)| Self::of(&chart, is_installed)).collect()
    }

    fn of(chart: &Chart, is_installed: bool) -> Self {
        // The notes are for people, and reach no object.
        let sources = chart.templates().filter(|source| !source.name().ends_with("NOTES.txt"));
        let templates: Vec<_> =
            sources.filter_map(|source| Template::parse(source.name(), source, helm::functions()).ok()).collect();
        Self {
            name: chart.name().to_owned(),
            is_installed,
            facts: templates.iter().map(flow::analyse).collect(),
            templates,
        }
    }
}
