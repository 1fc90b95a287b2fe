//! One pass over a chart's templates.

use super::compiled::{ChartScope, CompiledChart, TemplateFile};
use super::failure::ErrorKind;
use crate::gotemplate::{Context, Trace};
use crate::helm::functions::as_values;
use crate::helm::version::HelmVersion;
use crate::value::{Map, Value};

/// What a traced render did.
#[derive(Default)]
pub struct Recording {
    /// `.Values` of each scope: the same maps that the traces mention, and no copies.
    pub values: Vec<Map>,
    /// One for each file that ran, the one that failed included.
    pub traces: Vec<Trace>,
}

/// The templates share a context, so each sees what those before it have `set`.
pub struct Run<'a> {
    chart: &'a CompiledChart,
    context: Context,
    /// The dot of each scope.
    dots: Vec<Map>,
    /// The values of each scope, as its parent sees them.
    sections: Vec<Map>,
    pub recording: Recording,
}

impl<'a> Run<'a> {
    /// `shared` holds the built-in objects that are the same for every subchart.
    pub fn new(chart: &'a CompiledChart, values: &Map, shared: &Map, context: Context) -> Self {
        let helm = chart.top.helm;
        let sections: Vec<_> = chart.scopes.iter().map(|scope| scope.section(values)).collect();
        let values: Vec<_> = sections.iter().map(|section| as_values(section, helm)).collect();
        let mut dots = vec![Map::default(); chart.scopes.len()];
        for (index, scope) in chart.scopes.iter().enumerate().rev() {
            let subcharts = scope.subcharts.iter().map(|&inner| (&chart.scopes[inner].name, dots[inner].clone()));
            dots[index] = dot(scope, shared, &values[index], subcharts.collect(), helm);
        }
        Self { chart, context, dots, sections, recording: Recording { values, traces: Vec::new() } }
    }

    /// What each runnable file prints.
    pub fn execute(&mut self) -> Result<Vec<Vec<u8>>, Box<ErrorKind>> {
        let chart = self.chart;
        chart.templates().map_err(ErrorKind::Parse)?;
        chart.runnable_files().map(|file| self.execute_file(file)).collect()
    }

    pub fn execute_file(&mut self, file: &TemplateFile) -> Result<Vec<u8>, Box<ErrorKind>> {
        let templates = self.chart.templates().map_err(ErrorKind::Parse)?;
        let dot = self.dots[file.scope].clone();
        self.context.set(&dot, "Template".into(), file.object.clone().into());
        let printed = templates.execute(&file.name, &dot.into(), &mut self.context);
        if self.context.is_traced() {
            self.recording.traces.push(self.context.take_trace());
        }
        let printed = printed.map_err(ErrorKind::Execute)?;
        self.copy_writes_to_parent(file.scope);
        Ok(printed)
    }

    pub fn dot(&self, scope: usize) -> Map {
        self.dots[scope].clone()
    }

    pub fn into_context(self) -> Context {
        self.context
    }

    /// In Go a subchart's `.Values` and its section of the parent's are one map under two types. Here they are two
    /// maps, so what the subchart has written at its top level is copied over.
    fn copy_writes_to_parent(&mut self, scope: usize) {
        let own = &self.recording.values[scope];
        let current = self.context.current(own);
        if current.identity() == own.identity() {
            return;
        }
        let section = &self.sections[scope];
        for key in section.keys() {
            self.context.remove(section, key);
        }
        for (key, value) in current.entries() {
            self.context.set(section, key.clone(), value.clone());
        }
    }
}

fn dot(scope: &ChartScope, shared: &Map, values: &Map, subcharts: Map, helm: &'static HelmVersion) -> Map {
    let own = [
        ("Chart".into(), scope.chart_object.clone()),
        ("Files".into(), scope.files_object.clone().into()),
        ("Subcharts".into(), subcharts.into()),
        ("Values".into(), Value::Map(values.clone())),
    ];
    as_values(&shared.with_all(own), helm)
}
